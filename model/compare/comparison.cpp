// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/comparison.h"

#include "model/compare/caveats.h"
#include "model/compare/explanation.h"
#include "model/compare/judgement.h"
#include "model/compare/operatormatch.h"
#include "model/compare/runjudgement.h"
#include "model/compare/sharedmodel.h"
#include "model/text/format.h"

#include <array>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// That of the side that has the layers fused, else of the side that names them, else the one after.
const Layer& namesakeOfMatch(const Trace& before, const Trace& after, const LayerMatch& match)
{
    const auto rank = [](const Trace& trace, const std::vector<Index>& layers) {
        return std::tuple(layers.empty(), layers.size(), !layers.empty() && trace.layers[layers[0]].name.isEmpty());
    };
    return rank(before, match.before) < rank(after, match.after) ? before.layers[match.before.front()]
                                                                 : after.layers[match.after.front()];
}

QString countLayers(const LayerMatch& match)
{
    return u"%1 before, %2 after"_s.arg(countOf(std::ssize(match.before), "layer"),
                                        formatCount(std::ssize(match.after)));
}

QString describeMatch(const ComparedSide& before, const ComparedSide& after, const LayerChange& row, Basis basis)
{
    const LayerMatch& match = row.layers;
    QStringList remarks;
    if (basis == Basis::Families)
        return countLayers(match);
    if (row.isInferred)
        remarks << u"inferred"_s;
    if (match.before.size() > 1)
        remarks << u"sum of %1 before"_s.arg(countOf(std::ssize(match.before), "layer"));
    if (match.after.size() > 1)
        remarks << u"sum of %1 after"_s.arg(countOf(std::ssize(match.after), "layer"));
    if (!match.before.empty() && !match.after.empty()) {
        const Layer& first = before.trace().layers[match.before.front()];
        const Layer& second = after.trace().layers[match.after.front()];
        if (basis == Basis::Layers && remarks.isEmpty() && first.name != second.name)
            remarks << u"matched by order"_s;
        const bool isNews =
            basis == Basis::Layers || first.backend != before.mainBackend() || second.backend != after.mainBackend();
        if (isNews && first.backend != second.backend && !first.backend.isEmpty() && !second.backend.isEmpty())
            remarks << printable(first.backend + u" → "_s + second.backend);
    }
    if (!row.remark.isEmpty())
        remarks << row.remark;
    return remarks.join(u"; "_s);
}

void measureRow(LayerChange& row, const ComparedSide& before, const ComparedSide& after, Basis basis)
{
    const LayerMatch& match = row.layers;
    row.before = before.timeOf(match.before);
    row.after = after.timeOf(match.after);
    if (row.status == ChangeStatus::Unmatched) {
        row.remark = countLayers(match);
    } else if (match.before.empty() || match.after.empty()) {
        row.status = match.before.empty() ? ChangeStatus::Added : ChangeStatus::Removed;
    } else if (row.before.count == 0 || row.after.count == 0) {
        row.isMeasured = false;
        row.remark = u"not judged: it has no execution"_s;
    } else if (before.anyOnlyQueued(match.before) != after.anyOnlyQueued(match.after)) {
        row.isMeasured = false;
        row.remark = u"not judged: one side is queueing time"_s;
    } else {
        row.remark = describeMatch(before, after, row, basis);
    }
}

std::vector<LayerChange> rowsByLayer(const ComparedSide& before, const ComparedSide& after, const std::stop_token& stop)
{
    std::vector<LayerMatch> matches;
    if (!before.networks().empty() && !after.networks().empty()) {
        matches = matchLayers(before.statistics(), before.networks().front(), after.statistics(),
                              after.networks().front(), stop);
    } else {
        for (const Index layer : before.layers())
            matches.push_back({{layer}, {}});
        for (const Index layer : after.layers())
            matches.push_back({{}, {layer}});
    }
    std::vector<LayerChange> rows;
    for (const LayerMatch& match : matches) {
        const Layer& namesake = namesakeOfMatch(before.trace(), after.trace(), match);
        rows.push_back({match, namesake.displayName, namesake.label});
    }
    return rows;
}

Basis basisOf(const Trace& before, const Trace& after, NetworkMatch networks)
{
    if (networks.before == NoIndex || networks.after == NoIndex)
        return Basis::Layers;
    if (runSameGraph(before.networks[networks.before], after.networks[networks.after])
        && isPlaced(before, networks.before) && isPlaced(after, networks.after))
        return Basis::Operators;
    return before.run.runtime.name == after.run.runtime.name ? Basis::Layers : Basis::Families;
}

ComparedSide sideOf(const Statistics& statistics, const RunSetPtr& runs, Index network, bool withPartitions)
{
    if (network == NoIndex)
        return {statistics, {}};
    return {statistics, withPartitions ? partitionsWith(statistics, network) : std::vector{network}, runs.get()};
}

QString runtimeAndBackend(const ComparedSide& side)
{
    const QString& runtime = side.trace().run.runtime.name;
    const QString& backend = side.mainBackend();
    return backend.isEmpty() || backend == runtime ? runtime : u"%1 (%2)"_s.arg(runtime, backend);
}

void nameComparison(NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after)
{
    QStringList names;
    for (const ComparedSide* side : {&before, &after}) {
        if (side->networks().size() > 1)
            names << countOf(std::ssize(side->networks()), "partition");
        else if (!side->networks().empty())
            names << printable(side->firstNetwork().displayName);
    }
    names.removeDuplicates();
    comparison.name = names.join(u" → "_s);

    const auto labelBy = [&](const QString& first, const QString& second) {
        if (comparison.beforeLabel.isEmpty() && first != second && !first.isEmpty() && !second.isEmpty()) {
            comparison.beforeLabel = printable(first);
            comparison.afterLabel = printable(second);
        }
    };
    if (comparison.basis != Basis::Layers) {
        if (before.trace().run.runtime.name != after.trace().run.runtime.name)
            labelBy(runtimeAndBackend(before), runtimeAndBackend(after));
        labelBy(before.mainBackend(), after.mainBackend());
    }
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

} // namespace

QString nameOf(Basis basis)
{
    constexpr std::array Names{"layer", "operator", "family"};
    return QString::fromLatin1(Names[static_cast<std::size_t>(basis)]);
}

QString nameOf(ChangeStatus status)
{
    constexpr std::array Names{"slower", "faster", "same", "added", "removed", "unmatched"};
    return QString::fromLatin1(Names[static_cast<std::size_t>(status)]);
}

QString formatRelativeChange(double change)
{
    constexpr double Rounding = 1e-8;
    if (std::abs(change) < Rounding)
        change = 0;
    return (change < 0 ? u"−"_s : change > 0 ? u"+"_s : QString()) + formatPercent(std::abs(change));
}

std::optional<double> LayerChange::relativeChange() const
{
    if (!isMeasured || status == ChangeStatus::Unmatched || before.median == 0 || after.count == 0)
        return {};
    return static_cast<double>(change()) / static_cast<double>(before.median);
}

QString LayerChange::relativeText() const
{
    const std::optional<double> relative = relativeChange();
    if (!relative)
        return {};
    return !kind.isEmpty() && *relative >= 1 ? u'×' + formatFigure(*relative + 1) : formatRelativeChange(*relative);
}

double NetworkComparison::relativeChange() const
{
    if (!isMatched())
        return 0;
    return static_cast<double>(after.median - before.median) / static_cast<double>(std::max<Nanos>(before.median, 1));
}

Nanos NetworkComparison::unmatched(Distribution LayerChange::*side) const
{
    Nanos sum = 0;
    for (const LayerChange& row : layers)
        sum += row.status == ChangeStatus::Unmatched ? (row.*side).median : 0;
    return sum;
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
    const auto [shorter, longer] = std::minmax(before.median, after.median);
    if (!beforeLabel.isEmpty() && shorter > 0) {
        const bool isSlower = after.median > before.median;
        return u"%1 takes %2 times as long as %3: %4 inference %5 → %6"_s.arg(
            isSlower ? afterLabel : beforeLabel,
            formatFigure(static_cast<double>(longer) / static_cast<double>(shorter)),
            isSlower ? beforeLabel : afterLabel, figure, formatDuration(before.median), formatDuration(after.median));
    }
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
    const QString rows = basis == Basis::Layers ? u"Layers"_s : u"By "_s + nameOf(basis);
    QString text = counts.isEmpty() ? (layers.empty() ? u"No layers are known."_s : u"No layers could be matched."_s)
                                    : u"%1: %2."_s.arg(rows, counts.join(u", "_s));
    if (commonShift) {
        text += u" Most changed alike, by %1; only those that changed both with and without this common shift are "
                u"flagged."_s.arg(formatRelativeChange(*commonShift));
    }
    return text;
}

NetworkComparison compareNetworks(const Statistics& before, const Statistics& after, NetworkMatch networks,
                                  const RunSets& runs, const std::stop_token& stop)
{
    NetworkComparison comparison;
    comparison.networks = networks;
    const Basis basis = comparison.basis = basisOf(*before.trace, *after.trace, networks);
    const auto isSeveral = [](const RunSetPtr& set) { return set && set->runs.size() > 1; };
    const bool hasSeveralRuns = isSeveral(runs.before) || isSeveral(runs.after);
    const RunSets sets = hasSeveralRuns ? runs : RunSets();
    const ComparedSide first =
        sideOf(before, sets.before, networks.before, basis != Basis::Layers && !networks.isBeforeAlone);
    const ComparedSide second =
        sideOf(after, sets.after, networks.after, basis != Basis::Layers && !networks.isAfterAlone);
    comparison.beforePartitions = first.networks();
    comparison.afterPartitions = second.networks();
    comparison.isByRuns = runs.before || runs.after;
    comparison.beforeRuns = first.runCount();
    comparison.afterRuns = second.runCount();
    comparison.before = first.wholeTime();
    comparison.after = second.wholeTime();
    nameComparison(comparison, first, second);

    comparison.layers = basis == Basis::Operators ? rowsByOperator(first, second, stop)
        : basis == Basis::Families                ? rowsByFamily(first, second)
                                                  : rowsByLayer(first, second, stop);
    for (LayerChange& row : comparison.layers) {
        if (stop.stop_requested())
            return {};
        measureRow(row, first, second, basis);
    }
    compareMeansIfNeeded(comparison);
    if (comparison.isMatched()) {
        comparison.beforeCoverage = first.describeCoverage();
        comparison.afterCoverage = second.describeCoverage();
        if (hasSeveralRuns)
            judgeByRuns(comparison, first, second);
        else
            judgeLayers(comparison);
        comparison.warnings += warningsOf(comparison, first, second);
        comparison.modelHint = modelHintOf(comparison, first, second);
    }
    std::ranges::stable_sort(comparison.layers, std::greater(),
                             [](const LayerChange& layer) { return std::abs(layer.change()); });
    if (basis != Basis::Layers)
        comparison.kinds = kindsOf(comparison, first, second);
    return comparison;
}

} // namespace nnscope
