// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/executionindex.h"

namespace nnscope {

ExecutionIndex::ExecutionIndex(const Trace& finished)
    : m_indexed(finished.executions.size())
{
    for (const Workload& workload : finished.workloads)
        m_workloads.push_back({workload.tally, workload.executions});
    for (const Thread& thread : finished.threads)
        m_threads.push_back(thread.executions);
}

void ExecutionIndex::catchUp(const Trace& trace)
{
    m_batch.finish();
    index(trace.executions, trace.purpose);
}

void ExecutionIndex::fill(Trace& snapshot) const
{
    for (WorkloadId workload{}; workload < m_workloads.size(); ++workload) {
        // One without executions may have totals of its own.
        if (m_workloads[workload].tally.count == 0)
            continue;
        snapshot.workloads[workload].tally = m_workloads[workload].tally;
        snapshot.workloads[workload].executions = m_workloads[workload].track;
    }
    for (std::size_t thread = 0; thread < m_threads.size(); ++thread)
        snapshot.threads[thread].executions = m_threads[thread];
}

std::int64_t ExecutionIndex::undrawn() const
{
    std::size_t count = 0;
    for (const OfWorkload& workload : m_workloads)
        count += workload.track.overflow.size();
    for (const Track& track : m_threads)
        count += track.overflow.size();
    return static_cast<std::int64_t>(count);
}

void ExecutionIndex::startBatch(const Trace& trace)
{
    m_nextBatchAt = trace.executions.size() + Batch;
    if (!m_batch.isDone())
        return;
    m_batch.finish();
    m_batch = Task([this, executions = trace.executions, purpose = trace.purpose] { index(executions, purpose); });
}

void ExecutionIndex::index(const AppendList<Execution, ExecutionId>& executions, Purpose purpose)
{
    while (m_indexed < executions.size()) {
        for (const Execution& execution : executions.runFrom(m_indexed)) {
            if (execution.workload >= m_workloads.size()) [[unlikely]]
                m_workloads.resize(execution.workload + 1);
            if (execution.thread >= m_threads.size()) [[unlikely]]
                m_threads.resize(execution.thread + 1);
            // Counted first, so that an execution is never added twice when memory runs out in between.
            const auto id = static_cast<Index>(m_indexed++);
            const TimeRange span = execution.span();
            OfWorkload& workload = m_workloads[execution.workload];
            Track& thread = m_threads[execution.thread];
            workload.tally.add(span.length());
            workload.track.add(id, span, purpose);
            thread.add(id, span, purpose);
        }
    }
}

} // namespace nnscope
