// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spantext.h"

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
    return layer != NoIndex && isQueued(trace.timingOf(layer));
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
        caveats << AsyncCaveat.toString();
    if (!trace.asynchronousBackends().isEmpty())
        caveats << queuedSpansNote(trace);
    return caveats;
}

} // namespace nnscope
