// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphworkloads.h"

#include "model/analysis/graph/foldedgraph.h"
#include "model/text/format.h"

#include <algorithm>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString typicalOrNothing(Nanos time, const LayerStatistics& figures)
{
    return figures.time.count > 0 ? formatDuration(time) : QString();
}

// Only a layer has figures that leave the warm-up out, so those of one of its several workloads are of all runs.
std::vector<WorkloadLine> headOfWorkload(const Trace& trace, const WorkloadBox& box, const LayerStatistics& figures)
{
    const Layer& layer = trace.layers[box.layer];
    const Workload& workload = trace.workloads[*box.workload];
    const bool isOnly = layer.workloads.size() == 1;

    QString title = workload.instances > 1 ? countOf(workload.instances, "workload") : u"Workload"_s;
    if (layer.foldsInto)
        title = layer.label;
    else if (layer.timing == Timing::Queueing || (!isOnly && isQueued(layer.timing)))
        title += u", queueing"_s;
    else if (layer.timing == Timing::GpuKernels)
        title += u", in kernels"_s;

    QStringList facts{printable(workload.backend)};
    if (workload.instances > 1)
        facts << u"one per inference"_s;
    else if (workload.guid)
        facts << u"GUID %1"_s.arg(*workload.guid);
    facts.removeAll(QString());

    if (isOnly) {
        return {{title, typicalOrNothing(figures.time.typical, figures)},
                {facts.join(u" · "), layer.foldsInto ? u"constant"_s : QString()}};
    }
    return {{title, workload.tally.count > 0 ? formatDuration(workload.tally.total / workload.tally.count) : QString()},
            {facts.join(u" · "), workload.tally.count > 0 ? u"mean, with warm-up"_s : QString()}};
}

void addKernelLines(const Layer& layer, const LayerStatistics& figures, std::vector<WorkloadLine>& lines)
{
    constexpr std::size_t MostKernels = 10;
    const std::vector<Kernel>& kernels = layer.details.kernels;
    std::vector<Nanos> times = figures.kernels;
    times.resize(kernels.size());
    const auto add = [&](const QString& text, Nanos time, bool isPreparation) {
        lines.push_back(
            {text, time == 0 && isPreparation ? u"first inference only"_s : typicalOrNothing(time, figures),
             std::min(1.0, static_cast<double>(time) / static_cast<double>(std::max<Nanos>(1, figures.time.typical)))});
    };

    // They stay in the order in which they run, unless some must be left out.
    std::vector<std::size_t> order(kernels.size());
    std::iota(order.begin(), order.end(), 0);
    const std::size_t listed = kernels.size() > MostKernels ? MostKernels - 1 : kernels.size();
    if (listed < kernels.size())
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t kernel) { return times[kernel]; });
    Nanos rest = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const std::size_t kernel = order[rank];
        if (rank < listed)
            add(printable(kernels[kernel].name), times[kernel], kernels[kernel].isPreparation);
        else
            rest += times[kernel];
    }
    if (listed < kernels.size())
        add(countOf(static_cast<std::int64_t>(kernels.size() - listed), "other kernel"), rest, false);
}

} // namespace

std::vector<WorkloadBox> workloadBoxesOf(const Trace& trace, const std::vector<LayerId>& layers)
{
    std::vector<WorkloadBox> boxes;
    for (const LayerId layer : layers) {
        for (const WorkloadId workload : trace.layers[layer].workloads) {
            if (boxes.size() == MostWorkloadsInNode)
                break;
            boxes.push_back({layer, workload, {}});
        }
    }
    const Layer& own = trace.layers[layers.front()];
    if (own.workloads.size() > 1 && !own.details.kernels.empty())
        boxes.push_back({layers.front(), std::nullopt, {}});
    return boxes;
}

std::vector<WorkloadLine> workloadLines(const Trace& trace, const WorkloadBox& box, const LayerStatistics& figures)
{
    const Layer& layer = trace.layers[box.layer];
    std::vector<WorkloadLine> lines = box.workload
        ? headOfWorkload(trace, box, figures)
        : std::vector<WorkloadLine>{{u"Kernels"_s, typicalOrNothing(figures.kernelTime, figures)},
                                    {u"Of all the layer's workloads"_s, {}}};
    if (box.workload && layer.workloads.size() > 1)
        return lines;

    addKernelLines(layer, figures, lines);
    if (layer.timing == Timing::GpuKernels)
        lines.push_back({u"Not counted: queueing"_s, typicalOrNothing(figures.wallClock, figures)});
    else if (layer.timing == Timing::WithoutGpuWait)
        lines.push_back({u"Not counted: GPU wait"_s, typicalOrNothing(figures.gpuWait, figures)});
    return lines;
}

} // namespace nnscope
