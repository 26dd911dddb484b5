// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spantext.h"

#include "model/report/figuretext.h"
#include "model/text/format.h"
#include "views/charts/plotstyle.h"
#include "views/timeline/groupruns.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool isQueueingSpan(const Trace& trace, SpanRef span)
{
    if (span.sort != SpanSort::Execution || span.isRun())
        return false;
    // Where kernel times are known they rank the layer, but the span itself still only queues them.
    const Maybe<LayerId> layer = layerOfSpan(trace, span);
    return isQueued(trace.timingOf(layer));
}

bool isInstantSpan(const Trace& trace, SpanRef span)
{
    return (span.sort == SpanSort::Activity || span.sort == SpanSort::Note) && timeOf(trace, span).length() == 0;
}

Nanos gpuWaitIn(const Trace& trace, SpanRef span)
{
    const Maybe<LayerId> layer = span.sort == SpanSort::Execution ? layerOfSpan(trace, span) : std::nullopt;
    return !layer ? 0 : trace.entryFor(trace.executions[ExecutionId(*span.id)], trace.layers[*layer].details.gpuWaits);
}

QString inferenceStanding(const Statistics& statistics, const Inference& inference)
{
    if (!inference.network)
        return {};
    return statistics.isIncomplete(inference) ? u"incomplete"_s
        : statistics.isWarmUp(inference)      ? u"warm-up"_s
        : statistics.isOutlier(inference)     ? u"outlier"_s
                                              : QString();
}

/// Its first lines.
QStringList nameRun(const Statistics& statistics, SpanRef run)
{
    const Trace& trace = *statistics.trace;
    const LayerGroup* group = groupOfRun(statistics, run);
    const auto labelOf = [&](Maybe<Index> id) { return trace.layers[*layerOfSpan(trace, {run.sort, id})].label; };
    const QString first = labelOf(run.id);
    const QString last = labelOf(run.last.valueOr(*run.id));
    return {group ? group->name : QString(),
            first == last ? u"Here: "_s + first : u"Here: %1 to %2"_s.arg(first, last)};
}

/// A run may be only a part of its group.
QString describeGroupTime(const Statistics& statistics, SpanRef run)
{
    const LayerGroup* group = groupOfRun(statistics, run);
    if (!group)
        return {};
    const NetworkId network = statistics.trace->layers[group->layers.front()].network;
    const std::optional<Nanos> time =
        statistics.groupTime(network, static_cast<Index>(group - statistics.groupsOf(network).groups.data()));
    return time ? u"All its layers take %1 per inference."_s.arg(formatDuration(*time)) : QString();
}

} // namespace

QString networkTag(NetworkId network)
{
    return u"net "_s + QString::number(network + 1);
}

QString describePlace(const Trace& trace, TimeRange span)
{
    const Nanos resolution = span.length() == 0 ? 1000 : roundStep(static_cast<double>(span.length()) / 1000);
    const auto instant = [&](Nanos time) { return formatInstant(time - trace.extent.begin, resolution); };
    return span.length() == 0 ? u"at "_s + instant(span.begin)
                              : u"from %1 to %2"_s.arg(instant(span.begin), instant(span.end));
}

QString describeLife(const Trace& trace, NetworkId network)
{
    const Network& which = trace.networks[network];
    QStringList parts;
    if (which.startOfLife)
        parts << u"loaded at "_s + formatStart(trace, which.startOfLife->time);
    if (which.endOfLife)
        parts << u"unloaded at "_s + formatStart(trace, which.endOfLife->time);
    return u"(%1%2)"_s.arg(which.instantsEstimated() ? u"estimated: "_s : QString(), parts.join(u", "));
}

QString spanName(const Trace& trace, SpanRef span)
{
    switch (span.sort) {
    case SpanSort::Execution:
        return workloadLabel(trace, trace.executions[ExecutionId(*span.id)].workload);
    case SpanSort::Inference:
        if (span && trace.inferences[InferenceId(*span.id)].network)
            return u"Inference "_s + formatCount(std::int64_t(trace.inferences[InferenceId(*span.id)].number) + 1);
        return u"Inference"_s;
    case SpanSort::Activity:
        return printable(trace.names[trace.activities[*span.id].name]);
    case SpanSort::Life:
        return trace.networks[NetworkId(*span.id)].label;
    case SpanSort::Note:
        return (trace.notes[*span.id].isStored ? QString() : u"(not saved) "_s) + printable(trace.notes[*span.id].text);
    case SpanSort::Unfinished:
        break;
    }
    const UnfinishedSpan& unfinished = trace.unfinished[*span.id];
    return unfinished.workload ? workloadLabel(trace, *unfinished.workload)
                               : spanName(trace, {SpanSort::Inference, unfinished.inference});
}

QString spanFigure(const Statistics& statistics, SpanRef span)
{
    const Trace& trace = *statistics.trace;
    if (span.sort == SpanSort::Unfinished)
        return u"unfinished"_s;
    QString figure = formatDuration(timeOf(trace, span).length());
    if (span.sort == SpanSort::Life && !hasEnd(trace, span))
        return u"at least %1, no unload recorded"_s.arg(figure);
    if (span.sort == SpanSort::Life && !hasStart(trace, span))
        return u"at least %1, no load recorded"_s.arg(figure);
    if (span.isRun()) {
        // Only the lengths of kernels are measured, and not the time between them.
        return span.sort == SpanSort::Activity       ? (isEstimatedSpan(trace, span) ? u"≈ "_s : QString()) + figure
            : trace.asynchronousBackends().isEmpty() ? figure
                                                     : figure + u" on the CPU"_s;
    }
    if (const Nanos wait = gpuWaitIn(trace, span); wait > 0)
        return u"%1, of which %2 waiting for the GPU"_s.arg(figure, formatDuration(wait));
    if (isQueueingSpan(trace, span))
        return figure + u" to queue"_s;
    if (isActivity(trace, span, Activity::GpuWait))
        return figure + u" waiting for the GPU"_s;
    if (span.sort == SpanSort::Inference) {
        const Inference& inference = trace.inferences[InferenceId(*span.id)];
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
    const bool isAsync = span.sort == SpanSort::Inference && trace.inferences[InferenceId(*span.id)].isEstimated();

    const auto instant = [&](Nanos at) {
        return formatInstant(at - trace.extent.begin)
            + (isEstimatedSpan(trace, span) && !isAsync ? u" (estimated)"_s : QString());
    };
    QStringList lines = span.isRun() ? nameRun(statistics, span) : QStringList{spanName(trace, span)};
    if (!span.isRun() && owners.layer && trace.layers[*owners.layer].displayName != lines.first())
        lines << (span.sort == SpanSort::Activity ? u"Of "_s : QString()) + trace.layers[*owners.layer].displayName;
    lines << u"Start: "_s + (hasStart(trace, span) ? instant(time.begin) : u"not recorded"_s);
    if (!isInstantSpan(trace, span)) {
        lines << u"End: "_s + (hasEnd(trace, span) ? instant(time.end) : u"not recorded"_s);
        lines << u"Duration: "_s + spanFigure(statistics, span);
    }

    QStringList context;
    if (trace.networks.size() > 1 && owners.network && span.sort != SpanSort::Life)
        context << trace.networks[*owners.network].label;
    if (owners.execution && owners.inference)
        context << spanName(trace, {SpanSort::Inference, owners.inference});
    if (!span.isRun() && owners.workload && !trace.workloads[*owners.workload].backend.isEmpty())
        context << printable(trace.workloads[*owners.workload].backend);
    if (!context.isEmpty())
        lines << context.join(u" · "_s);

    lines << describeGroupTime(statistics, span);
    if (isAsync)
        lines << u"It ran asynchronously, so this is the extent of its executions."_s;
    if (isQueueingSpan(trace, span))
        lines << u"This is the time to queue the work, not the time on the GPU."_s;
    if (!span.isRun() && isGpuKernel(trace, span) && isEstimatedSpan(trace, span))
        lines << u"Its length is measured. Its position is estimated, as the earliest that the queue allows."_s;
    if (span.sort == SpanSort::Unfinished)
        lines << u"It has no end, and is drawn up to its last sign of life. No figure counts it."_s;
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QStringList spanCaveats(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    QStringList caveats;
    if (std::ranges::any_of(trace.networks, &Network::instantsEstimated))
        caveats << u"Positions are estimated: the input has only durations, so spans are placed in order."_s;
    if (std::ranges::any_of(trace.layers, &Layer::isPlacedInOrder))
        caveats << u"The steps inside a delegate's call have measured lengths and estimated positions."_s;
    if (std::ranges::any_of(statistics.networks, &NetworkStatistics::estimated))
        caveats << AsyncCaveat.toString();
    if (std::ranges::any_of(trace.threads, [&](const Thread& thread) { return hasEstimatedKernels(trace, thread); }))
        caveats
            << u"%1 spans on the CPU only queue the work. Kernels on the GPU have measured lengths and estimated positions."_s
                   .arg(trace.asynchronousBackends());
    else if (!trace.asynchronousBackends().isEmpty())
        caveats << queuedSpansNote(trace);
    return caveats;
}

} // namespace nnscope
