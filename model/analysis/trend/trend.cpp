// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/trend/trend.h"

#include "model/analysis/compare/networkcomparison.h"
#include "model/analysis/trend/steps.h"
#include "model/analysis/trend/trendbuilder.h"
#include "model/base/error.h"
#include "model/formats/runfiles.h"
#include "model/text/format.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString namesOfLayers(const Trend& trend, const std::vector<Index>& layers)
{
    constexpr std::size_t MostNamed = 3;
    QStringList names;
    for (std::size_t position = 0; position < std::min(layers.size(), MostNamed); ++position)
        names << trend.layers[layers[position]].label;
    if (layers.size() > MostNamed)
        names << countOf(static_cast<std::int64_t>(layers.size() - MostNamed), "other layer");
    return names.join(u", ");
}

} // namespace

std::optional<Nanos> Trend::Series::timeIn(std::size_t run, LogTimes Series::*figure) const
{
    const double time = (this->*figure)[run];
    return std::isnan(time) ? std::nullopt : std::optional<Nanos>(std::llround(std::exp(time)));
}

std::vector<Index> Trend::layersToShow(std::size_t count) const
{
    std::vector<std::tuple<Nanos, double, Index>> ranks;
    for (Index layer = 0; layer < layers.size(); ++layer) {
        if (const double usual = medianOf(layers[layer].typical); !std::isnan(usual))
            ranks.emplace_back(0, -usual, layer);
    }
    for (const Change& change : changes) {
        if (change.layer)
            ranks.emplace_back(-std::abs(change.after - change.before), 0, *change.layer);
    }
    std::ranges::sort(ranks);
    std::vector<Index> shown;
    for (const auto& [size, cost, layer] : ranks) {
        if (shown.size() < count && std::ranges::count(shown, layer) == 0)
            shown.push_back(layer);
    }
    return shown;
}

QString Trend::headline() const
{
    const auto usable = std::ranges::count_if(runs, [](const Run& run) { return run.time.has_value(); });
    if (std::cmp_less(usable, 2 * FewestLastingRuns)) {
        return u"%1, too few to tell a lasting change from noise: that takes %2"_s.arg(countOf(usable, "run"))
            .arg(2 * FewestLastingRuns);
    }
    return u"%1 in %2"_s.arg(changes.empty() ? u"No lasting change"_s : countOf(std::ssize(changes), "lasting change"),
                             countOf(usable, "run"));
}

QString Trend::figureName() const
{
    return networks.size() > 1 ? u"Typical inference, all networks added up"_s : u"Typical inference"_s;
}

QString Trend::subjectOf(const Change& change) const
{
    const QString subject = !change.layer ? u"The whole inference"_s : layers[*change.layer].label;
    return networks.size() > 1 ? u"%1 of %2"_s.arg(subject, networks[change.network].name) : subject;
}

QString Trend::remarkOn(const Change& change) const
{
    if (change.layer) {
        return u"%1 beside the other layers; inference %2 → %3"_s.arg(formatRelativeChange(change.besideOthers),
                                                                      formatDuration(change.inferenceBefore),
                                                                      formatDuration(change.inferenceAfter));
    }
    return std::ranges::count(modelChanges, change.run, &ModelChange::run) > 0
        ? u"the model changed here"_s
        : u"no layer accounts for it, so the machine or the runtime may have changed"_s;
}

QString Trend::remarkOn(const ModelChange& change) const
{
    QStringList parts;
    if (!change.added.empty())
        parts << u"added "_s + namesOfLayers(*this, change.added);
    if (!change.removed.empty())
        parts << u"removed "_s + namesOfLayers(*this, change.removed);
    return parts.join(u"; ");
}

TrendPtr readTrend(const QStringList& paths, const Coverage& coverage, const std::stop_token& stop,
                   const RunProgress& progress)
{
    for (const QString& path : paths) {
        if (!QFileInfo::exists(path))
            throw Error(u"%1 does not exist: no such file or folder."_s.arg(path));
    }
    RunNotes notes;
    TrendBuilder builder;
    // One that was named keeps its number even if it cannot be read, so that the others have those of the order given.
    const auto take = [&](const Run& run) {
        if (run.statistics || paths.contains(run.files.first()))
            builder.add(run);
    };
    readRuns(runsAmong(paths, notes.unused), coverage, notes, take, stop, progress);
    const QStringList warnings = notes.unused + notes.problems;
    Trend trend = builder.finish(stop);
    if (stop.stop_requested())
        return {};
    if (trend.networks.empty())
        throw Error(u"There is no run to follow. %1"_s.arg(warnings.mid(0, 5).join(u' ')).trimmed());
    trend.warnings = warnings;
    return std::make_shared<Trend>(std::move(trend));
}

} // namespace nnscope
