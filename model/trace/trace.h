// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/counter.h"
#include "model/trace/guidlist.h"
#include "model/trace/layer.h"
#include "model/trace/model.h"
#include "model/trace/note.h"
#include "model/trace/pagedlist.h"
#include "model/trace/problem.h"
#include "model/trace/runtime.h"
#include "model/trace/track.h"

#include <QMap>
#include <QStringList>
#include <functional>

namespace nnscope {

/// One finished run of a workload.
struct Execution {
    Nanos start;
    Nanos duration : 48;
    std::uint64_t thread : 16;
    WorkloadId workload;
    Maybe<InferenceId> inference; ///< Absent if the input does not say.

    TimeRange span() const { return {start, start + duration}; }
};
static_assert(sizeof(Execution) == 24);

/// One run of a network.
struct Inference {
    TimeRange own; ///< As the runtime timed it. Valid as far as `started` and `finished` say.
    TimeRange work; ///< The extent of its executions, if it has any.
    Nanos busy = 0; ///< The sum of its executions, less those inside another.
    Maybe<NetworkId> network{};
    Index number = 0; ///< From 0 within its network. People are shown number + 1.
    Index executionCount = 0;
    Index nestedCount = 0; ///< Of those, the ones inside another, whose number may depend on the data.
    Maybe<ExecutionId> firstExecution{};
    std::uint16_t thread = 0;
    bool started = false;
    bool finished = false; ///< Its length is known. Unless it has also `started`, it has no place in time.

    /// An async inference ends before its work begins, so span() is then the extent of its executions.
    bool isEstimated() const { return finished && executionCount > 0 && work.begin >= own.end && work.end > own.end; }

    TimeRange span() const
    {
        if (finished)
            return isEstimated() ? work : own;
        const TimeRange start{own.begin, own.begin};
        if (executionCount == 0)
            return start;
        return started ? work.united(start) : work;
    }
};
static_assert(sizeof(Inference) == 64);

/// A span or instant that is neither an inference nor an execution.
struct Activity {
    enum Kind : std::uint8_t {
        NetworkLoad, ///< An instant: a load, or an unload.
        RuntimeStep, ///< Optimisation, loading, and the runtime's own steps in and around an inference.
        KernelRun,
        GpuWait,
        Vendor, ///< Of a kind that nnscope does not know. It may be an instant.
    };

    Nanos start;
    Nanos duration : 48;
    Kind kind : 8;
    bool estimated : 1; ///< Its length is measured, but not its position.
    Index name; ///< Into Trace::names.
    Maybe<ExecutionId> execution; ///< The execution that it is part of, if any.

    TimeRange span() const { return {start, start + duration}; }
};

/// An inference or execution that began and has no end, at least not yet.
struct UnfinishedSpan {
    TimeRange known; ///< From its start to the last sign of life.
    Index thread = 0;
    Maybe<WorkloadId> workload{}; ///< Absent for an inference.
    Maybe<InferenceId> inference{};
    std::optional<std::uint64_t> guid = std::nullopt;
};

struct Workload {
    std::optional<std::uint64_t> guid;
    Maybe<LayerId> layer{}; ///< Absent if the input never describes it.
    QString backend;
    bool isPerInference = false; ///< It stands for the copies that an input or output gets anew for each inference.
    std::int64_t instances = 1; ///< How many of those there were.
    std::vector<Property> labels; ///< Those of kinds that nnscope does not know.
    Tally tally; ///< Wall clock, over every execution; or the input's own totals.
    Track executions;
    Track kernels; ///< Activities of its executions, as are the next.
    Track gpuWaits;
};

/// A log's warning that a layer could not run on the backend asked for.
struct FallbackNote {
    QString layerType;
    QString backend;
    QString reason; ///< May be empty.
};

/// What a host, such as LiteRT, asked a delegate to take of a model, and what the input says came of it.
struct Delegation {
    enum Share { Unknown, Nothing, Part, Whole };

    QString host;
    QString delegate; ///< As a backend is named.
    Maybe<NetworkId> network{}; ///< That of the host. Absent where the trace has only the delegate's own networks.
    Share taken = Unknown;
    std::vector<FallbackNote> refusals{}; ///< One for each kind of operator. The log may name none.
    std::int64_t partitions = 0; ///< Of the whole model. This and the next are 0 where unknown.
    std::int64_t delegatedPartitions = 0;
    std::int64_t adjoiningPartitions = 0; ///< Of the delegated ones, those that directly follow another.
    bool isAccelerator = true; ///< Otherwise it is one of the host's own, on the CPU.
    std::optional<Nanos> wholeInference{}; ///< The usual one, as the host timed it. Only without `network`.
};

/// What a tool that gives only totals says of a network's inferences, beside their tally.
struct TotalsFacts {
    std::optional<Nanos> first; ///< The very first inference, which is not in the tally.
    std::optional<Nanos> deviation;
    std::optional<Nanos> median; ///< This and the next come together.
    std::optional<Nanos> p95;
    std::int64_t warmUp = 0; ///< How many inferences came before those in the tally; 0 where unknown.
    std::int64_t layerRuns = 0; ///< How many the layers' totals are of; 0 if of those in the tally.
    bool isCountKnown = true; ///< Otherwise the tally holds only the mean, as one inference.
};

/// How large the tensors of each inference were, for a network in which that varies.
struct InputSizes {
    struct Size {
        double scale = 0; ///< It grows in line with the tensors. 0 where unknown.
        QString shape; ///< Of what `layer` read.
    };

    Maybe<LayerId> layer{}; ///< The first that shows the difference.
    std::vector<Size> byInference; ///< By Inference::number.
};

/// A runtime's own step within each inference, in which all workloads run.
struct WorkloadPhase {
    QString name;
    AppendList<Nanos> lengths; ///< By Inference::number.
};

/// When a network was loaded or unloaded.
struct LifeEvent {
    Nanos time = 0;
    Index thread = 0;
};

/// What a network's input says of time.
enum class Times {
    None, ///< It is a model or a graph, and no record of a run.
    Totals, ///< Tallies, but neither inferences nor executions.
    SteadyTotals, ///< Likewise, taken after the warm-up.
    Durations, ///< Its spans were placed one after another.
    Instants,
};

/// What is known of how its layers follow each other. Lent edges come from a model or a graph.
enum class Structure { Unordered, Ordered, UnorderedWithLentEdges, OrderedWithLentEdges, Connected };

/// How many of its layers the input has.
enum class Completeness {
    Undescribed, ///< Inferences name it, but its layers never arrived.
    Partial, ///< Some or all are missing, so the time between the known ones means nothing.
    ByKind, ///< All are there, but those of one kind are added up as one.
    Whole,
};

/// What the length of one of its inferences spans.
enum class InferenceSpan {
    Execution,
    WithPreparing, ///< Also its inputs and outputs, before the first workload.
    SumOfLayers, ///< So the time between them is unknown.
};

struct Network {
    std::optional<std::uint64_t> guid;
    QString displayName; ///< Such as `Network 1`. For data, where it must not change.
    QString label; ///< For views: with what tells it from the others, or as the user has named it.
    std::optional<LifeEvent> startOfLife;
    std::optional<LifeEvent> endOfLife;
    std::vector<LayerId> layers; ///< In order of declaration, which is execution order.
    AppendList<InferenceId> inferences; ///< By Inference::number; unfinished ones included.
    Track inferenceTrack;
    Tally tally; ///< Of the finished inferences' own lengths; or the input's own totals.
    TotalsFacts totals;
    InputSizes inputSizes;
    std::int64_t connections = 0;
    Times times = Times::Instants;
    Structure structure = Structure::Connected;
    Completeness completeness = Completeness::Whole;
    InferenceSpan span = InferenceSpan::Execution;
    WorkloadPhase phase;
    std::optional<Nanos> optimiseTime;
    std::optional<Nanos> loadTime;
    std::vector<Property> labels;
    ModelPtr model;
    Maybe<Index> subgraph = 0; ///< Which of the model's graphs it runs. Absent for a delegate's own steps.

    bool hasOnlyTotals() const { return times == Times::Totals || times == Times::SteadyTotals; }
    std::int64_t runsOfLayers() const { return totals.layerRuns > 0 ? totals.layerRuns : tally.count; }
    bool layersIncludeWarmUp() const { return totals.warmUp > 0 && totals.layerRuns == totals.warmUp + tally.count; }
    bool instantsEstimated() const { return times == Times::Durations; }
    bool connectionsKnown() const { return structure != Structure::Unordered && structure != Structure::Ordered; }
    bool orderKnown() const
    {
        return structure != Structure::Unordered && structure != Structure::UnorderedWithLentEdges;
    }
    bool isDescribed() const { return completeness != Completeness::Undescribed; }
    bool lacksLayers() const { return completeness == Completeness::Partial; }
    bool knowsTimeBetweenLayers() const { return !lacksLayers() && span != InferenceSpan::SumOfLayers; }

    /// Null without a model.
    const ModelGraph* modelGraph() const { return model ? &model->graphs[*subgraph] : nullptr; }
};

/// Its tracks in the order of drawing, top to bottom.
struct Thread {
    std::optional<std::uint64_t> id;
    QString displayName;
    Track inferences;
    std::vector<Track> activitiesAbove; ///< By depth of nesting.
    Track executions;
    std::vector<Track> activitiesBelow;
    Track cpuKernels;
    Track gpuKernels; ///< Those that it queued.
    Track gpuWaits; ///< These are among `activitiesBelow` too.
};

/// An entity of a kind that nnscope does not know, or unknown labels on an inference or execution.
struct OtherEntity {
    std::uint64_t guid = 0;
    QString type;
    QString name;
    std::vector<Property> labels;
};

/// A stretch of the run that the input is known to lack.
struct Gap {
    TimeRange span; ///< From the last thing timed before it to the first after it, or else to the trace's end.
    ProblemKind problem; ///< The one that tells of it.
};

/// What shows that a report belongs to the capture.
enum class ReportJoin { Guids, Order, NamesOnly, Nothing };

/// What going in and out of a delegate's partitions costs in one inference.
struct HandOvers {
    QString host;
    std::int64_t partitions = 0;
    double copies = 0;
    double byHost = 0; ///< The partitions, as the host timed them.
    double byDelegate = 0;
};

struct RunInfo {
    Runtime runtime;
    QStringList inputs; ///< What it was read from, such as `capture`. Empty while nothing has been.
    bool hasDetails = false;

    QString processName;
    std::optional<std::uint32_t> processId;
    QString version; ///< Ready to show, such as `Arm NN 23.08`.
    std::vector<ReportJoin> reportJoins; ///< Each once.
    std::optional<HandOvers> handOvers;
    QString tool; ///< What ran the runtime, where its advice depends on that.
    std::vector<FallbackNote> fallbacks; ///< In the order of the log.
    std::vector<Delegation> delegations;
    bool hasLogOfStart = false; ///< So a backend that was asked for, and took nothing, would have left its mark.
    bool printsInInferences = false; ///< A delegate printed its report while its host was timing it.
    /// Set where the profile of the runtime whose delegate this one was has been read too. Joining them takes the
    /// model.
    std::function<void(Trace&, const ModelPtr&)> joinHost;

    /// For an input that does not state its unit of time: the ticks in a second, or 0 if nanoseconds were assumed.
    std::optional<double> clockRate;

    std::optional<CounterSample> peakMemory; ///< Of the application, in KiB, and when it was last looked at.

    /// Its times are then not those of any hardware. A run can be emulated without showing it.
    bool isEmulated() const { return processName.startsWith(u"qemu-"); }
};

/// What an input can hold. Views and commands ask for these, and never for the kind of file.
enum class Content {
    Layers,
    LayerTimes, ///< From executions, or as totals.
    Executions,
    Inferences, ///< Each by itself, though perhaps without a place in time.
    Timeline, ///< Spans of any sort.
    Tracks, ///< Samples of counters or of the device.
    Details, ///< Operator kinds, and where there are any, shapes and kernels.
    Model,
};

/// Everything known about one run, whatever it was read from. A snapshot never changes, so any thread may read it.
/// From one snapshot to the next, lists only grow at their ends; Layer::workloads alone can also be rearranged.
struct Trace {
    RunInfo run;
    Purpose purpose = Purpose::Everything;
    TraceOrigin origin;
    std::vector<Note> notes; ///< In order of their beginnings. One snapshot's need not be among the next one's.
    TimeRange extent; ///< Of everything timed. People are shown times from its beginning.

    IdList<Network> networks;
    IdList<Layer> layers;
    IdList<Workload> workloads;
    QMap<QString, Backend> backends; ///< By name. One that is not here has no traits.
    std::vector<Thread> threads;
    std::vector<Counter> counters; ///< Sampled or not, in order of first mention.
    std::vector<DeviceTrack> device; ///< In order of first mention. Each has samples.
    std::vector<OtherEntity> others;
    std::vector<Problem> problems; ///< Made anew for each snapshot, like the next two.
    std::vector<Gap> gaps; ///< In order of their beginnings.
    std::vector<UnfinishedSpan> unfinished;
    std::vector<QString> names;

    AppendList<Execution, ExecutionId> executions; ///< In order of arrival, which is time order within a thread.
    GuidList executionGuids; ///< Empty where the input has none.
    PagedList<Inference> inferences;
    GuidList inferenceGuids; ///< 0 where the input has none.
    AppendList<Activity> activities;

    bool has(Content content) const;
    /// Whether it is a model or a graph, and no record of a run.
    bool onlyDescribes() const { return !networks.empty() && networks.front().times == Times::None; }
    /// And will not get one, unlike a run that has only just begun.
    bool lacksTimeline() const { return onlyDescribes() || (has(Content::LayerTimes) && !has(Content::Timeline)); }

    /// For an empty view or a refusal: what is missing, and how to get it. Empty if it is there.
    QString whyNo(Content content) const;

    /// Throws Error with that.
    void require(Content content) const;

    /// The runtime's own if it has any, and otherwise what holds for all. It may be empty.
    QString advice(Topic topic, Maybe<LayerId> layer = std::nullopt) const;
    QStringList trialOf(Topic topic, Maybe<LayerId> layer = std::nullopt) const;

    Backend backendNamed(const QString& name) const { return backends.value(name, {name}); }
    Backend backendOf(LayerId layer) const { return backendNamed(layers[layer].backend); }

    /// Whether it is a subgraph, or a delegate's steps, whose totals lie within another network's.
    bool isInner(NetworkId id) const { return id > 0 && networks[id].subgraph != 0 && networks[id].hasOnlyTotals(); }
    /// Null if nothing is known of one.
    const Delegation* delegationOf(Maybe<NetworkId> network) const;
    /// Their names, ready to show; empty if there are none.
    QString asynchronousBackends() const;

    Maybe<LayerId> layerOf(const Execution& execution) const { return workloads[execution.workload].layer; }

    /// Whether the input has only its length, so that its start is an estimate.
    bool isPlacedInOrder(const Execution& execution) const;

    /// The name of the workload's layer, or else one made from its GUID.
    QString workloadName(WorkloadId workload) const;

    /// Its place and its text, ready to show.
    QString describe(const Note& note) const;

    /// Wall clock, over every execution of the layer.
    Tally tallyOf(LayerId layer) const;

    /// A workload that the input never describes has no layer.
    Timing timingOf(Maybe<LayerId> layer) const { return !layer ? Timing::WallClock : layers[*layer].timing; }

    /// Whether the time of any of them is only that to queue its work.
    bool anyOnlyQueued(const std::vector<LayerId>& some) const;

    /// The time to hold against the execution's layer, as timingOf() describes it.
    Nanos costOf(const Execution& execution) const;

    /// The sum of the kernels in this execution; 0 where none are known.
    Nanos kernelTimeOf(const Execution& execution) const;

    /// The entry of a list by Inference::number that belongs to this execution, or 0.
    Nanos entryFor(const Execution& execution, const AppendList<Nanos>& byInference) const;

    /// Costs as much as the executions that arrived while the inference ran.
    std::vector<ExecutionId> executionsOf(InferenceId inference) const;
};

using TracePtr = std::shared_ptr<const Trace>;

} // namespace nnscope
