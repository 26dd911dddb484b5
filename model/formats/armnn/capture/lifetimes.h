// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/nodetable.h"
#include "model/trace/limits.h"
#include "model/trace/tracewriter.h"

#include <deque>

namespace nnscope {

/// Decides when a node is done with, and saves what it knows. This is what keeps the NodeTable bounded.
class Lifetimes {
public:
    Lifetimes(NodeTable& nodes, TraceWriter& writer);

    /// Writes an inference or execution to the trace once all its parts are there.
    void finishIfWhole(Guid guid, const Node& node);

    /// For what is done with, but may still be referred to because packets overtake each other.
    void keepBriefly(Guid guid);

    /// Gives up the oldest open spans if there are too many.
    void makeRoom()
    {
        if (m_nodes.size() >= m_forgetAt) [[unlikely]]
            forgetOldest();
    }

    /// Whether one more node would make it give some up.
    bool isCrowded() const { return m_nodes.size() + 1 >= m_forgetAt; }

    /// Writes the executions that have their times, but whose workload or inference never arrived.
    void settle();

    /// The row for executions of no known workload.
    Maybe<WorkloadId> unknownWorkload();

    struct Loose {
        std::int64_t unfinished = 0; ///< Spans without an end. Open ones count only at the end of the input.
        std::int64_t startless = 0;
    };

    /// Adds the unfinished spans.
    Loose describe(Trace& snapshot, bool atEnd) const;

private:
    void forgetOldest();
    void retire(Guid guid, const Node& node);
    bool isTransient(const Node& node) const;
    std::optional<UnfinishedSpan> unfinishedSpanOf(Guid guid, const Node& node) const;

    NodeTable& m_nodes;
    TraceWriter& m_writer;
    std::size_t m_forgetAt = limits::Unresolved;
    std::deque<Guid> m_finished;
    std::vector<UnfinishedSpan> m_abandoned;
    std::int64_t m_abandonedCount = 0;
    Maybe<WorkloadId> m_unknownWorkload{};
};

} // namespace nnscope
