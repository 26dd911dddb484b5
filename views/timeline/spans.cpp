// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spans.h"

namespace nnscope {

Index layerOfSpan(const Trace& trace, SpanRef span)
{
    if (!span)
        return NoIndex;
    if (span.sort == SpanSort::Execution)
        return trace.layerOf(trace.executions[span.id]);
    if (span.sort == SpanSort::Activity)
        return layerOfSpan(trace, {SpanSort::Execution, trace.activities[span.id].execution});
    if (span.sort == SpanSort::Unfinished && trace.unfinished[span.id].workload != NoIndex)
        return trace.workloads[trace.unfinished[span.id].workload].layer;
    return NoIndex;
}

Selected selectionOfSpan(const Trace& trace, SpanRef span)
{
    if (!span)
        return {};
    switch (span.sort) {
    case SpanSort::Execution:
        return Selected::ofExecution(trace, span.id);
    case SpanSort::Inference:
        return Selected::ofInference(trace, span.id);
    case SpanSort::Activity:
        return selectionOfSpan(trace, {SpanSort::Execution, trace.activities[span.id].execution});
    case SpanSort::Unfinished:
        break;
    }
    const UnfinishedSpan& unfinished = trace.unfinished[span.id];
    return unfinished.workload != NoIndex ? Selected::ofWorkload(trace, unfinished.workload)
                                          : selectionOfSpan(trace, {SpanSort::Inference, unfinished.inference});
}

SpanRef spanOfSelection(const Selected& selected)
{
    if (selected.execution != NoIndex)
        return {SpanSort::Execution, selected.execution};
    return {SpanSort::Inference, selected.inference};
}

bool isEstimatedSpan(const Trace& trace, SpanRef span)
{
    if (span.sort == SpanSort::Activity && trace.activities[span.id].estimated)
        return true;
    if (span.sort == SpanSort::Inference && trace.inferences[span.id].isEstimated())
        return true;
    const Index network = selectionOfSpan(trace, span).network;
    return network != NoIndex && trace.networks[network].instantsEstimated;
}

} // namespace nnscope
