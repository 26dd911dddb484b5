// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/spans.h"

namespace nnscope {

/// The position of the first span that starts at `time` or later.
std::size_t firstSpanFrom(const Trace& trace, const Lane& lane, SpanSort sort, Nanos time);

std::optional<std::size_t> positionIn(const Trace& trace, const Lane& lane, SpanRef span);

/// The span of these tracks that holds `time`, or else the closest.
SpanRef nearestSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanSort sort, Nanos time);

/// The span of these tracks that starts next after (`direction` 1) or before (-1) this one.
SpanRef neighbourSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanRef span, int direction);

} // namespace nnscope
