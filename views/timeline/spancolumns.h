// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/groupruns.h"
#include "views/timeline/timescale.h"

namespace nnscope {

/// Decides which span each pixel column of a lane shows, at a cost that follows the columns and not the spans.
/// The longest span wins a column, but a wide one yields its edges, so that a short neighbour does not vanish.
class SpanColumns {
public:
    static constexpr int LeastForText = 36; ///< The width from which a span holds a figure, or a note its text.

    /// Adjacent columns with the same span.
    struct Run {
        int first = 0;
        int end = 0;
        Maybe<Index> id{};
        Maybe<Index> last{}; ///< As in a SpanRef.
        bool isWide = false; ///< It is this one span alone, and wide enough for a border.

        /// How much of its colour it gets, up to 1. That goes by the share of its columns that is busy, unless its
        /// span fills a column or has no neighbour of its size.
        float strength = 1;

        /// A wide span leaves its last column free, to part it from the next.
        int paintedEnd() const { return isWide && end - first > 2 ? end - 1 : end; }
    };

    enum Detail {
        EachColumn,
        /// For rows of one colour: tiny spans without a visible gap may go as one, over 8 columns or, if even, 64.
        Coverage,
    };

    SpanColumns(TimeRange visible, int count);

    int count() const { return static_cast<int>(m_cells.size()); }
    void clear();
    void gather(const Trace& trace, const Lane& lane, SpanSort sort, Detail detail);

    /// Takes each run of a stage or block as one span. Where the lane has too many spans in view to look at each, it
    /// joins the columns that one group wins, and those runs have no `last`.
    void gatherRuns(const Trace& trace, const Lane& lane, SpanSort sort, const GroupRuns& groups);

    std::vector<Run> runs() const;

    /// The span in this column, or in the closest one within `reach`.
    Maybe<Index> spanNear(int column, int reach) const;

    /// How many summaries and spans were looked at, since the object was made.
    std::int64_t steps() const { return m_steps; }

private:
    struct Cell {
        float weight = -1;
        float busy = 0; ///< As a share of the column.
        Maybe<Index> id{};
        Maybe<Index> last{};
        bool isWide = false;
    };

    void claim(TimeRange span, float busy, float length, Maybe<Index> id, bool isSingle, Maybe<Index> lastId = {});
    void joinColumns(const Trace& trace, SpanSort sort, const GroupRuns& groups);
    float strengthOf(const std::vector<Run>& runs, std::size_t position) const;

    TimeRange m_visible;
    double m_columnsPerNano;
    std::vector<Cell> m_cells;
    std::int64_t m_steps = 0;
};

} // namespace nnscope
