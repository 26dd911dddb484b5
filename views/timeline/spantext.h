// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "views/timeline/spans.h"

namespace nnscope {

constexpr QStringView AsyncCaveat = u"Async inferences are estimated from the extent of their executions.";

/// The short one.
QString spanName(const Trace& trace, SpanRef span);

/// Its duration, with a word on whatever keeps that from being a plain measurement.
QString spanFigure(const Statistics& statistics, SpanRef span);

/// Counted from the beginning of the trace, such as `from 1.5 ms to 2 ms`.
QString describePlace(const Trace& trace, TimeRange span);

/// Plain text for a tooltip: full name, start, duration and caveats.
QString describeSpan(const Statistics& statistics, SpanRef span);

/// What a reader must know about this trace's spans, a sentence each.
QStringList spanCaveats(const Statistics& statistics);

} // namespace nnscope
