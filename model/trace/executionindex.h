// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/jobs/task.h"
#include "model/trace/trace.h"

namespace nnscope {

/// Sorts a growing list of executions into the tracks and tallies of their workloads and threads. That costs a third of
/// reading a capture, so it is done in batches on a second thread. The calls are for one thread.
class alignas(64) ExecutionIndex {
public:
    ExecutionIndex() = default;
    explicit ExecutionIndex(const Trace& finished);

    /// Call it whenever the list of executions grows. It passes on a lack of memory in the batch before.
    void keepUp(const Trace& trace)
    {
        if (trace.executions.size() >= m_nextBatchAt) [[unlikely]]
            startBatch(trace);
    }

    /// Waits until all of them are in the index.
    void catchUp(const Trace& trace);

    /// Gives a snapshot its tracks and tallies. This and undrawn() are for after catchUp().
    void fill(Trace& snapshot) const;

    /// How often an execution found no lane.
    std::int64_t undrawn() const;

private:
    static constexpr std::size_t Batch = 32768;

    struct OfWorkload {
        Tally tally;
        Track track;
    };

    void startBatch(const Trace& trace);
    void index(const AppendList<Execution, ExecutionId>& executions, Purpose purpose);

    // The batch's own while it runs. The class is aligned so that they share no cache line with the reader's state.
    std::vector<OfWorkload> m_workloads;
    std::vector<Track> m_threads;
    std::size_t m_indexed = 0;

    alignas(64) std::size_t m_nextBatchAt = Batch;
    Task m_batch;
};

} // namespace nnscope
