// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/capture/lossdetector.h"
#include "model/capture/networkassembler.h"
#include "model/capture/otherentities.h"
#include "model/capture/streamclock.h"
#include "model/capture/waitingfacts.h"

#include <array>

namespace nnscope {

/// Turns timeline messages, in any order, into networks, layers, workloads, inferences and executions. Besides the
/// structure it keeps only what is open, unresolved or just finished, and each of those is bounded.
class Linker {
public:
    Linker(TraceWriter& writer, StreamClock& clock);

    void add(const decoder::Label& label);
    void add(const decoder::EventClass& eventClass);
    void add(const decoder::Entity& entity, std::uint64_t offset);
    void add(const decoder::Event& event, std::uint64_t offset);
    void add(const decoder::Relationship& relationship, std::uint64_t offset);

    /// The fast path: has the same effect as the eight messages, or none and returns false.
    bool takeSpan(const decoder::SpanMessages& messages, std::uint64_t offset);

    /// Makes the most of what still waits, because nothing more is expected.
    void settle();

    /// Adds the unfinished spans and the problems. Until `atEnd`, open and unresolved things are no problem.
    void describe(Trace& snapshot, bool atEnd) const;

private:
    enum class Kind : std::uint8_t { Untyped, Network, Layer, Workload, Inference, Execution, Other };

    struct Node {
        Kind kind = Kind::Untyped;
        Index index = NoIndex; ///< Into the trace's list of its kind. For an execution, its workload.
        Index inference = NoIndex;
        Index thread = 0;
        std::optional<Guid> label; ///< A layer's name or a workload's backend.
        std::optional<Nanos> start;
        std::optional<Nanos> end;
        std::uint64_t birth = 0;
    };

    // linker.cpp: applying facts. A Node reference lasts only until a node is added or removed.
    void submit(std::optional<Fact> fact, std::uint64_t offset);
    void retryWaiting();
    void apply(const Fact& fact);
    void applyLabel(const Fact& fact);
    void applyType(const Fact& fact);
    void applyLink(const Fact& fact);
    void linkStructure(const Fact& fact, Node& head, Node& tail);
    void applyEvent(const Fact& fact);
    Node* typedNode(Guid guid);
    Node& declare(Guid guid, Kind kind);
    Index workloadOf(Guid guid, Node& node);
    QString nameOf(Guid guid, const Node& node);
    QString labelOf(const Node& node) const;

    // linkerlifetime.cpp: finishing and forgetting spans.
    void finishIfWhole(Guid guid, Node& node);
    Index unknownWorkload();
    void keepBriefly(Guid guid);
    void forget(Guid guid);
    void forgetOldest();
    void retire(const Node& node);
    bool isTransient(const Node& node) const;
    std::optional<UnfinishedSpan> unfinishedSpanOf(const Node& node) const;
    template <typename Wanted>
    std::vector<Guid> nodesByAge(Wanted&& wanted) const;

    TraceWriter& m_writer;
    StreamClock& m_clock;
    Vocabulary m_vocabulary;
    FactAssembler m_assembler{m_vocabulary};
    WaitingFacts m_waiting;
    NetworkAssembler m_networks;
    OtherEntities m_others;
    LossDetector m_loss;

    GuidMap<Node> m_nodes;
    std::uint64_t m_births = 0;
    std::size_t m_forgetAt = limits::Unresolved;
    std::deque<Guid> m_finished;
    std::vector<UnfinishedSpan> m_abandoned;
    std::int64_t m_abandonedCount = 0;
    Guid m_latestEntity = 0; ///< Its type may be in a packet that is still to come.
    Index m_unknownWorkload = NoIndex;
    std::size_t m_undescribedWorkloads = 0;

    std::array<Guid, 6> m_spanTerms{}; ///< The labels and classes that takeSpan() last found to mean an execution.
    std::uint64_t m_spanRevision = 0;

    /// What takeSpan() has looked up before.
    struct Found {
        Guid guid = 0;
        Index index = NoIndex;
    };
    Found m_spanInference;
    Found m_spanThread;
    Found& lastingWorkloadLike(Guid guid) { return m_lastingWorkloads[guid / 4 % m_lastingWorkloads.size()]; }
    std::array<Found, 4096> m_lastingWorkloads;

    /// How many nodes have the same low bits. GUIDs count up, so this is read in order, while looking for a new one in
    /// m_nodes misses the cache.
    Index& nodesLike(Guid guid) { return m_nodesByLowBits[guid % m_nodesByLowBits.size()]; }
    std::array<Index, 16384> m_nodesByLowBits{};
};

} // namespace nnscope
