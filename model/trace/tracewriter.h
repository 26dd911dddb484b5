// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/executionindex.h"
#include "model/trace/limits.h"
#include "model/trace/numbermap.h"

#include <QHash>

#include <functional>

namespace nnscope {

/// Fills a Trace and keeps its indexes, tallies and names right. Every reader goes through it, from one thread.
/// Any call that adds something throws LimitError past a limit, and leaves the trace whole.
class TraceWriter {
public:
    TraceWriter() = default;

    /// Goes on from a trace that nothing else appends to any more, to add details and activities to it.
    explicit TraceWriter(const Trace& finished);

    /// For plain facts: `run`, `problems`, names, labels, details and flags, and `purpose` before anything is added.
    /// Lists grow through the calls below. Tracks of executions and the workloads' tallies are only in a snapshot.
    Trace& trace() { return m_trace; }
    const Trace& trace() const { return m_trace; }

    NetworkId addNetwork(std::optional<std::uint64_t> guid);

    /// It starts out as an operator whose full name and only part are its name.
    LayerId addLayer(NetworkId network, std::optional<std::uint64_t> guid, const QString& name);
    void connectLayers(LayerId producer, LayerId consumer);
    WorkloadId addWorkload(Maybe<LayerId> layer, std::optional<std::uint64_t> guid, const QString& backend);
    void moveWorkload(WorkloadId workload, Maybe<LayerId> layer);

    /// Finds or adds the thread.
    Index thread(std::uint64_t id)
    {
        if (m_latestThread.first != id) [[unlikely]]
            m_latestThread = {id, findOrAddThread(id)};
        return m_latestThread.second;
    }
    Index addUnnamedThread(const QString& displayName);

    /// Finds or adds the text in Trace::names.
    Index name(const QString& text);

    /// An inference takes its network, start and executions in any order. Without a network it counts in no figure.
    /// Assign those of a network in time order, since the first is the warm-up.
    InferenceId addInference(std::uint64_t guid);
    void assignInference(InferenceId inference, NetworkId network);
    void startInference(InferenceId inference, Nanos time, Index thread);
    /// After startInference(). An impossible span leaves it unfinished, and is counted as a problem.
    void finishInference(InferenceId inference, Nanos time);

    /// For an input that has only the length of an inference. It gets no place in time.
    void addInferenceOfLength(NetworkId network, Nanos length);

    /// For an input that has only totals: of a network's inferences, and of a workload's runs in those. Leave `min` and
    /// `max` as they start out if they are not known. Impossible totals are counted as a problem.
    void setInferenceTotals(NetworkId network, const Tally& totals);
    void setWorkloadTotals(WorkloadId workload, const Tally& totals);

    /// Add the spans of a thread in time order, or they stack. Returns none for an impossible span, which is counted
    /// as a problem.
    Maybe<ExecutionId> addExecution(TimeRange span, Index thread, WorkloadId workload, Maybe<InferenceId> inference);

    /// For an input that has them, after each addExecution() and with its result.
    void addExecutionGuid(Maybe<ExecutionId> execution, std::uint64_t guid)
    {
        if (execution && m_trace.purpose == Purpose::Everything)
            m_trace.executionGuids.add(*execution, guid);
    }

    struct TimedWorkload {
        Nanos start;
        Nanos end;
        WorkloadId workload;
        std::uint64_t guid;
    };
    /// As the last two calls for each of a few executions, in a third of the time. There must be an inference.
    void addExecutions(std::span<const TimedWorkload> runs, Index thread, Maybe<InferenceId> inference);

    /// For an execution inside another, such as a loop's. Add that one first, and give its layer's details the time
    /// that it encloses.
    Maybe<ExecutionId> addNestedExecution(TimeRange span, Index thread, WorkloadId workload,
                                          Maybe<InferenceId> inference);

    enum Side { AboveExecutions, BelowExecutions, CpuKernels, GpuKernels };
    struct ActivityPlace {
        Index thread = 0;
        Side side = AboveExecutions;
        std::size_t depth = 0; ///< Kernels have none.
        Maybe<ExecutionId> execution{};
        bool estimated = false;
    };
    void addActivity(TimeRange span, Activity::Kind kind, Index name, const ActivityPlace& place);

    void addSample(Index counter, Nanos time, std::uint32_t value);

    /// Draws the inferences that were held back in case async work followed. Call it at the end of the input.
    void settle();

    /// A copy for other threads, with display names, backends and folded constants worked out. It costs as much as the
    /// structure, not the spans. The caller may add to its `problems` and `unfinished`.
    ///
    /// `describe` is for a reader that can state some facts, such as a layer's role, only from the whole graph so far.
    std::shared_ptr<Trace> snapshot(const std::function<void(Trace&)>& describe = {});
    /// Works out the names and folded constants again, for a snapshot whose layers a join has changed.
    static void finishStructure(Trace& trace);

private:
    Index findOrAddThread(std::uint64_t id);
    bool admit(TimeRange span);
    void creditInference(InferenceId inference, ExecutionId firstExecution, Index count, TimeRange extent, Nanos busy);
    bool admitTotals(const Tally& totals);
    void placeInference(Maybe<InferenceId> inference);
    void placeOn(Track& track, Index id, TimeRange span, Purpose purpose = Purpose::Everything);
    void addOwnProblems(Trace& trace) const;

    Trace m_trace;
    ExecutionIndex m_index;
    NumberMap<Index> m_threads;
    std::pair<std::optional<std::uint64_t>, Index> m_latestThread;
    NumberSet m_furtherConnections; ///< Those after the first few of their producer.
    std::size_t m_connectionCount = 0;
    QHash<QString, Index> m_names;
    std::vector<Maybe<InferenceId>> m_heldInference; ///< By thread.
    Nanos m_totalDuration = 0;
    bool m_hasExtent = false;
    std::int64_t m_impossibleSpans = 0;
    std::int64_t m_undrawnSpans = 0;
    std::int64_t m_lateSamples = 0;
};

// These are here so that they become part of a reader's innermost loop.
[[gnu::always_inline]] inline Maybe<ExecutionId>
TraceWriter::addExecution(TimeRange span, Index thread, WorkloadId workload, Maybe<InferenceId> inference)
{
    const auto id = ExecutionId(limits::check(m_trace.executions.size(), limits::Spans, "executions"));
    if (!admit(span))
        return std::nullopt;
    m_index.keepUp(m_trace);
    m_trace.executions.append({span.begin, span.length(), thread, workload, inference});
    if (inference)
        creditInference(*inference, id, 1, span, span.length());
    return id;
}

[[gnu::always_inline]] inline void TraceWriter::creditInference(InferenceId inference, ExecutionId firstExecution,
                                                                Index count, TimeRange extent, Nanos busy)
{
    Inference& owner = m_trace.inferences.edit(inference);
    const bool isFirst = owner.executionCount == 0;
    owner.executionCount += count;
    owner.work = isFirst ? extent : owner.work.united(extent);
    owner.firstExecution = isFirst ? firstExecution : owner.firstExecution;
    owner.busy += busy;
}

[[gnu::always_inline]] inline bool TraceWriter::admit(TimeRange span)
{
    const bool possible = limits::isInstant(span.begin) && limits::isInstant(span.end) && span.length() >= 0
        && span.length() <= limits::Duration && m_totalDuration < limits::TotalDuration;
    if (!possible) [[unlikely]] {
        ++m_impossibleSpans;
        return false;
    }
    m_totalDuration += span.length();
    m_trace.extent = m_hasExtent ? m_trace.extent.united(span) : span;
    m_hasExtent = true;
    return true;
}

} // namespace nnscope
