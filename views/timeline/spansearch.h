// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/spans.h"

namespace nnscope {

/// As std::partition_point, for the positions of a list that has no random-access iterators.
template <typename IsBefore>
std::size_t firstPositionAfter(std::size_t size, IsBefore isBefore)
{
    std::size_t low = 0;
    for (std::size_t high = size; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (isBefore(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool laneHolds(const Trace& trace, const Lane& lane, SpanRef span);

/// The span of these tracks that holds `time`, or else the closest.
SpanRef nearestSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanSort sort, Nanos time);

/// The span of these tracks that starts next after (`direction` 1) or before (-1) this one.
SpanRef neighbourSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanRef span, int direction);

} // namespace nnscope
