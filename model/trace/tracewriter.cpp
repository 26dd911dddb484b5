// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/tracewriter.h"

#include "model/text/format.h"
#include "model/trace/displaynames.h"

using namespace Qt::StringLiterals;

namespace nnscope {

TraceWriter::TraceWriter(const Trace& finished)
    : m_trace(finished)
    , m_index(finished)
    , m_heldInference(finished.threads.size())
    , m_hasExtent(finished.extent != TimeRange())
{
    m_trace.inferences.freeze();
}

NetworkId TraceWriter::addNetwork(std::optional<std::uint64_t> guid)
{
    const auto index = NetworkId(limits::check(m_trace.networks.size(), limits::Networks, "networks"));
    m_trace.networks.push_back({.guid = guid});
    return index;
}

LayerId TraceWriter::addLayer(NetworkId network, std::optional<std::uint64_t> guid, const QString& name)
{
    const auto index = LayerId(limits::check(m_trace.layers.size(), limits::Layers, "layers"));
    m_trace.layers.push_back(
        {.guid = guid, .network = network, .name = name, .fullName = name, .parts = {{name, name}}});
    m_trace.networks[network].layers.push_back(index);
    return index;
}

void TraceWriter::connectLayers(LayerId producer, LayerId consumer)
{
    limits::check(m_connectionCount, limits::Connections, "connections");
    // Most layers have a few, and looking through those is cheaper than a set.
    constexpr std::size_t Few = 8;
    std::vector<LayerId>& outputs = m_trace.layers[producer].outputs;
    if (std::ranges::count(std::span(outputs).first(std::min(outputs.size(), Few)), consumer) > 0
        || (outputs.size() >= Few && !m_furtherConnections.insert(std::uint64_t(producer) << 32 | consumer).second))
        return;
    ++m_connectionCount;
    outputs.push_back(consumer);
    m_trace.layers[consumer].inputs.push_back(producer);
    ++m_trace.networks[m_trace.layers[consumer].network].connections;
}

WorkloadId TraceWriter::addWorkload(Maybe<LayerId> layer, std::optional<std::uint64_t> guid, const QString& backend)
{
    const auto index = WorkloadId(limits::check(m_trace.workloads.size(), limits::Workloads, "workloads"));
    m_trace.workloads.push_back({.guid = guid, .backend = backend});
    moveWorkload(index, layer);
    return index;
}

void TraceWriter::moveWorkload(WorkloadId workload, Maybe<LayerId> layer)
{
    const Maybe<LayerId> before = std::exchange(m_trace.workloads[workload].layer, layer);
    if (before) {
        std::vector<WorkloadId>& siblings = m_trace.layers[*before].workloads;
        siblings.erase(std::find(siblings.rbegin(), siblings.rend(), workload).base() - 1);
    }
    if (layer)
        m_trace.layers[*layer].workloads.push_back(workload);
}

Index TraceWriter::findOrAddThread(std::uint64_t id)
{
    if (const auto known = m_threads.find(id); known != m_threads.end())
        return known->second;
    const Index index = addUnnamedThread(u"Thread %1"_s.arg(id));
    m_trace.threads[index].id = id;
    m_threads.emplace(id, index);
    return index;
}

Index TraceWriter::addUnnamedThread(const QString& displayName)
{
    const Index index = limits::check(m_trace.threads.size(), limits::Threads, "threads");
    m_heldInference.push_back(std::nullopt);
    m_trace.threads.push_back({.displayName = displayName});
    return index;
}

Index TraceWriter::name(const QString& text)
{
    if (const auto known = m_names.constFind(text); known != m_names.cend())
        return *known;
    limits::check(m_trace.names.size(), limits::Labels, "names of events");
    m_trace.names.push_back(printable(text));
    return *m_names.insert(text, static_cast<Index>(m_trace.names.size() - 1));
}

InferenceId TraceWriter::addInference(std::uint64_t guid)
{
    const auto index = InferenceId(limits::check(m_trace.inferences.size(), limits::Spans, "inferences"));
    m_trace.inferenceGuids.add(index, guid);
    m_trace.inferences.append();
    return index;
}

void TraceWriter::assignInference(InferenceId inference, NetworkId network)
{
    Inference& which = m_trace.inferences.edit(inference);
    if (which.network)
        return;
    Network& owner = m_trace.networks[network];
    owner.inferences.append(inference);
    which.network = network;
    which.number = static_cast<Index>(owner.inferences.size() - 1);
    if (!which.finished)
        return;
    owner.tally.add(which.own.length());
    if (m_heldInference[which.thread] != inference)
        placeOn(owner.inferenceTrack, inference, which.span(), m_trace.purpose);
}

void TraceWriter::startInference(InferenceId inference, Nanos time, Index thread)
{
    if (m_trace.inferences[inference].started || !admit({time, time}))
        return;
    placeInference(std::exchange(m_heldInference[thread], std::nullopt));
    Inference& which = m_trace.inferences.edit(inference);
    which.own = {time, time};
    which.thread = static_cast<std::uint16_t>(thread);
    which.started = true;
}

void TraceWriter::finishInference(InferenceId inference, Nanos time)
{
    Inference& which = m_trace.inferences.edit(inference);
    if (!which.started || which.finished || !admit({which.own.begin, time}))
        return;
    which.own.end = time;
    which.finished = true;
    if (which.network)
        m_trace.networks[*which.network].tally.add(which.own.length());
    // Without executions it may be async, and how far it reaches is known only once its thread goes on to the next.
    placeInference(which.executionCount > 0 ? inference : std::exchange(m_heldInference[which.thread], inference));
}

void TraceWriter::addInferenceOfLength(NetworkId network, Nanos length)
{
    if (!admitTotals({1, length, length, length}))
        return;
    const InferenceId id = addInference(0);
    assignInference(id, network);
    m_trace.inferences.edit(id).own = {0, length};
    m_trace.inferences.edit(id).finished = true;
    m_trace.networks[network].tally.add(length);
    m_trace.networks[network].completeness = Completeness::Partial;
}

void TraceWriter::setInferenceTotals(NetworkId network, const Tally& totals)
{
    if (!m_trace.networks[network].hasOnlyTotals())
        m_trace.networks[network].times = Times::Totals;
    if (admitTotals(totals))
        m_trace.networks[network].tally = totals;
}

void TraceWriter::setWorkloadTotals(WorkloadId workload, const Tally& totals)
{
    if (admitTotals(totals))
        m_trace.workloads[workload].tally = totals;
    if (Network& network = m_trace.networks[m_trace.layers[*m_trace.workloads[workload].layer].network];
        !network.hasOnlyTotals())
        network.times = Times::Totals;
}

bool TraceWriter::admitTotals(const Tally& totals)
{
    const bool possible = std::cmp_less_equal(totals.count, limits::Spans) && totals.count >= 0 && totals.total >= 0
        && totals.min >= 0 && totals.max <= limits::Duration && totals.total < limits::TotalDuration - m_totalDuration;
    m_impossibleSpans += possible ? 0 : 1;
    m_totalDuration += possible ? totals.total : 0;
    return possible;
}

[[gnu::flatten]] void TraceWriter::addExecutions(std::span<const TimedWorkload> runs, Index thread,
                                                 Maybe<InferenceId> inference)
{
    // One test for all, and a stricter one than admit()'s: no length or start has a bit above its limit.
    constexpr std::uint64_t FromLowestStart = limits::Instant / 2;
    std::uint64_t lengthBits = 0;
    std::uint64_t startBits = 0;
    std::uint64_t busy = 0;
    TimeRange extent{runs.front().start, runs.front().end};
    for (const TimedWorkload& run : runs) {
        const std::uint64_t length = std::uint64_t(run.end) - std::uint64_t(run.start);
        lengthBits |= length;
        startBits |= std::uint64_t(run.start) + FromLowestStart;
        busy += length;
        extent = extent.united({run.start, run.end});
    }
    const std::size_t first = m_trace.executions.size();
    if (lengthBits > limits::Duration || startBits >= limits::Instant || first + runs.size() > limits::Spans
        || m_totalDuration + Nanos(busy) >= limits::TotalDuration) [[unlikely]] {
        for (const TimedWorkload& run : runs)
            addExecutionGuid(addExecution({run.start, run.end}, thread, run.workload, inference), run.guid);
        return;
    }

    m_index.keepUp(m_trace);
    m_totalDuration += Nanos(busy);
    m_trace.extent = std::exchange(m_hasExtent, true) ? m_trace.extent.united(extent) : extent;
    for (const TimedWorkload& run : runs)
        m_trace.executions.emplace(run.start, run.end - run.start, thread, run.workload, inference);
    creditInference(*inference, ExecutionId(first), Index(runs.size()), extent, Nanos(busy));
    for (std::size_t place = 0; m_trace.purpose == Purpose::Everything && place < runs.size(); ++place)
        m_trace.executionGuids.add(Index(first + place), runs[place].guid);
}

Maybe<ExecutionId> TraceWriter::addNestedExecution(TimeRange span, Index thread, WorkloadId workload,
                                                   Maybe<InferenceId> inference)
{
    const Maybe<ExecutionId> id = addExecution(span, thread, workload, inference);
    if (id && inference) {
        Inference& owner = m_trace.inferences.edit(*inference);
        owner.busy -= span.length();
        ++owner.nestedCount;
    }
    return id;
}

void TraceWriter::addActivity(TimeRange span, Activity::Kind kind, Index name, const ActivityPlace& place)
{
    const Index id = limits::check(m_trace.activities.size(), limits::Spans, "events");
    if (!admit(span))
        return;
    m_trace.activities.append({span.begin, span.length(), kind, place.estimated, name, place.execution});
    Thread& thread = m_trace.threads[place.thread];
    if (place.side == CpuKernels || place.side == GpuKernels) {
        placeOn(place.side == CpuKernels ? thread.cpuKernels : thread.gpuKernels, id, span);
    } else {
        std::vector<Track>& tracks = place.side == AboveExecutions ? thread.activitiesAbove : thread.activitiesBelow;
        tracks.resize(std::max(tracks.size(), place.depth + 1));
        placeOn(tracks[place.depth], id, span);
    }
    if (!place.execution)
        return;
    Workload& workload = m_trace.workloads[m_trace.executions[*place.execution].workload];
    if (kind == Activity::KernelRun) {
        workload.kernels.add(id, span);
    } else if (kind == Activity::GpuWait) {
        workload.gpuWaits.add(id, span);
        thread.gpuWaits.add(id, span);
    }
}

void TraceWriter::addSample(Index counter, Nanos time, std::uint32_t value)
{
    Counter& series = m_trace.counters[counter];
    if (!series.samples.empty() && time < series.samples.back().time) {
        time = series.samples.back().time;
        ++m_lateSamples;
    }
    if (admit({time, time}))
        series.append(time, value);
}

void TraceWriter::settle()
{
    for (Maybe<InferenceId>& held : m_heldInference)
        placeInference(std::exchange(held, std::nullopt));
}

void TraceWriter::finishStructure(Trace& trace)
{
    for (Layer& layer : trace.layers) {
        const bool folds = layer.role == LayerRole::Constant && layer.inputs.empty() && layer.outputs.size() == 1;
        layer.foldsInto = folds ? layer.outputs.front() : Maybe<LayerId>();
    }
    giveDisplayNames(trace);
}

std::shared_ptr<Trace> TraceWriter::snapshot(const std::function<void(Trace&)>& describe)
{
    m_index.catchUp(m_trace);
    m_trace.inferences.freeze();
    auto copy = std::make_shared<Trace>(m_trace);
    m_index.fill(*copy);
    for (Layer& layer : copy->layers) {
        for (const WorkloadId workload : layer.workloads) {
            if (layer.backend.isEmpty())
                layer.backend = copy->workloads[workload].backend;
        }
    }
    if (describe)
        describe(*copy);
    finishStructure(*copy);
    addOwnProblems(*copy);
    return copy;
}

void TraceWriter::placeInference(Maybe<InferenceId> inference)
{
    if (!inference)
        return;
    const Inference& which = m_trace.inferences[*inference];
    placeOn(m_trace.threads[which.thread].inferences, *inference, which.span(), m_trace.purpose);
    if (which.network)
        placeOn(m_trace.networks[*which.network].inferenceTrack, *inference, which.span(), m_trace.purpose);
}

void TraceWriter::placeOn(Track& track, Index id, TimeRange span, Purpose purpose)
{
    if (!track.add(id, span, purpose)) [[unlikely]]
        ++m_undrawnSpans;
}

void TraceWriter::addOwnProblems(Trace& trace) const
{
    addProblem(trace.problems, {problem::ImpossibleTimes, m_impossibleSpans});
    addProblem(trace.problems,
               {problem::TooManyOverlaps, m_undrawnSpans + m_index.undrawn(), {QString::number(Track::MaxLanes)}});
    addProblem(trace.problems, {problem::SamplesOutOfOrder, m_lateSamples});
}

} // namespace nnscope
