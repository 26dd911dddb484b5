// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/comparison.h"

#include "model/compare/judgement.h"
#include "model/text/format.h"

#include <array>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Distribution timePerInference(const Statistics& statistics, Index network, const std::vector<Index>& layers)
{
    if (layers.empty())
        return {};
    if (statistics.trace->networks[network].hasOnlyTotals) {
        Tally sum{.count = statistics.networks[network].time.count};
        for (const Index layer : layers)
            sum.total += statistics.layers[layer].time.total;
        return distributionOf(sum);
    }
    const Distribution& first = statistics.layers[layers.front()].time;
    if (layers.size() == 1 && first.count <= statistics.networks[network].time.count)
        return first;

    constexpr Nanos NotRun = -1;
    const Trace& trace = *statistics.trace;
    std::vector<Nanos> sums(trace.networks[network].inferences.size(), NotRun);
    for (const Index layer : layers) {
        statistics.forEachCovered(layer, [&](Index id) {
            const Execution& execution = trace.executions[id];
            if (execution.inference == NoIndex || trace.inferences[execution.inference].network != network)
                return;
            Nanos& sum = sums[trace.inferences[execution.inference].number];
            sum = std::max<Nanos>(sum, 0) + trace.costOf(execution);
        });
    }
    std::erase(sums, NotRun);
    return distributionOf(sums);
}

bool anyOnlyQueued(const Statistics& statistics, const std::vector<Index>& layers)
{
    return std::ranges::any_of(layers,
                               [&](Index layer) { return statistics.trace->timingOf(layer) == Timing::Queueing; });
}

/// That of the side that has the layers fused, else of the side that names them, else the one after.
const Layer& namesakeOfMatch(const Trace& before, const Trace& after, const LayerMatch& match)
{
    const auto rank = [](const Trace& trace, const std::vector<Index>& layers) {
        return std::tuple(layers.empty(), layers.size(), !layers.empty() && trace.layers[layers[0]].name.isEmpty());
    };
    return rank(before, match.before) < rank(after, match.after) ? before.layers[match.before.front()]
                                                                 : after.layers[match.after.front()];
}

QString describeMatch(const Trace& before, const Trace& after, const LayerMatch& match)
{
    QStringList remarks;
    const Layer& first = before.layers[match.before.front()];
    const Layer& second = after.layers[match.after.front()];
    if (match.before.size() > 1)
        remarks << u"sum of %1 before"_s.arg(countOf(std::ssize(match.before), "layer"));
    if (match.after.size() > 1)
        remarks << u"sum of %1 after"_s.arg(countOf(std::ssize(match.after), "layer"));
    if (remarks.isEmpty() && first.name != second.name)
        remarks << u"matched by order"_s;
    if (first.backend != second.backend && !first.backend.isEmpty() && !second.backend.isEmpty())
        remarks << printable(first.backend + u" → "_s + second.backend);
    return remarks.join(u"; "_s);
}

LayerChange changeOf(const Statistics& before, const Statistics& after, NetworkMatch networks, const LayerMatch& match)
{
    const Layer& namesake = namesakeOfMatch(*before.trace, *after.trace, match);
    LayerChange change{match, namesake.displayName, namesake.label};
    change.before = timePerInference(before, networks.before, match.before);
    change.after = timePerInference(after, networks.after, match.after);
    if (match.before.empty() || match.after.empty()) {
        change.status = match.before.empty() ? ChangeStatus::Added : ChangeStatus::Removed;
    } else if (change.before.count == 0 || change.after.count == 0) {
        change.isMeasured = false;
        change.remark = u"not judged: no runs recorded"_s;
    } else if (anyOnlyQueued(before, match.before) != anyOnlyQueued(after, match.after)) {
        change.isMeasured = false;
        change.remark = u"not judged: one side is queueing time"_s;
    } else {
        change.remark = describeMatch(*before.trace, *after.trace, match);
    }
    return change;
}

std::vector<LayerMatch> withoutPartners(const Statistics& before, const Statistics& after, NetworkMatch networks)
{
    const bool isAdded = networks.before == NoIndex;
    const Network& network = isAdded ? after.trace->networks[networks.after] : before.trace->networks[networks.before];
    std::vector<LayerMatch> matches(network.layers.size());
    for (std::size_t position = 0; position < matches.size(); ++position)
        (isAdded ? matches[position].after : matches[position].before).push_back(network.layers[position]);
    return matches;
}

void compareMeansIfNeeded(NetworkComparison& comparison)
{
    const auto lacksSpread = [](const Distribution& time) { return time.count > 0 && !time.hasSpread; };
    comparison.isOfMeans = lacksSpread(comparison.before) || lacksSpread(comparison.after);
    if (!comparison.isOfMeans)
        return;
    const auto takeMeans = [](auto& change) {
        for (Distribution* time : {&change.before, &change.after}) {
            time->hasSpread = false;
            time->median = time->typical();
        }
    };
    takeMeans(comparison);
    std::ranges::for_each(comparison.layers, takeMeans);
}

void warnOfSide(QStringList& warnings, const Statistics& statistics, Index id, const QString& side)
{
    const NetworkStatistics& figures = statistics.networks[id];
    if (statistics.trace->networks[id].hasOnlyTotals)
        warnings
            << u"The run %1 has only totals, with any warm-up in them. So means are compared, and noise cannot be judged."_s
                   .arg(side);
    else if (figures.warmUp == 0 && !statistics.coverage.warmUp)
        warnings << u"The run %1 is too short to leave out its warm-up."_s.arg(side);
    if (figures.estimated)
        warnings << u"The inferences %1 are async, and their lengths are estimated."_s.arg(side);
    if (statistics.trace->networks[id].lacksLayers)
        warnings << u"The run %1 lacks layers, which count as added or removed."_s.arg(side);
    const std::vector<Index>& layers = statistics.trace->networks[id].layers;
    const auto hasGpuTime = [&](Index layer) { return statistics.trace->timingOf(layer) == Timing::GpuKernels; };
    if (anyOnlyQueued(statistics, layers) && std::ranges::none_of(layers, hasGpuTime))
        warnings << u"%1 layers %2 show only the time to queue the work, and the next copy waits for it."_s.arg(
            statistics.trace->asynchronousBackends(), side);
}

QStringList warningsOf(const Statistics& before, const Statistics& after, const NetworkComparison& comparison)
{
    QStringList warnings;
    if (!comparison.isNoiseJudged && !comparison.isOfMeans) {
        warnings << u"With %1 before and %2 after, noise cannot be judged: any change here may be chance."_s.arg(
            countOf(comparison.before.count, "inference"), formatCount(comparison.after.count));
    }
    warnOfSide(warnings, before, comparison.networks.before, u"before"_s);
    warnOfSide(warnings, after, comparison.networks.after, u"after"_s);
    if (before.trace->run.inferencesIncludePreparing != after.trace->run.inferencesIncludePreparing
        && before.trace->run.runtime.name == after.trace->run.runtime.name)
        warnings << u"A report's inferences include preparing the inputs and outputs, and a capture's do not."_s;
    return warnings;
}

} // namespace

QString nameOf(ChangeStatus status)
{
    constexpr std::array Names{"slower", "faster", "same", "added", "removed"};
    return QString::fromLatin1(Names[static_cast<std::size_t>(status)]);
}

QString formatRelativeChange(double change)
{
    return (change < 0 ? u"−"_s : change > 0 ? u"+"_s : QString()) + formatPercent(std::abs(change));
}

std::optional<double> LayerChange::relativeChange() const
{
    if (!isMeasured || before.median == 0 || after.count == 0)
        return {};
    return static_cast<double>(change()) / static_cast<double>(before.median);
}

double NetworkComparison::relativeChange() const
{
    if (!isMatched())
        return 0;
    return static_cast<double>(after.median - before.median) / static_cast<double>(std::max<Nanos>(before.median, 1));
}

QString NetworkComparison::figureName() const
{
    return isOfMeans ? u"mean"_s : u"median"_s;
}

QString NetworkComparison::headline() const
{
    const QString figure = figureName();
    if (networks.before == NoIndex)
        return u"Only in the run after: %1 inference %2"_s.arg(figure, formatDuration(after.median));
    if (networks.after == NoIndex)
        return u"Only in the run before: %1 inference %2"_s.arg(figure, formatDuration(before.median));
    return u"%1 inference %2 → %3 (%4)"_s.arg(isOfMeans ? u"Mean"_s : u"Median"_s, formatDuration(before.median),
                                              formatDuration(after.median), formatRelativeChange(relativeChange()));
}

QString NetworkComparison::describeLayers() const
{
    using enum ChangeStatus;
    QStringList counts;
    for (const ChangeStatus status : {Slower, Faster, Added, Removed, Same}) {
        if (const auto count = std::ranges::count(layers, status, &LayerChange::status); count > 0)
            counts << formatCount(count) + u' ' + nameOf(status);
    }
    QString text = counts.isEmpty() ? u"No layers are known."_s : u"Layers: %1."_s.arg(counts.join(u", "_s));
    if (commonShift) {
        text += u" Most changed alike, by %1; only those that changed both with and without this common shift are "
                u"flagged."_s.arg(formatRelativeChange(*commonShift));
    }
    return text;
}

NetworkComparison compareNetworks(const Statistics& before, const Statistics& after, NetworkMatch networks,
                                  const std::stop_token& stop)
{
    NetworkComparison comparison;
    comparison.networks = networks;
    QStringList names;
    if (networks.before != NoIndex) {
        comparison.before = before.networks[networks.before].time;
        names << printable(before.trace->networks[networks.before].displayName);
    }
    if (networks.after != NoIndex) {
        comparison.after = after.networks[networks.after].time;
        names << printable(after.trace->networks[networks.after].displayName);
    }
    names.removeDuplicates();
    comparison.name = names.join(u" → "_s);

    const std::vector<LayerMatch> matches = comparison.isMatched()
        ? matchLayers(before, networks.before, after, networks.after, stop)
        : withoutPartners(before, after, networks);
    for (const LayerMatch& match : matches) {
        if (stop.stop_requested())
            return {};
        comparison.layers.push_back(changeOf(before, after, networks, match));
    }
    compareMeansIfNeeded(comparison);
    if (comparison.isMatched()) {
        judgeLayers(comparison);
        comparison.warnings = warningsOf(before, after, comparison);
    }
    std::ranges::stable_sort(comparison.layers, std::greater(),
                             [](const LayerChange& layer) { return std::abs(layer.change()); });
    return comparison;
}

} // namespace nnscope
