// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/trace.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

Nanos enclosedIn(const Execution& execution, const AppendList<EnclosedTime>& times)
{
    std::size_t first = 0;
    for (std::size_t end = times.size(); first < end;) {
        const std::size_t middle = (first + end) / 2;
        if (times[middle].start < execution.start)
            first = middle + 1;
        else
            end = middle;
    }
    for (; first < times.size() && times[first].start == execution.start; ++first) {
        if (times[first].inference == execution.inference)
            return times[first].length;
    }
    return 0;
}

} // namespace

QString Trace::asynchronousBackends() const
{
    QStringList names;
    for (const Backend& backend : backends) {
        if (backend.isAsynchronous)
            names << printable(backend.name);
    }
    return names.join(u" and ");
}

QString Trace::workloadName(Index workload) const
{
    const Workload& which = workloads[workload];
    if (which.layer != NoIndex)
        return layers[which.layer].displayName;
    return which.guid ? u"Workload #%1"_s.arg(*which.guid) : u"Unknown workload"_s;
}

QString Trace::describe(const Note& note) const
{
    const auto instant = [this](Nanos time) { return formatInstant(time - extent.begin); };
    return note.span.length() == 0
        ? u"At %1: %2"_s.arg(instant(note.span.begin), printable(note.text))
        : u"From %1 to %2: %3"_s.arg(instant(note.span.begin), instant(note.span.end), printable(note.text));
}

Tally Trace::tallyOf(Index layer) const
{
    Tally tally;
    for (const Index workload : layers[layer].workloads)
        tally.add(workloads[workload].tally);
    return tally;
}

Nanos Trace::costOf(const Execution& execution) const
{
    const Index layer = layerOf(execution);
    switch (timingOf(layer)) {
    case Timing::GpuKernels:
        return kernelTimeOf(execution);
    case Timing::WithoutGpuWait:
        return std::max<Nanos>(0, execution.duration - entryFor(execution, layers[layer].details.gpuWaits));
    case Timing::WithoutSubgraph:
        return std::max<Nanos>(0, execution.duration - enclosedIn(execution, layers[layer].details.enclosed));
    default:
        return execution.duration;
    }
}

Nanos Trace::kernelTimeOf(const Execution& execution) const
{
    Nanos total = 0;
    if (const Index layer = layerOf(execution); layer != NoIndex) {
        for (const Kernel& kernel : layers[layer].details.kernels)
            total += entryFor(execution, kernel.durations);
    }
    return total;
}

Nanos Trace::entryFor(const Execution& execution, const AppendList<Nanos>& byInference) const
{
    if (execution.inference == NoIndex)
        return 0;
    const Inference& inference = inferences[execution.inference];
    return inference.network != NoIndex && inference.number < byInference.size() ? byInference[inference.number] : 0;
}

std::vector<Index> Trace::executionsOf(Index inference) const
{
    std::vector<Index> ids;
    const Inference& which = inferences[inference];
    for (Index id = which.firstExecution; ids.size() < which.executionCount; ++id) {
        if (executions[id].inference == inference)
            ids.push_back(id);
    }
    return ids;
}

} // namespace nnscope
