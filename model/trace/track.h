// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/trace/pyramid.h"

namespace nnscope {

/// What a trace is read for. One for figures alone is smaller and quicker to make, and has the same figures and
/// problems. Its tracks of executions and inferences tell only whether they are empty, and its executions lack GUIDs.
enum class Purpose { Everything, FiguresOnly };

/// What drawing needs to know about consecutive spans of a lane without looking at them.
struct SpanSummary {
    TimeRange extent;
    float busy = 0; ///< The sum of their lengths.
    float longestGap = 0;
    float longestLength = 0;
    Maybe<Index> longest{}; ///< The id of the longest span.

    void extend(const SpanSummary& next)
    {
        busy += next.busy;
        longestGap = std::max({longestGap, next.longestGap, static_cast<float>(next.extent.begin - extent.end)});
        extent.end = next.extent.end;
        if (next.longestLength > longestLength) {
            longestLength = next.longestLength;
            longest = next.longest;
        }
    }
};

/// Spans in time order, none overlapping another. An id is an Index into the list that the Track's owner names.
struct Lane {
    Nanos end = std::numeric_limits<Nanos>::min();
    AppendList<Index> ids;
    Pyramid<SpanSummary> summaries;

    void append(Index id, TimeRange span, Purpose purpose)
    {
        if (purpose == Purpose::Everything) {
            ids.append(id);
            const auto length = static_cast<float>(span.length());
            summaries.append({span, length, 0, length, id});
        }
        end = span.end;
    }
};

/// The spans of one row of the timeline. One that overlaps its predecessor, or arrives late, goes to a further lane.
struct Track {
    static constexpr std::size_t MaxLanes = 64;

    std::vector<Lane> lanes;
    AppendList<Index> overflow; ///< Spans that found no lane. They count in every figure but cannot be drawn.

    /// Returns false if the span went to `overflow`.
    bool add(Index id, TimeRange span, Purpose purpose = Purpose::Everything)
    {
        if (span.begin < m_fullUntil) [[unlikely]] {
            overflow.append(id);
            return false;
        }
        for (Lane& lane : lanes) {
            if (lane.end <= span.begin) {
                lane.append(id, span, purpose);
                return true;
            }
        }
        return addLane(id, span, purpose);
    }

    std::size_t size() const;
    bool empty() const { return lanes.empty(); }

    /// The id at a position below size(). Positions run lane after lane, so they are in time order within a lane.
    Index at(std::size_t position) const;

    template <typename Visit>
    void forEach(Visit&& visit) const
    {
        for (const Lane& lane : lanes) {
            for (const Index id : lane.ids)
                visit(id);
        }
        for (const Index id : overflow)
            visit(id);
    }

private:
    bool addLane(Index id, TimeRange span, Purpose purpose);

    /// No lane has room before this. It spares a stream whose clock went back the search through all of them.
    Nanos m_fullUntil = std::numeric_limits<Nanos>::min();
};

} // namespace nnscope
