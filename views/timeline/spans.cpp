// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spans.h"

namespace nnscope {

TimeRange lifeOf(const Trace& trace, NetworkId network)
{
    const Network& which = trace.networks[network];
    const Nanos begin = which.startOfLife ? which.startOfLife->time : trace.extent.begin;
    return {begin, std::max(begin, which.endOfLife ? which.endOfLife->time : trace.extent.end)};
}

Maybe<LayerId> layerOfSpan(const Trace& trace, SpanRef span)
{
    if (!span)
        return std::nullopt;
    if (span.sort == SpanSort::Execution)
        return trace.layerOf(trace.executions[ExecutionId(*span.id)]);
    if (span.sort == SpanSort::Activity)
        return layerOfSpan(trace, {SpanSort::Execution, trace.activities[*span.id].execution});
    if (span.sort == SpanSort::Unfinished && trace.unfinished[*span.id].workload)
        return trace.workloads[*trace.unfinished[*span.id].workload].layer;
    return std::nullopt;
}

Selected selectionOfSpan(const Trace& trace, SpanRef span)
{
    if (!span)
        return {};
    switch (span.sort) {
    case SpanSort::Execution:
        return Selected::ofExecution(trace, ExecutionId(*span.id));
    case SpanSort::Inference:
        return Selected::ofInference(trace, Maybe<InferenceId>(span.id));
    case SpanSort::Activity:
        return selectionOfSpan(trace, {SpanSort::Execution, trace.activities[*span.id].execution});
    case SpanSort::Life:
        return Selected::ofNetwork(Maybe<NetworkId>(span.id));
    case SpanSort::Note:
        return {};
    case SpanSort::Unfinished:
        break;
    }
    const UnfinishedSpan& unfinished = trace.unfinished[*span.id];
    return unfinished.workload ? Selected::ofWorkload(trace, *unfinished.workload)
                               : selectionOfSpan(trace, {SpanSort::Inference, unfinished.inference});
}

SpanRef spanOfSelection(const Trace& trace, const Selected& selected)
{
    if (selected.execution)
        return {SpanSort::Execution, selected.execution};
    if (selected.network && selected == Selected::ofNetwork(selected.network)
        && hasLife(trace.networks[*selected.network]))
        return {SpanSort::Life, selected.network};
    return {SpanSort::Inference, selected.inference};
}

bool hasStart(const Trace& trace, SpanRef span)
{
    return span.sort == SpanSort::Life
        ? trace.networks[NetworkId(*span.id)].startOfLife.has_value()
        : span.sort != SpanSort::Inference || trace.inferences[InferenceId(*span.id)].started;
}

bool hasEnd(const Trace& trace, SpanRef span)
{
    return span.sort == SpanSort::Life     ? trace.networks[NetworkId(*span.id)].endOfLife.has_value()
        : span.sort == SpanSort::Inference ? trace.inferences[InferenceId(*span.id)].finished
                                           : span.sort != SpanSort::Unfinished;
}

bool isActivity(const Trace& trace, SpanRef span, Activity::Kind kind)
{
    return span.sort == SpanSort::Activity && trace.activities[*span.id].kind == kind;
}

bool isGpuKernel(const Trace& trace, SpanRef span)
{
    const Maybe<LayerId> layer = isActivity(trace, span, Activity::KernelRun) ? layerOfSpan(trace, span) : std::nullopt;
    return isQueued(trace.timingOf(layer));
}

bool computesOnCpu(const Trace& trace)
{
    return std::ranges::any_of(
        trace.layers, [](const Layer& layer) { return layer.role == LayerRole::Operator && !isQueued(layer.timing); });
}

bool hasEstimatedKernels(const Trace& trace, const Thread& thread)
{
    return !thread.gpuKernels.empty() && trace.activities[thread.gpuKernels.at(0)].estimated;
}

bool isEstimatedSpan(const Trace& trace, SpanRef span)
{
    if (span.sort == SpanSort::Activity && trace.activities[*span.id].estimated)
        return true;
    if (span.sort == SpanSort::Inference && trace.inferences[InferenceId(*span.id)].isEstimated())
        return true;
    if (span.sort == SpanSort::Execution)
        return trace.isPlacedInOrder(trace.executions[ExecutionId(*span.id)]);
    const Maybe<NetworkId> network = selectionOfSpan(trace, span).network;
    return network && trace.networks[*network].instantsEstimated();
}

} // namespace nnscope
