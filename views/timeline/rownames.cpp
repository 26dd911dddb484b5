// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/rownames.h"

#include "model/report/figuretext.h"
#include "model/report/layerrows.h"
#include "model/text/format.h"
#include "views/timeline/countertext.h"
#include "views/timeline/spantext.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Steps repeat with each inference, so the first few tell what a track holds.
QStringList stepNamesOf(const Trace& trace, const Track& track)
{
    constexpr std::size_t Sampled = 64;
    QStringList names;
    for (std::size_t position = 0, count = std::min(track.size(), Sampled); position < count; ++position) {
        const Activity& activity = trace.activities[track.at(position)];
        const QString name = activity.kind == Activity::Vendor ? u"Other events"_s
            : activity.kind == Activity::NetworkLoad           ? u"Load"_s
                                                               : trace.names[activity.name];
        if (!names.contains(name))
            names << name;
    }
    return names;
}

QString stepRowName(const Trace& trace, const Row& row, const Track& track)
{
    const QStringList names = stepNamesOf(trace, track);
    if (names.size() == 1)
        return names.first();
    if (row.level == 0 || names.isEmpty())
        return row.kind == RowKind::ActivitiesAbove ? u"Outer steps"_s : u"Workloads' steps"_s;
    constexpr qsizetype Legible = 28;
    if (const QString all = names.join(u", "); all.size() <= Legible)
        return all;
    const bool isSetUp = !trace.inferences.empty()
        && trace.activities[track.at(track.size() - 1)].start < trace.inferences[0].span().begin;
    return isSetUp ? u"Steps of the set-up"_s : u"Inner steps"_s;
}

QString executionRowName(const Trace& trace, const Thread& thread)
{
    if (thread.gpuKernels.empty() && thread.gpuWaits.empty())
        return u"Layers"_s;
    return computesOnCpu(trace) ? u"Work and queueing"_s : u"Queueing on CPU"_s;
}

QString workloadRowName(const Trace& trace, WorkloadId id)
{
    const Workload& workload = trace.workloads[id];
    if (!workload.layer || hostOf(trace, workload.layer) != workload.layer)
        return workloadLabel(trace, id);
    const QString what = workload.instances > 1 ? countOf(workload.instances, "copy", "copies")
        : workload.guid                         ? u"Workload "_s + QString::number(*workload.guid)
                                                : u"Workload"_s;
    return workload.backend.isEmpty() ? what : what + u" · "_s + printable(workload.backend);
}

QString ownRowName(const TimelineRows& rows, const Row& row)
{
    const Trace& trace = rows.trace();
    switch (row.kind) {
    case RowKind::Thread:
        return trace.threads[*row.subject].displayName;
    case RowKind::Inferences:
        return u"Inferences"_s;
    case RowKind::ActivitiesAbove:
    case RowKind::ActivitiesBelow:
        return stepRowName(trace, row, *rows.tracksOf(row).front());
    case RowKind::Executions:
        return executionRowName(trace, trace.threads[*row.subject]);
    case RowKind::CpuKernels:
    case RowKind::LayerKernels:
        return u"Kernels"_s;
    case RowKind::Stages:
        return u"Stages"_s;
    case RowKind::Blocks:
        return u"Blocks"_s;
    case RowKind::Steps:
        return u"Runtime's steps"_s;
    case RowKind::Device:
        return trace.device.empty() ? u"Inference rate"_s : u"Device"_s;
    case RowKind::Gpu:
        return trace.threads.size() > 1 ? u"GPU, queued by "_s + trace.threads[*row.subject].displayName : u"GPU"_s;
    case RowKind::GpuKernels:
        return hasEstimatedKernels(trace, trace.threads[*row.subject]) ? u"Kernels (estimated)"_s : u"Kernels"_s;
    case RowKind::Unfinished:
        return u"Unfinished"_s;
    case RowKind::Network:
        return trace.networks[NetworkId(*row.subject)].label;
    case RowKind::Lives:
        return !row.subject && trace.networks.size() > 1 ? u"Networks' lives"_s : u"Network's life"_s;
    case RowKind::Layer:
        return trace.layers[LayerId(*row.subject)].label;
    case RowKind::Workload:
        return workloadRowName(trace, WorkloadId(*row.subject));
    case RowKind::UnknownLayers:
        return u"Workloads without a layer"_s;
    case RowKind::CounterGroup: {
        const QString& category = rows.counterOf(row).category;
        return row.level != RuntimeCounters ? category
            : category.isEmpty()            ? u"Counters"_s
                                            : u"Counters: "_s + printable(category);
    }
    case RowKind::Counter:
        return counterName(rows.counterOf(row));
    case RowKind::Gaps:
        return u"Missing data"_s;
    case RowKind::Notes:
        return u"Notes"_s;
    case RowKind::Caveat:
        break;
    }
    return row.text;
}

} // namespace

QString rowName(const TimelineRows& rows, const Row& row)
{
    const Trace& trace = rows.trace();
    const QString name = ownRowName(rows, row);
    const Maybe<LayerId> layer = rows.layerOf(row);
    if (!row.isApart || row.isHeading())
        return name;
    if (layer && row.kind != RowKind::Layer)
        return name + u" · "_s + trace.layers[*layer].label;
    if (layer && trace.networks.size() > 1)
        return name + u" · "_s + networkTag(trace.layers[*layer].network);
    if (row.isOfThread() && trace.threads.size() > 1)
        return trace.threads[*row.subject].displayName + u" · "_s + name;
    return name;
}

QString describeRow(const Statistics& statistics, const TimelineRows& rows, const Row& row)
{
    const Trace& trace = rows.trace();
    QStringList lines{rowName(rows, row)};
    if (row.isOfThread())
        lines << trace.threads[*row.subject].displayName;
    if (row.grouping() != Grouping::None)
        lines << u"A bar ends where another begins to run, so one whose layers take turns with others has several."_s;
    if (row.kind == RowKind::ActivitiesAbove || row.kind == RowKind::ActivitiesBelow)
        lines << stepNamesOf(trace, *rows.tracksOf(row).front()).join(u", ");
    if (row.kind == RowKind::GpuKernels && hasEstimatedKernels(trace, trace.threads[*row.subject]))
        lines << u"Their lengths are measured. Each is placed as early as the queue allows."_s;
    if (row.kind == RowKind::Lives)
        lines << u"From load to unload."_s;
    if (row.kind == RowKind::Layer) {
        const Layer& layer = trace.layers[LayerId(*row.subject)];
        lines << layer.displayName;
        if (trace.networks.size() > 1)
            lines << trace.networks[layer.network].label;
        if (const LayerStatistics& figures = statistics.layers[LayerId(*row.subject)]; figures.time.count > 0) {
            lines << u"%1 per inference, %2 of the layers' time"_s.arg(
                formatDuration(statistics.layers[LayerId(*row.subject)].time.typical), formatPercent(figures.share));
        }
    }
    if (row.strip != Row::NoStrip)
        lines << (row.strip == Row::Kernels
                      ? u"The thin strip is its kernels."_s
                      : u"The spans are its kernels on the GPU, and the thin strip is its queueing on the CPU."_s);
    lines.removeDuplicates();
    return lines.join(u'\n');
}

} // namespace nnscope
