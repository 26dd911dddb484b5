// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "views/timeline/spans.h"

namespace nnscope {

constexpr QStringView AsyncCaveat = u"Async inferences are estimated from the extent of their executions.";

/// Such as `net 2`, where its label has no room.
QString networkTag(NetworkId network);

/// The short one, of a single span.
QString spanName(const Trace& trace, SpanRef span);

/// Its duration, with a word on whatever keeps that from being a plain measurement.
QString spanFigure(const Statistics& statistics, SpanRef span);

/// Counted from the beginning of the trace, such as `from 1.5 ms to 2 ms`.
QString describePlace(const Trace& trace, TimeRange span);

/// When it was loaded and unloaded, as far as that is known.
QString describeLife(const Trace& trace, NetworkId network);

/// Plain text for a tooltip: full name, start, duration and caveats.
QString describeSpan(const Statistics& statistics, SpanRef span);

/// What a reader must know about this trace's spans, a sentence each.
QStringList spanCaveats(const Statistics& statistics);

} // namespace nnscope
