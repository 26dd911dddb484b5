// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spansearch.h"

namespace nnscope {

std::size_t firstSpanFrom(const Trace& trace, const Lane& lane, SpanSort sort, Nanos time)
{
    return firstPositionAfter(lane.ids.size(), [&](std::size_t position) {
        return timeOf(trace, {sort, lane.ids[position]}).begin < time;
    });
}

std::optional<std::size_t> positionIn(const Trace& trace, const Lane& lane, SpanRef span)
{
    const Nanos start = timeOf(trace, span).begin;
    const std::size_t end = firstSpanFrom(trace, lane, span.sort, start + 1);
    for (std::size_t position = firstSpanFrom(trace, lane, span.sort, start); position < end; ++position) {
        if (lane.ids[position] == span.id)
            return position;
    }
    return std::nullopt;
}

SpanRef nearestSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanSort sort, Nanos time)
{
    SpanRef nearest{sort};
    Nanos least = std::numeric_limits<Nanos>::max();
    for (const Track* track : tracks) {
        for (const Lane& lane : track->lanes) {
            const std::size_t next = firstSpanFrom(trace, lane, sort, time);
            for (std::size_t at = next > 0 ? next - 1 : 0; at <= next && at < lane.ids.size(); ++at) {
                const TimeRange span = timeOf(trace, {sort, lane.ids[at]});
                const Nanos distance = std::max({span.begin - time, time - span.end, Nanos(0)});
                if (distance < least) {
                    least = distance;
                    nearest.id = lane.ids[at];
                }
            }
        }
    }
    return nearest;
}

SpanRef neighbourSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanRef span, int direction)
{
    // Ids break ties, so that spans that start together are each visited once.
    const auto orderOf = [&](Index id) {
        return std::pair(direction * timeOf(trace, {span.sort, id}).begin, direction * std::int64_t(id));
    };
    const Nanos start = timeOf(trace, span).begin;
    SpanRef best{span.sort};
    for (const Track* track : tracks) {
        for (const Lane& lane : track->lanes) {
            const std::size_t first = firstSpanFrom(trace, lane, span.sort, start);
            const std::size_t last = firstSpanFrom(trace, lane, span.sort, start + 1);
            for (std::size_t at = first > 0 ? first - 1 : 0; at <= last && at < lane.ids.size(); ++at) {
                const Index id = lane.ids[at];
                if (orderOf(id) > orderOf(*span.id) && (!best || orderOf(id) < orderOf(*best.id)))
                    best.id = id;
            }
        }
    }
    return best;
}

} // namespace nnscope
