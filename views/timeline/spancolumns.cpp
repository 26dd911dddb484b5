// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spancolumns.h"

namespace nnscope {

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
        [&](const SpanSummary& block) {
            ++m_steps;
            if (!block.extent.overlaps(m_visible))
                return false;
            const bool isSolid = detail == Coverage && block.longestGap < static_cast<float>(tooSmallToSee)
                && block.longestLength < static_cast<float>(tooSmallToSee);
            if (!isSolid && block.extent.length() >= tooSmallToSee)
                return true;
            claim(block.extent, block.longestLength, block.longest, false);
            return false;
        },
        [&](std::size_t position) {
            ++m_steps;
            // One layer's executions lie far apart in memory.
            if (sort == SpanSort::Execution && position + Lookahead < lane.ids.size())
                __builtin_prefetch(&trace.executions[lane.ids[position + Lookahead]]);
            const Index id = lane.ids[position];
            const TimeRange span = timeOf(trace, {sort, id});
            if (span.overlaps(m_visible))
                claim(span, static_cast<float>(span.length()), id, true);
        });
}

void SpanColumns::claim(TimeRange span, float length, Index id, bool isSingle)
{
    constexpr double WideColumns = 4;
    const double from = static_cast<double>(span.begin - m_visible.begin) * m_columnsPerNano;
    const double to = static_cast<double>(span.end - m_visible.begin) * m_columnsPerNano;
    const bool isWide = isSingle && to - from >= WideColumns;
    const double lastColumn = count() - 1;
    const auto first = static_cast<int>(std::clamp(from, 0.0, lastColumn));
    const auto last = static_cast<int>(std::clamp(to - 0.5, static_cast<double>(first), lastColumn));
    Cell* const cells = m_cells.data();
    for (int column = first; column <= last; ++column) {
        const float weight = isWide && (column == first || column == last) ? -0.5F : length;
        if (weight > cells[column].weight)
            cells[column] = {weight, id, isWide};
    }
}

std::vector<SpanColumns::Run> SpanColumns::runs() const
{
    std::vector<Run> runs;
    const Cell* const cells = m_cells.data();
    for (int column = 0, end = count(); column < end;) {
        const int first = column;
        while (column < end && cells[column].id == cells[first].id)
            ++column;
        if (cells[first].id != NoIndex)
            runs.push_back({first, column, cells[first].id, cells[first].isWide});
    }
    return runs;
}

Index SpanColumns::spanNear(int column, int reach) const
{
    for (int distance = 0; distance <= reach; ++distance) {
        for (const int candidate : {column - distance, column + distance}) {
            if (candidate >= 0 && candidate < count() && m_cells[candidate].id != NoIndex)
                return m_cells[candidate].id;
        }
    }
    return NoIndex;
}

} // namespace nnscope
