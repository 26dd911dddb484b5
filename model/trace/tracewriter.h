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

    Index addNetwork(std::optional<std::uint64_t> guid);

    /// It starts out as an operator whose full name and only part are its name.
    Index addLayer(Index network, std::optional<std::uint64_t> guid, const QString& name);
    void connectLayers(Index producer, Index consumer);
    Index addWorkload(Index layer, std::optional<std::uint64_t> guid, const QString& backend);
    void moveWorkload(Index workload, Index layer);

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
    Index addInference(std::uint64_t guid);
    void assignInference(Index inference, Index network);
    void startInference(Index inference, Nanos time, Index thread);
    /// After startInference(). An impossible span leaves it unfinished, and is counted as a problem.
    void finishInference(Index inference, Nanos time);

    /// For an input that has only the length of an inference. It gets no place in time.
    void addInferenceOfLength(Index network, Nanos length);

    /// For an input that has only totals: of a network's inferences, and of a workload's runs in those. Leave `min` and
    /// `max` as they start out if they are not known. Impossible totals are counted as a problem.
    void setInferenceTotals(Index network, const Tally& totals);
    void setWorkloadTotals(Index workload, const Tally& totals);

    /// Add the spans of a thread in time order, or they stack. Returns NoIndex for an impossible span, which is counted
    /// as a problem.
    Index addExecution(TimeRange span, Index thread, Index workload, Index inference);

    /// For an input that has them, after each addExecution() and with its result.
    void addExecutionGuid(Index execution, std::uint64_t guid)
    {
        if (m_trace.purpose == Purpose::Everything)
            m_trace.executionGuids.add(execution, guid);
    }

    struct TimedWorkload {
        Nanos start;
        Nanos end;
        Index workload;
        std::uint64_t guid;
    };
    /// As the last two calls for each of a few executions, in a third of the time. There must be an inference.
    void addExecutions(std::span<const TimedWorkload> runs, Index thread, Index inference);

    /// For an execution inside another, such as a loop's. Add that one first, and give its layer's details the time
    /// that it encloses.
    Index addNestedExecution(TimeRange span, Index thread, Index workload, Index inference);

    enum Side { AboveExecutions, BelowExecutions, CpuKernels, GpuKernels };
    struct ActivityPlace {
        Index thread = 0;
        Side side = AboveExecutions;
        std::size_t depth = 0; ///< Kernels have none.
        Index execution = NoIndex;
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
    void creditInference(Index inference, Index firstExecution, Index count, TimeRange extent, Nanos busy);
    bool admitTotals(const Tally& totals);
    void placeInference(Index inference);
    void placeOn(Track& track, Index id, TimeRange span, Purpose purpose = Purpose::Everything);
    void addOwnProblems(Trace& trace) const;

    Trace m_trace;
    ExecutionIndex m_index;
    NumberMap<Index> m_threads;
    std::pair<std::optional<std::uint64_t>, Index> m_latestThread;
    NumberSet m_connections;
    QHash<QString, Index> m_names;
    std::vector<Index> m_heldInference; ///< By thread.
    Nanos m_totalDuration = 0;
    bool m_hasExtent = false;
    std::int64_t m_impossibleSpans = 0;
    std::int64_t m_undrawnSpans = 0;
    std::int64_t m_lateSamples = 0;
};

// These are here so that they become part of a reader's innermost loop.
[[gnu::always_inline]] inline Index TraceWriter::addExecution(TimeRange span, Index thread, Index workload,
                                                              Index inference)
{
    const Index id = limits::check(m_trace.executions.size(), limits::Spans, "executions");
    if (!admit(span))
        return NoIndex;
    m_index.keepUp(m_trace);
    m_trace.executions.append({span.begin, span.length(), thread, workload, inference});
    if (inference != NoIndex)
        creditInference(inference, id, 1, span, span.length());
    return id;
}

[[gnu::always_inline]] inline void TraceWriter::creditInference(Index inference, Index firstExecution, Index count,
                                                                TimeRange extent, Nanos busy)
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
