// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/networkcomparison.h"

#include "model/analysis/compare/operatormatch.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/formats/formats.h"
#include "model/text/format.h"

#include <QDir>
#include <QSet>

#include <array>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// That of the side that has the layers fused, else of the side that names them, else the one after.
const Layer& namesakeOfMatch(const Trace& before, const Trace& after, const LayerMatch& match)
{
    const auto rank = [](const Trace& trace, const std::vector<LayerId>& layers) {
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

QString describeMatch(const ComparedSide& before, const ComparedSide& after, const LayerChange& row, Relation relation)
{
    const LayerMatch& match = row.layers;
    QStringList remarks;
    if (relation == Relation::FamiliesOnly)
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
        if (relation == Relation::SameLayers && remarks.isEmpty() && first.name != second.name)
            remarks << u"matched by order"_s;
        const bool isNews = relation == Relation::SameLayers || first.backend != before.mainBackend()
            || second.backend != after.mainBackend();
        if (isNews && first.backend != second.backend && !first.backend.isEmpty() && !second.backend.isEmpty())
            remarks << printable(first.backend + u" → "_s + second.backend);
    }
    if (!row.remark.isEmpty())
        remarks << row.remark;
    return remarks.join(u"; "_s);
}

Nanos roundingOf(const ComparedSide& side, const std::vector<LayerId>& layers)
{
    Nanos sum = 0;
    for (const LayerId layer : layers)
        sum += side.trace().layers[layer].rounding;
    return sum;
}

void measureRow(LayerChange& row, const ComparedSide& before, const ComparedSide& after, Relation relation)
{
    const LayerMatch& match = row.layers;
    row.before = before.timeOf(match.before);
    row.after = after.timeOf(match.after);
    row.rounding = std::max(roundingOf(before, match.before), roundingOf(after, match.after));
    if (row.status == ChangeStatus::Unmatched) {
        row.remark = countLayers(match);
    } else if (match.before.empty() || match.after.empty()) {
        row.status = match.before.empty() ? ChangeStatus::Added : ChangeStatus::Removed;
    } else if (row.before.count == 0 || row.after.count == 0) {
        row.isMeasured = false;
        row.remark = u"not judged: it has no execution"_s;
    } else if (before.trace().anyOnlyQueued(match.before) != after.trace().anyOnlyQueued(match.after)) {
        row.isMeasured = false;
        row.remark = u"not judged: one side is queueing time"_s;
    } else {
        row.remark = describeMatch(before, after, row, relation);
    }
}

std::vector<LayerChange> rowsByLayer(const ComparedSide& before, const ComparedSide& after, const std::stop_token& stop)
{
    std::vector<LayerChange> rows;
    for (const LayerMatch& match : matchLayers(before, after, stop)) {
        const Layer& namesake = namesakeOfMatch(before.trace(), after.trace(), match);
        rows.push_back({match, namesake.displayName, namesake.label});
    }
    return rows;
}

bool isOnlyOneQuantised(const ComparedSide& before, const ComparedSide& after)
{
    const std::optional<bool> first = before.isQuantised();
    const std::optional<bool> second = after.isQuantised();
    return first && second && first != second;
}

/// Quantising may keep the names of the layers that multiply, or leave none of them.
void matchAcrossQuantising(NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after)
{
    std::ptrdiff_t balance = 0;
    for (const LayerChange& row : comparison.layers) {
        for (const LayerId layer : row.layers.before)
            balance += !multiplies(before.trace().layers[layer].family) ? 0 : row.layers.after.empty() ? -4 : 1;
    }
    if (balance > 0)
        return gatherConversions(comparison.layers, before, after);
    comparison.relation = Relation::FamiliesOnly;
    comparison.layers = rowsByFamily(before, after);
}

bool areCompiledDifferently(const ComparedSide& before, const ComparedSide& after)
{
    const auto backendsOf = [](const ComparedSide& side) {
        QSet<QString> backends;
        for (const LayerId id : side.layers())
            backends << side.trace().layers[id].backend;
        return backends;
    };
    return backendsOf(before) != backendsOf(after)
        || before.isQuantised().value_or(false) != after.isQuantised().value_or(false);
}

/// For two programs of a runtime that names layers by their places in those.
Relation relationOfPrograms(const ComparedSide& before, const ComparedSide& after)
{
    return shareModules(before, after)          ? Relation::SameModules
        : areCompiledDifferently(before, after) ? Relation::FamiliesOnly
                                                : Relation::SameLayers;
}

Relation relationOf(const Trace& before, const Trace& after, NetworkMatch networks)
{
    if (!networks.before || !networks.after)
        return Relation::SameLayers;
    if (runSameGraph(before.networks[*networks.before], after.networks[*networks.after])
        && isPlaced(before, *networks.before) && isPlaced(after, *networks.after))
        return Relation::SameModel;
    return before.run.runtime.name == after.run.runtime.name ? Relation::SameLayers : Relation::FamiliesOnly;
}

std::vector<NetworkId> networksOfSide(const RunSet& runs, Maybe<NetworkId> network, bool withPartitions)
{
    if (!network)
        return {};
    return withPartitions ? partitionsWith(*runs.statistics(), *network) : std::vector{*network};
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
    const QString& runs = comparison.runs.name;
    comparison.name = (runs.isEmpty() ? runs : runs + u": "_s) + names.join(u" → "_s);
}

/// Whether the same layers moved to another backend as a whole. One layer that fell back can make its backend the main
/// one by time, and two models differ whatever they run on.
bool hasMovedAsAWhole(const NetworkComparison& comparison, const ComparedSide& side, Distribution LayerChange::*time)
{
    constexpr double MostWithoutPartner = 0.1;
    std::ptrdiff_t balance = 0;
    for (const LayerId id : side.layers()) {
        if (const Layer& layer = side.trace().layers[id]; layer.role == LayerRole::Operator)
            balance += layer.backend == side.mainBackend() ? 1 : -1;
    }
    double all = 0;
    double alone = 0;
    for (const LayerChange& row : comparison.layers) {
        all += (row.*time).mean;
        alone += row.status == ChangeStatus::Same ? 0 : (row.*time).mean;
    }
    return balance > 0 && alone <= MostWithoutPartner * all;
}

/// More threads speed up all layers alike, and where runs have taken turns, that is no load on the machine.
void setApartByConfiguration(NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after)
{
    const auto labelOf = [](const RunSet& runs, const ComparedSide& side) {
        const Configuration own = configurationNamed(QFileInfo(runs.middle().files.value(0)).dir().dirName());
        const bool isAsAsked = own.backend.isEmpty() || backendsMeantBy(own.backend).contains(side.mainBackend());
        return printable(isAsAsked ? own.name : u"%1 (on %2)"_s.arg(own.name, side.mainBackend()));
    };
    const QString first = labelOf(*comparison.runs.before, before);
    const QString second = labelOf(*comparison.runs.after, after);
    if (first.isEmpty() || second.isEmpty() || first == second || !comparison.isMatched() || !before.runs()
        || !after.runs())
        return;
    comparison.yardstick = Yardstick::Clock;
    comparison.beforeLabel = u"the run with "_s + first;
    comparison.afterLabel = u"the run with "_s + second;
}

void chooseYardstick(NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after)
{
    const bool isOneRuntime = before.trace().run.runtime.name == after.trace().run.runtime.name;
    const QString first = isOneRuntime ? before.mainBackend() : runtimeAndBackend(before);
    const QString second = isOneRuntime ? after.mainBackend() : runtimeAndBackend(after);
    if (first == second && isOnlyOneQuantised(before, after)) {
        comparison.yardstick = Yardstick::Clock;
        comparison.beforeLabel = u"the float run"_s;
        comparison.afterLabel = u"the quantised run"_s;
        if (before.isQuantised() == true)
            std::swap(comparison.beforeLabel, comparison.afterLabel);
        return;
    }
    if (first == second || first.isEmpty() || second.isEmpty()
        || (comparison.relation == Relation::SameLayers
            && !(hasMovedAsAWhole(comparison, before, &LayerChange::before)
                 && hasMovedAsAWhole(comparison, after, &LayerChange::after))))
        return setApartByConfiguration(comparison, before, after);
    comparison.yardstick = Yardstick::Clock;
    const auto labelOf = [&](const QString& backend) {
        const Runtime& runtime = after.trace().run.runtime;
        return printable(isOneRuntime && runtime.compilesAhead && backend == runtime.name ? backend + u" alone"_s
                                                                                          : backend);
    };
    comparison.beforeLabel = labelOf(first);
    comparison.afterLabel = labelOf(second);
}

/// Inputs and outputs tend to have the same names in any two models.
bool sharesNoOperator(const std::vector<LayerChange>& rows, const ComparedSide& before, const ComparedSide& after)
{
    const auto hasOperator = [](const ComparedSide& side, const std::vector<LayerId>& layers) {
        return std::ranges::any_of(layers,
                                   [&](LayerId id) { return side.trace().layers[id].role == LayerRole::Operator; });
    };
    return hasOperator(before, before.layers()) && hasOperator(after, after.layers())
        && std::ranges::none_of(rows, [&](const LayerChange& row) {
               return hasOperator(before, row.layers.before) && hasOperator(after, row.layers.after);
           });
}

void compareMeansIfNeeded(NetworkComparison& comparison)
{
    const auto lacksSpread = [](const Distribution& time) { return time.count > 0 && !time.hasSpread; };
    comparison.isOfMeans = lacksSpread(comparison.before) || lacksSpread(comparison.after);
    if (!comparison.isOfMeans)
        return;
    const auto takeMeans = [](auto& change) {
        for (Distribution* time : {&change.before, &change.after}) {
            time->hasSpread = time->hasMedian = false;
            time->median = time->medianOrMean();
        }
    };
    takeMeans(comparison);
    std::ranges::for_each(comparison.layers, takeMeans);
}

} // namespace

QString nameOf(Relation relation)
{
    constexpr std::array Names{"layer", "operator", "module", "family"};
    return QString::fromLatin1(Names[static_cast<std::size_t>(relation)]);
}

QString nameOf(ChangeStatus status)
{
    constexpr std::array Names{"slower", "faster", "same", "added", "removed", "unmatched"};
    return QString::fromLatin1(Names[static_cast<std::size_t>(status)]);
}

std::optional<double> LayerChange::relativeChange() const
{
    if (!isMeasured || status == ChangeStatus::Unmatched || before.typical <= RoundingsInAFirmTime * rounding
        || after.count == 0)
        return {};
    return static_cast<double>(change()) / static_cast<double>(before.typical);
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
    return static_cast<double>(after.typical - before.typical)
        / static_cast<double>(std::max<Nanos>(before.typical, 1));
}

QString NetworkComparison::describeInference() const
{

    if (!networks.before)
        return u"Only in the run after: typical inference %1"_s.arg(formatDuration(after.typical));
    if (!networks.after)
        return u"Only in the run before: typical inference %1"_s.arg(formatDuration(before.typical));
    const auto [shorter, longer] = std::minmax(before.typical, after.typical);
    if (yardstick == Yardstick::Clock && shorter > 0) {
        const bool isSlower = after.typical > before.typical;
        return u"%1 takes %2 times as long as %3: typical inference %4 → %5"_s.arg(
            capitalised(isSlower ? afterLabel : beforeLabel),
            formatFigure(static_cast<double>(longer) / static_cast<double>(shorter)),
            isSlower ? beforeLabel : afterLabel, formatDuration(before.typical), formatDuration(after.typical));
    }
    return u"Typical inference %1 → %2 (%3)"_s.arg(formatDuration(before.typical), formatDuration(after.typical),
                                                   formatRelativeChange(relativeChange()));
}

QString NetworkComparison::headline() const
{
    if (!verdict.finding.isEmpty())
        return verdict.finding;
    const bool isInDoubt = isMatched() && verdict.kind == Verdict::Inconclusive;
    return describeInference() + (isInDoubt ? u", which may be noise"_s : QString());
}

QString NetworkComparison::describeVerdict() const
{
    return verdict.text(verdict.finding.isEmpty() ? QString() : describeInference());
}

QString NetworkComparison::describeLayers() const
{
    using enum ChangeStatus;
    QStringList counts;
    for (const ChangeStatus status : {Slower, Faster, Added, Removed, Same}) {
        if (const auto count = std::ranges::count(layers, status, &LayerChange::status); count > 0)
            counts << formatCount(count) + u' ' + nameOf(status);
    }
    const QString rows = relation == Relation::SameLayers ? u"Layers"_s : u"By "_s + nameOf(relation);
    QString text = counts.isEmpty() ? (layers.empty() ? u"No layers are known."_s : u"No layers could be matched."_s)
                                    : u"%1: %2."_s.arg(rows, counts.join(u", "_s));
    if (commonShift) {
        text += u" Most changed alike, by %1; only those that changed both with and without this common shift are "
                u"flagged."_s.arg(formatRelativeChange(*commonShift));
    }
    return text;
}

NetworkComparison matchRows(const SetPair& runs, NetworkMatch networks, const std::stop_token& stop)
{
    NetworkComparison comparison;
    comparison.runs = runs;
    comparison.networks = networks;
    Relation& relation = comparison.relation = relationOf(*runs.before->trace(), *runs.after->trace(), networks);
    const bool isWhole = relation != Relation::SameLayers;
    comparison.beforePartitions = networksOfSide(*runs.before, networks.before, isWhole && !networks.isBeforeAlone);
    comparison.afterPartitions = networksOfSide(*runs.after, networks.after, isWhole && !networks.isAfterAlone);
    const ComparedSide before = sideBefore(comparison);
    const ComparedSide after = sideAfter(comparison);
    comparison.before = before.wholeTime();
    comparison.after = after.wholeTime();
    nameComparison(comparison, before, after);

    if (relation == Relation::SameLayers && comparison.isMatched() && after.trace().run.runtime.compilesAhead)
        relation = relationOfPrograms(before, after);
    comparison.layers = relation == Relation::SameModel ? rowsByOperator(before, after, stop)
        : relation == Relation::SameModules             ? rowsByModule(before, after)
        : relation == Relation::FamiliesOnly            ? rowsByFamily(before, after)
                                                        : rowsByLayer(before, after, stop);
    if (relation == Relation::SameLayers && isOnlyOneQuantised(before, after))
        matchAcrossQuantising(comparison, before, after);
    for (LayerChange& row : comparison.layers) {
        if (stop.stop_requested())
            return {};
        measureRow(row, before, after, comparison.relation);
    }
    chooseYardstick(comparison, before, after);
    comparison.sharesNoLayer =
        comparison.relation == Relation::SameLayers && sharesNoOperator(comparison.layers, before, after);
    compareMeansIfNeeded(comparison);
    std::ranges::stable_sort(comparison.layers, std::greater(),
                             [](const LayerChange& layer) { return std::abs(layer.change()); });
    return comparison;
}

ComparedSide sideBefore(const NetworkComparison& comparison)
{
    return {*comparison.runs.before, comparison.beforePartitions};
}

ComparedSide sideAfter(const NetworkComparison& comparison)
{
    return {*comparison.runs.after, comparison.afterPartitions};
}

} // namespace nnscope
