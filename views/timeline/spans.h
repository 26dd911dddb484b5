// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/document/selection.h"

namespace nnscope {

/// The list of a Trace that the ids of a Track point into.
enum class SpanSort { Execution, Inference, Activity, Unfinished };

struct SpanRef {
    SpanSort sort = SpanSort::Execution;
    Index id = NoIndex;

    explicit operator bool() const { return id != NoIndex; }
    bool operator==(const SpanRef&) const = default;
};

inline TimeRange timeOf(const Trace& trace, SpanRef span)
{
    switch (span.sort) {
    case SpanSort::Execution:
        return trace.executions[span.id].span();
    case SpanSort::Inference:
        return trace.inferences[span.id].span();
    case SpanSort::Activity:
        return trace.activities[span.id].span();
    case SpanSort::Unfinished:
        break;
    }
    return trace.unfinished[span.id].known;
}

/// The layer that the span is work for, or NoIndex.
Index layerOfSpan(const Trace& trace, SpanRef span);

/// What a click on the span selects.
Selected selectionOfSpan(const Trace& trace, SpanRef span);

/// The execution or else the inference of a selection.
SpanRef spanOfSelection(const Selected& selected);

bool isEstimatedSpan(const Trace& trace, SpanRef span);
QString spanName(const Trace& trace, SpanRef span);

/// Its duration, with a word on whatever keeps that from being a plain measurement.
QString spanFigure(const Statistics& statistics, SpanRef span);

/// Plain text for a tooltip: full name, start, duration and caveats.
QString describeSpan(const Statistics& statistics, SpanRef span);

/// What a reader must know about this trace's spans, a sentence each.
QStringList spanCaveats(const Statistics& statistics);

/// Why a trace has no spans to draw.
QString whyNoSpans(const Trace& trace);

/// The position of the lane's first span that starts at or after `time`.
std::size_t firstSpanFrom(const Trace& trace, const Lane& lane, SpanSort sort, Nanos time);

std::optional<std::size_t> positionInLane(const Trace& trace, const Lane& lane, SpanRef span);

/// The span of these tracks that holds `time`, or else the closest.
SpanRef nearestSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanSort sort, Nanos time);

/// The span of these tracks that starts next after (`direction` 1) or before (-1) this one.
SpanRef neighbourSpan(const Trace& trace, const std::vector<const Track*>& tracks, SpanRef span, int direction);

} // namespace nnscope
