// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/trace.h"

#include "model/base/error.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

QString generalAdvice(Topic topic)
{
    switch (topic) {
    case Topic::GetGpuTimes:
        return u"Profile again with the GPU's own timers on."_s;
    case Topic::LeaveReferenceBackend:
        return u"Choose a faster backend before tuning anything else."_s;
    case Topic::AvoidFallback:
        return u"Use an operator or data type that the faster backend supports."_s;
    case Topic::AvoidCopies:
        return u"Keep neighbouring layers on one backend."_s;
    case Topic::SpeedUpLayer:
        return u"Start there: make it smaller, or try another backend."_s;
    case Topic::TellGraphsApart:
        return u"A report with the layers' details has shapes that may tell."_s;
    case Topic::GetSteadyTimes:
        return u"Profile six inferences or more."_s;
    case Topic::GetOperatorTimes:
        return u"Use the profiler of the backend's vendor to look inside."_s;
    case Topic::SpeedUpFirstInference:
        return u"Run one inference right after loading, before its latency matters."_s;
    case Topic::FoldConstants:
        return u"Store their results in the model, in place of the operators."_s;
    case Topic::SpeedUpPreparing:
        return u"Look at how the inputs and outputs are handed over."_s;
    case Topic::SpeedUpLoad:
        return u"Load it once, ahead of its first use, and keep it loaded."_s;
    default:
        return {};
    }
}

Nanos enclosedIn(const Execution& execution, const AppendList<EnclosedTime>& times)
{
    std::size_t first =
        firstPositionAfter(times.size(), [&](std::size_t at) { return times[at].start < execution.start; });
    for (; first < times.size() && times[first].start == execution.start; ++first) {
        if (times[first].inference == execution.inference)
            return times[first].length;
    }
    return 0;
}

} // namespace

bool Trace::anyOnlyQueued(const std::vector<LayerId>& some) const
{
    return std::ranges::any_of(some, [this](LayerId layer) { return timingOf(layer) == Timing::Queueing; });
}

const Delegation* Trace::delegationOf(Maybe<NetworkId> network) const
{
    const auto found = std::ranges::find(run.delegations, network, &Delegation::network);
    return found == run.delegations.end() ? nullptr : &*found;
}

QString Trace::asynchronousBackends() const
{
    QStringList names;
    for (const Backend& backend : backends) {
        if (backend.isAsynchronous)
            names << printable(backend.name);
    }
    return names.join(u" and ");
}

bool Trace::isPlacedInOrder(const Execution& execution) const
{
    if (const Maybe<LayerId> layer = layerOf(execution))
        return layers[*layer].isPlacedInOrder || networks[layers[*layer].network].instantsEstimated();
    const Maybe<NetworkId> network = execution.inference ? inferences[*execution.inference].network : std::nullopt;
    return network && networks[*network].instantsEstimated();
}

QString Trace::workloadName(WorkloadId workload) const
{
    const Workload& which = workloads[workload];
    if (which.layer)
        return layers[*which.layer].displayName;
    return which.guid ? u"Workload #%1"_s.arg(*which.guid) : u"Unknown workload"_s;
}

QString Trace::describe(const Note& note) const
{
    const auto instant = [this](Nanos time) { return formatInstant(time - extent.begin); };
    return note.span.length() == 0
        ? u"At %1: %2"_s.arg(instant(note.span.begin), printable(note.text))
        : u"From %1 to %2: %3"_s.arg(instant(note.span.begin), instant(note.span.end), printable(note.text));
}

Tally Trace::tallyOf(LayerId layer) const
{
    Tally tally;
    for (const WorkloadId workload : layers[layer].workloads)
        tally.add(workloads[workload].tally);
    return tally;
}

Nanos Trace::costOf(const Execution& execution) const
{
    const Maybe<LayerId> layer = layerOf(execution);
    switch (timingOf(layer)) {
    case Timing::GpuKernels:
        return kernelTimeOf(execution);
    case Timing::WithoutGpuWait:
        return std::max<Nanos>(0, execution.duration - entryFor(execution, layers[*layer].details.gpuWaits));
    case Timing::WithoutSubgraph:
        return std::max<Nanos>(0, execution.duration - enclosedIn(execution, layers[*layer].details.enclosed));
    default:
        return execution.duration;
    }
}

Nanos Trace::kernelTimeOf(const Execution& execution) const
{
    Nanos total = 0;
    if (const Maybe<LayerId> layer = layerOf(execution)) {
        for (const Kernel& kernel : layers[*layer].details.kernels)
            total += entryFor(execution, kernel.durations);
    }
    return total;
}

Nanos Trace::entryFor(const Execution& execution, const AppendList<Nanos>& byInference) const
{
    if (!execution.inference)
        return 0;
    const Inference& inference = inferences[*execution.inference];
    return inference.network && inference.number < byInference.size() ? byInference[inference.number] : 0;
}

std::vector<ExecutionId> Trace::executionsOf(InferenceId inference) const
{
    std::vector<ExecutionId> ids;
    const Inference& which = inferences[inference];
    for (ExecutionId id = which.firstExecution.valueOr({}); ids.size() < which.executionCount; ++id) {
        if (executions[id].inference == inference)
            ids.push_back(id);
    }
    return ids;
}

bool Trace::has(Content content) const
{
    switch (content) {
    case Content::Layers:
        return !layers.empty();
    case Content::LayerTimes:
        return std::ranges::any_of(workloads, [](const Workload& each) { return each.layer && each.tally.count > 0; });
    case Content::Executions:
        return !executions.empty();
    case Content::Inferences:
        return !inferences.empty();
    case Content::Timeline:
        return !executions.empty() || !activities.empty() || !unfinished.empty()
            || std::ranges::any_of(threads, [](const Thread& thread) { return !thread.inferences.empty(); });
    case Content::Tracks:
        return !device.empty()
            || std::ranges::any_of(counters, [](const Counter& each) { return !each.samples.empty(); });
    case Content::Details:
        return run.hasDetails;
    case Content::Model:
        return std::ranges::any_of(networks, [](const Network& network) { return network.model != nullptr; });
    }
    return false;
}

QString Trace::whyNo(Content content) const
{
    if (has(content))
        return {};
    if (content == Content::Tracks)
        return u"There are no samples of the device or of counters, which only a live recording has."_s;
    if (content == Content::Details)
        return u"The input does not say what its layers do."_s;
    if (content == Content::Model)
        return u"That takes the model. Open its file together with the profile."_s;
    if (onlyDescribes()) {
        return u"This is a %1, which has no times. For those, run the network with profiling on, and open both files "
               u"together. %2"_s.arg(run.inputs.value(0), advice(Topic::GetProfile))
                   .trimmed();
    }
    if (const Problem* cause = findProblem(problems, Severity::Empty))
        return cause->message;
    const bool isAboutLayers = content == Content::Layers || content == Content::LayerTimes;
    if (!isAboutLayers && has(Content::Layers) && std::ranges::any_of(networks, &Network::hasOnlyTotals))
        return (u"These figures are only totals, so there are no single inferences and no timeline. "_s
                + advice(Topic::GetTimeline))
            .trimmed();
    if (isAboutLayers && has(Content::Executions))
        return u"The input does not say which layers its executions belong to. They are on the timeline."_s;
    const auto isTimed = [](const Network& network) { return network.tally.count > 0; };
    if ((has(Content::Inferences) || std::ranges::any_of(networks, isTimed)) && !has(Content::Layers))
        return (u"The input has the times of whole inferences, but no layers and no timeline. "_s
                + advice(Topic::GetLayers))
            .trimmed();
    if (has(Content::Layers))
        return (u"The input has a graph, but no times so far. "_s + advice(Topic::GetTimeline)).trimmed();
    return u"No inference or execution has been recorded yet."_s;
}

void Trace::require(Content content) const
{
    if (!has(content))
        throw Error(whyNo(content));
}

QString Trace::advice(Topic topic, Maybe<LayerId> layer) const
{
    const QString own = run.runtime.advise ? run.runtime.advise(topic, *this, layer).text : QString();
    return own.isEmpty() ? generalAdvice(topic) : own;
}

QStringList Trace::trialOf(Topic topic, Maybe<LayerId> layer) const
{
    return run.runtime.advise ? run.runtime.advise(topic, *this, layer).trial : QStringList();
}

} // namespace nnscope
