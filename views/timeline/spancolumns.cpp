// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spancolumns.h"

#include "views/timeline/spansearch.h"

#include <cmath>

namespace nnscope {
namespace {

constexpr int WideColumns = 4;

/// No span or gap stands out, so one shade is true of all its columns.
bool isEven(const SpanSummary& block, std::size_t spans)
{
    const auto count = static_cast<float>(spans);
    return count * block.longestGap < 1.5F * static_cast<float>(block.extent.length())
        && count * block.longestLength < 2 * block.busy;
}

} // namespace

SpanColumns::SpanColumns(TimeRange visible, int count)
    : m_visible(visible)
    , m_columnsPerNano(std::max(count, 1) / static_cast<double>(visible.length()))
    , m_cells(std::max(count, 1))
{
}

void SpanColumns::clear()
{
    std::ranges::fill(m_cells, Cell());
}

void SpanColumns::gather(const Trace& trace, const Lane& lane, SpanSort sort, Detail detail)
{
    constexpr std::size_t Lookahead = 8;
    const auto tooSmallToSee = static_cast<Nanos>(2 / m_columnsPerNano);
    lane.summaries.walk(
        [&](const SpanSummary& block, std::size_t spans) {
            ++m_steps;
            if (!block.extent.overlaps(m_visible))
                return false;
            const bool isSolid = detail == Coverage && block.longestGap < static_cast<float>(tooSmallToSee)
                && 20 * block.longestLength < static_cast<float>(tooSmallToSee)
                && block.extent.length() < (isEven(block, spans) ? 32 : 4) * tooSmallToSee;
            if (!isSolid && block.extent.length() >= tooSmallToSee)
                return true;
            claim(block.extent, block.busy, block.longestLength, block.longest, false);
            return false;
        },
        [&](std::size_t position) {
            ++m_steps;
            // One layer's executions lie far apart in memory.
            if (sort == SpanSort::Execution && position + Lookahead < lane.ids.size())
                __builtin_prefetch(&trace.executions[ExecutionId(lane.ids[position + Lookahead])]);
            const Index id = lane.ids[position];
            const TimeRange span = timeOf(trace, {sort, id});
            if (const auto length = static_cast<float>(span.length()); span.overlaps(m_visible))
                claim(span, length, length, id, true);
        });
}

void SpanColumns::gatherRuns(const Trace& trace, const Lane& lane, SpanSort sort, const GroupRuns& groups)
{
    constexpr std::size_t MostForAColumn = 32;
    // A run that reaches into the view may have no span that starts in it.
    std::size_t position = std::max<std::size_t>(firstSpanFrom(trace, lane, sort, m_visible.begin), 1) - 1;
    const std::size_t end = firstSpanFrom(trace, lane, sort, m_visible.end + 1);
    if (end - position > MostForAColumn * m_cells.size()) {
        gather(trace, lane, sort, EachColumn);
        joinColumns(trace, sort, groups);
        return;
    }
    while (position < end) {
        const auto [first, last] = groups.endsAround(trace, lane, sort, position);
        m_steps += static_cast<std::int64_t>(last - first + 1);
        position = last + 1;
        const Index id = lane.ids[first];
        const TimeRange span = timeOf(trace, {sort, id}).united(timeOf(trace, {sort, lane.ids[last]}));
        const auto length = static_cast<float>(span.length());
        if (span.overlaps(m_visible) && groups.keyOf(trace, sort, id).group)
            claim(span, length, length, id, true, lane.ids[last]);
    }
}

void SpanColumns::joinColumns(const Trace& trace, SpanSort sort, const GroupRuns& groups)
{
    const auto keyAt = [&](int column) {
        return m_cells[column].id ? groups.keyOf(trace, sort, *m_cells[column].id) : GroupRuns::Key();
    };
    for (int first = 0, end = 1; first < count(); first = end++) {
        const GroupRuns::Key key = keyAt(first);
        while (end < count() && keyAt(end) == key)
            ++end;
        m_steps += end - first;
        for (int column = first; column < end; ++column) {
            m_cells[column].id = key.group ? m_cells[first].id : std::nullopt;
            m_cells[column].isWide = end - first >= WideColumns;
        }
    }
}

void SpanColumns::claim(TimeRange span, float busy, float length, Maybe<Index> id, bool isSingle, Maybe<Index> lastId)
{
    const double from = static_cast<double>(span.begin - m_visible.begin) * m_columnsPerNano;
    const double to = static_cast<double>(span.end - m_visible.begin) * m_columnsPerNano;
    const bool isWide = isSingle && to - from >= WideColumns;
    const double lastColumn = count() - 1;
    const auto first = static_cast<int>(std::clamp(from, 0.0, lastColumn));
    // A stretch of tiny spans has one at its very end, so it keeps even a column that it barely enters.
    const double leastEntered = !isSingle && to - from >= WideColumns ? 1e-6 : 0.5;
    const auto last = static_cast<int>(std::clamp(to - leastEntered, static_cast<double>(first), lastColumn));
    Cell* const cells = m_cells.data();
    for (int column = first; column <= last; ++column) {
        const float weight = isWide && (column == first || column == last) ? -0.5F : length;
        if (weight > cells[column].weight)
            cells[column] = {weight, cells[column].busy, id, lastId, isWide};
    }
    if (span.length() == 0)
        return;
    const double density = busy / static_cast<double>(span.length());
    for (int column = first; column < to && column <= lastColumn; ++column)
        cells[column].busy +=
            static_cast<float>(density * std::max(0.0, std::min(to, column + 1.0) - std::max(from, column + 0.0)));
}

std::vector<SpanColumns::Run> SpanColumns::runs() const
{
    std::vector<Run> runs;
    const Cell* const cells = m_cells.data();
    for (int column = 0, end = count(); column < end;) {
        const int first = column;
        while (column < end && cells[column].id == cells[first].id)
            ++column;
        if (cells[first].id)
            runs.push_back({first, column, cells[first].id, cells[first].last, cells[first].isWide});
    }
    for (std::size_t position = 0; position < runs.size(); ++position)
        runs[position].strength = strengthOf(runs, position);
    return runs;
}

float SpanColumns::strengthOf(const std::vector<Run>& runs, std::size_t position) const
{
    constexpr int Alone = 7; // Free columns on both sides.
    constexpr float Faintest = 0.2F;
    constexpr float Shades = 20; // Few, so that neighbours merge into one shape.
    const Run& run = runs[position];
    const float length = m_cells[run.first].weight;
    if (run.isWide || length * m_columnsPerNano >= 1)
        return 1;

    // Neither wide neighbours nor far shorter ones make a crowd.
    const auto crowds = [&](const Run& other) { return !other.isWide && 8 * m_cells[other.first].weight >= length; };
    int room = Alone;
    for (std::size_t other = position; other-- > 0 && run.first - runs[other].end < room;)
        room = crowds(runs[other]) ? run.first - runs[other].end : room;
    for (std::size_t other = position + 1; other < runs.size() && runs[other].first - run.end < room; ++other)
        room = crowds(runs[other]) ? runs[other].first - run.end : room;

    float busy = 0;
    for (int column = run.first; column < run.end; ++column)
        busy += m_cells[column].busy;
    // The root keeps 1% apart from 10%.
    const float shade =
        Faintest + (1 - Faintest) * std::sqrt(std::min(1.0F, busy / static_cast<float>(run.end - run.first)));
    return std::round(Shades * std::max(shade, static_cast<float>(room) / Alone)) / Shades;
}

Maybe<Index> SpanColumns::spanNear(int column, int reach) const
{
    for (int distance = 0; distance <= reach; ++distance) {
        for (const int candidate : {column - distance, column + distance}) {
            if (candidate >= 0 && candidate < count() && m_cells[candidate].id)
                return m_cells[candidate].id;
        }
    }
    return std::nullopt;
}

} // namespace nnscope
