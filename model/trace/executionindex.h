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

    /// Call it at every size of the list. It passes on a lack of memory in the batch before.
    void keepUp(const AppendList<Execution>& executions)
    {
        if (executions.size() % Batch == Batch - 1) [[unlikely]]
            startBatch(executions);
    }

    /// Waits until all of them are in the index.
    void catchUp(const AppendList<Execution>& executions);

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

    void startBatch(const AppendList<Execution>& executions);
    void index(const AppendList<Execution>& executions);

    // The batch's own while it runs. The class is aligned so that they share no cache line with the reader's state.
    std::vector<OfWorkload> m_workloads;
    std::vector<Track> m_threads;
    std::size_t m_indexed = 0;

    Task m_batch;
};

} // namespace nnscope
