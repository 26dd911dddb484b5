// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/explanation.h"

#include "model/analysis/parts.h"
#include "model/text/format.h"

#include <cmath>
#include <iterator>
#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr qsizetype MostCausesNamed = 3;

/// Of the largest cause, for another to be named beside it.
constexpr double LeastCause = 0.1;
/// Of the whole difference, for a single operator to be named.
constexpr double LeastOperator = 0.005;

QString nameInSentence(const LayerChange& row)
{
    return row.label;
}

QString nameInSentence(const KindChange& kind)
{
    return kind.phrase.isEmpty() ? kind.name : kind.phrase;
}

/// The first few that go in this direction and reach `least`, each with its change.
template <typename Change, typename Counts>
QStringList namedCauses(const std::vector<Change>& changes, int direction, double least, Counts counts)
{
    QStringList names;
    for (const Change& each : changes) {
        const auto size = static_cast<double>(each.change() * direction);
        if (names.size() < MostCausesNamed && size > 0 && size >= least && counts(each))
            names << u"%1 (%2)"_s.arg(nameInSentence(each), formatChange(each.change()));
    }
    return names;
}

QString kindOfRow(const NetworkComparison& comparison, const LayerChange& row)
{
    if (!row.kind.isEmpty())
        return row.kind;
    const bool isAfter = !row.layers.after.empty();
    const Trace& trace = *(isAfter ? comparison.runs.after : comparison.runs.before)->trace();
    return printable(kindOf(trace.layers[(isAfter ? row.layers.after : row.layers.before).front()]));
}

std::vector<KindChange> rowsByKind(const NetworkComparison& comparison)
{
    std::map<QString, KindChange> byName;
    for (Index id = 0; id < comparison.layers.size(); ++id) {
        const LayerChange& row = comparison.layers[id];
        KindChange kind{.name = kindOfRow(comparison, row), .isMatched = true};
        if (kind.name.isEmpty())
            kind = {.name = u"Unknown kind"_s, .phrase = u"layers of unknown kind"_s};
        else if (!row.isMeasured)
            kind = {.name = u"Not judged"_s, .phrase = u"layers that could not be judged"_s};
        else if (row.status == ChangeStatus::Unmatched)
            kind = {.name = row.kind + u", unmatched"_s, .phrase = u"unmatched "_s + row.kind};
        byName.try_emplace(kind.name, kind).first->second.rows.push_back(id);
    }
    std::vector<KindChange> kinds;
    for (const auto& entry : byName)
        kinds.push_back(entry.second);
    return kinds;
}

/// Gives them their times, adds what lies outside the layers, and puts the largest change first.
std::vector<KindChange> addedUp(std::vector<KindChange> kinds, const NetworkComparison& comparison,
                                Nanos Distribution::*figure)
{
    KindChange outside{.name = u"Outside the layers"_s,
                       .before = comparison.before.*figure,
                       .after = comparison.after.*figure,
                       .phrase = u"time outside the layers"_s};
    for (KindChange& kind : kinds) {
        for (const Index row : kind.rows) {
            kind.before += comparison.layers[row].before.*figure;
            kind.after += comparison.layers[row].after.*figure;
        }
        outside.before -= kind.before;
        outside.after -= kind.after;
    }
    // Each time is rounded to the nanosecond.
    if (std::max(std::abs(outside.before), std::abs(outside.after)) > 2 * std::ssize(comparison.layers))
        kinds.push_back(outside);
    std::ranges::stable_sort(kinds, std::greater(), [](const KindChange& kind) { return std::abs(kind.change()); });
    return kinds;
}

} // namespace

std::vector<KindChange> kindsOf(const NetworkComparison& comparison, Nanos Distribution::*figure)
{
    return addedUp(rowsByKind(comparison), comparison, figure);
}

std::vector<KindChange> blocksOf(const NetworkComparison& comparison)
{
    if (comparison.relation == Relation::FamiliesOnly || comparison.sharesNoLayer
        || comparison.afterPartitions.size() != 1)
        return {};
    const LayerGroups& groups = comparison.runs.after->statistics()->groupsOf(comparison.afterPartitions.front());
    if (groups.blocks.size() < 2)
        return {};
    std::map<Index, KindChange> byBlock;
    KindChange rest{.name = u"In no one block"_s, .phrase = u"layers of no one block"_s};
    for (Index id = 0; id < comparison.layers.size(); ++id) {
        const LayerChange& row = comparison.layers[id];
        const auto blockOf = [&](LayerId layer) { return groups.places.value(layer).block; };
        const std::vector<LayerId>& layers = row.layers.after;
        const bool isInOne = row.isMeasured && row.status != ChangeStatus::Unmatched && !layers.empty()
            && std::ranges::count(layers, blockOf(layers.front()), blockOf) == std::ssize(layers);
        (isInOne ? byBlock[blockOf(layers.front())] : rest).rows.push_back(id);
    }
    std::vector<KindChange> blocks;
    for (auto& [block, change] : byBlock)
        blocks.push_back({.name = groups.groups[block].name, .rows = std::move(change.rows), .isMatched = true});
    if (!rest.rows.empty())
        blocks.push_back(rest);
    blocks = addedUp(std::move(blocks), comparison, &Distribution::typical);
    return blocks.front().isMatched ? blocks : std::vector<KindChange>();
}

QString namedAdditions(const std::vector<KindChange>& parts)
{
    const double least = parts.empty() ? 0 : LeastCause * static_cast<double>(std::abs(parts.front().change()));
    return listedWithAnd(namedCauses(parts, 1, least, [](const KindChange&) { return true; }));
}

std::vector<KindChange> largestKinds(const NetworkComparison& comparison, std::size_t count)
{
    std::vector<KindChange> kinds = comparison.kinds;
    if (kinds.size() <= count)
        return kinds;
    const std::size_t kept = std::max<std::size_t>(count, 1) - 1;
    KindChange others{u"%1 others"_s.arg(formatCount(static_cast<std::int64_t>(kinds.size() - kept))), 0, 0, {}};
    for (std::size_t position = kept; position < kinds.size(); ++position) {
        others.before += kinds[position].before;
        others.after += kinds[position].after;
        others.rows.insert(others.rows.end(), kinds[position].rows.begin(), kinds[position].rows.end());
    }
    std::ranges::sort(others.rows);
    kinds.resize(kept);
    kinds.push_back(others);
    return kinds;
}

QString explain(const NetworkComparison& comparison)
{
    const Nanos whole = comparison.after.typical - comparison.before.typical;
    if (comparison.kinds.empty() || comparison.kinds.front().change() == 0)
        return {};
    const int direction = whole < 0 ? -1 : 1;
    const double least = LeastCause * static_cast<double>(std::abs(comparison.kinds.front().change()));
    const auto always = [](const KindChange&) { return true; };
    const QStringList causes = namedCauses(comparison.kinds, direction, least, always);
    const QStringList against = namedCauses(comparison.kinds, -direction, least, always);

    QStringList sentences;
    if (!causes.isEmpty())
        sentences << u"The difference of %1 comes mainly from %2."_s.arg(formatChange(whole), listedWithAnd(causes));
    if (!against.isEmpty())
        sentences << u"The other way: %1."_s.arg(listedWithAnd(against));
    const ChangeStatus status = whole < 0 ? ChangeStatus::Faster : ChangeStatus::Slower;
    const auto isFlagged = [&](const LayerChange& row) { return row.status == status; };
    const auto isJudged = [](const LayerChange& row) { return row.relativeChange().has_value(); };
    const QStringList operators =
        namedCauses(comparison.layers, direction, LeastOperator * static_cast<double>(std::abs(whole)), isFlagged);
    if (std::ranges::none_of(comparison.layers, isFlagged) && std::ranges::any_of(comparison.layers, isJudged))
        sentences << u"No single %1 is clearly %2."_s.arg(nameOf(comparison.relation), nameOf(status));
    else if (!operators.isEmpty() && comparison.relation != Relation::SameLayers
             && comparison.relation != Relation::FamiliesOnly)
        sentences << u"Single %1s that %2 most: %3."_s.arg(nameOf(comparison.relation), whole < 0 ? u"save" : u"add",
                                                           listedWithAnd(operators));
    return sentences.join(u' ');
}

} // namespace nnscope
