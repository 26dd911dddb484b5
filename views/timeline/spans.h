// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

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

/// One that lost its start and all of its executions has no place on the time axis.
inline bool hasPlaceInTime(const Inference& inference)
{
    return inference.started || inference.executionCount > 0;
}

/// The layer that the span is work for, or NoIndex.
Index layerOfSpan(const Trace& trace, SpanRef span);

/// What a click on the span selects.
Selected selectionOfSpan(const Trace& trace, SpanRef span);

/// The execution or else the inference of a selection.
SpanRef spanOfSelection(const Selected& selected);

bool isEstimatedSpan(const Trace& trace, SpanRef span);
} // namespace nnscope
