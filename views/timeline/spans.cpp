// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spans.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool isQueueingSpan(const Trace& trace, SpanRef span)
{
    if (span.sort != SpanSort::Execution)
        return false;
    // Where kernel times are known they rank the layer, but the span itself still only queues them.
    const Index layer = layerOfSpan(trace, span);
    return layer != NoIndex
        && (trace.timingOf(layer) == Timing::Queueing || trace.timingOf(layer) == Timing::GpuKernels);
}

bool isInstantSpan(const Trace& trace, SpanRef span)
{
    return span.sort == SpanSort::Activity && trace.activities[span.id].duration == 0;
}

QString inferenceStanding(const Statistics& statistics, const Inference& inference)
{
    if (inference.network == NoIndex)
        return {};
    return statistics.isIncomplete(inference) ? u"incomplete"_s
        : statistics.isWarmUp(inference)      ? u"warm-up"_s
        : statistics.isOutlier(inference)     ? u"outlier"_s
                                              : QString();
}

} // namespace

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

QString spanName(const Trace& trace, SpanRef span)
{
    switch (span.sort) {
    case SpanSort::Execution:
        return trace.workloadName(trace.executions[span.id].workload);
    case SpanSort::Inference:
        if (span && trace.inferences[span.id].network != NoIndex)
            return u"Inference "_s + formatCount(std::int64_t(trace.inferences[span.id].number) + 1);
        return u"Inference"_s;
    case SpanSort::Activity:
        return printable(trace.names[trace.activities[span.id].name]);
    case SpanSort::Unfinished:
        break;
    }
    const UnfinishedSpan& unfinished = trace.unfinished[span.id];
    return unfinished.workload != NoIndex ? trace.workloadName(unfinished.workload)
                                          : spanName(trace, {SpanSort::Inference, unfinished.inference});
}

QString spanFigure(const Statistics& statistics, SpanRef span)
{
    const Trace& trace = *statistics.trace;
    if (span.sort == SpanSort::Unfinished)
        return u"unfinished"_s;
    QString figure = formatDuration(timeOf(trace, span).length());
    if (isQueueingSpan(trace, span))
        return figure + u" to queue"_s;
    if (span.sort == SpanSort::Activity && trace.activities[span.id].kind == Activity::GpuWait)
        return figure + u" waiting for the GPU"_s;
    if (span.sort == SpanSort::Inference) {
        const Inference& inference = trace.inferences[span.id];
        if (!inference.finished)
            return u"unfinished"_s;
        if (inference.isEstimated())
            figure = u"≈ "_s + figure + u" estimated"_s;
        if (const QString standing = inferenceStanding(statistics, inference); !standing.isEmpty())
            figure += u", "_s + standing;
    }
    return figure;
}

QString describeSpan(const Statistics& statistics, SpanRef span)
{
    const Trace& trace = *statistics.trace;
    const TimeRange time = timeOf(trace, span);
    const Selected owners = selectionOfSpan(trace, span);
    const bool isAsync = span.sort == SpanSort::Inference && trace.inferences[span.id].isEstimated();

    QStringList lines{spanName(trace, span)};
    lines << u"Start: "_s + formatInstant(time.begin - trace.extent.begin)
            + (isEstimatedSpan(trace, span) && !isAsync ? u" (estimated)"_s : QString());
    if (!isInstantSpan(trace, span))
        lines << u"Duration: "_s + spanFigure(statistics, span);

    QStringList context;
    if (trace.networks.size() > 1 && owners.network != NoIndex)
        context << trace.networks[owners.network].displayName;
    if (owners.execution != NoIndex && owners.inference != NoIndex)
        context << spanName(trace, {SpanSort::Inference, owners.inference});
    if (owners.workload != NoIndex && !trace.workloads[owners.workload].backend.isEmpty())
        context << printable(trace.workloads[owners.workload].backend);
    if (!context.isEmpty())
        lines << context.join(u" · "_s);

    if (isAsync)
        lines << u"It ran asynchronously, so this is the extent of its executions."_s;
    if (isQueueingSpan(trace, span))
        lines << u"This is the time to queue the work, not the time on the GPU."_s;
    if (span.sort == SpanSort::Unfinished)
        lines << u"It has no end, and is drawn up to its last sign of life. No figure counts it."_s;
    return lines.join(u'\n');
}

QStringList spanCaveats(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    QStringList caveats;
    if (std::ranges::any_of(trace.networks, &Network::instantsEstimated))
        caveats << u"Positions are estimated: the input has only durations, so spans are placed in order."_s;
    if (std::ranges::any_of(statistics.networks, &NetworkStatistics::estimated))
        caveats << u"Async inferences are estimated from the extent of their executions."_s;
    if (std::ranges::any_of(trace.layers, [](const Layer& layer) { return layer.backend == u"GpuAcc"; }))
        caveats << u"GpuAcc spans are the time to queue the work, not the time on the GPU."_s;
    return caveats;
}

QString whyNoSpans(const Trace& trace)
{
    for (const Problem& problem : trace.problems) {
        if (problem.kind.contains(u"timeline"))
            return problem.message;
    }
    return u"No inference or execution has been recorded yet."_s;
}

std::size_t firstSpanFrom(const Trace& trace, const Lane& lane, SpanSort sort, Nanos time)
{
    std::size_t low = 0;
    for (std::size_t high = lane.ids.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (timeOf(trace, {sort, lane.ids[middle]}).begin < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

std::optional<std::size_t> positionInLane(const Trace& trace, const Lane& lane, SpanRef span)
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
                if (orderOf(id) > orderOf(span.id) && (!best || orderOf(id) < orderOf(best.id)))
                    best.id = id;
            }
        }
    }
    return best;
}

} // namespace nnscope
