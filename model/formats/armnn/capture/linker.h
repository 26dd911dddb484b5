// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/streamdecoder.h"
#include "model/formats/armnn/capture/activitycollector.h"
#include "model/formats/armnn/capture/lifetimes.h"
#include "model/formats/armnn/capture/lossdetector.h"
#include "model/formats/armnn/capture/networkassembler.h"
#include "model/formats/armnn/capture/otherentities.h"
#include "model/formats/armnn/capture/streamclock.h"
#include "model/formats/armnn/capture/waitingfacts.h"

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

    /// The fast path: returns how many of the first spans it took, with the same effect as their messages.
    std::size_t takeSpans(const decoder::SpanRun& run, std::uint64_t offset);

    /// Makes the most of what still waits, because nothing more is expected.
    void settle();

    /// Adds the unfinished spans and the problems. Until `atEnd`, open and unresolved things are no problem.
    void describe(Trace& snapshot, bool atEnd) const;

private:
    bool meansExecution(const decoder::SpanMessages& messages) const;
    void submit(const Fact& fact);
    void retryWaiting();
    void applyWoken();
    void apply(const Fact& fact);
    void applyLabel(const Fact& fact);
    void applyRareLabel(const Fact& fact, Term key, Node* node);
    void applyType(const Fact& fact);
    void applyLink(const Fact& fact);
    Node* declareImplied(const Fact& fact, Node::Kind tail);
    void linkOther(const Fact& fact, const Node& head, const Node& tail);
    void linkWorkload(const Fact& fact, Node& execution, Maybe<WorkloadId> workload);
    void linkStructure(const Fact& fact, Node& head, Node& tail);
    void applyEvent(const Fact& fact);
    Node& declare(Guid guid, Node::Kind kind);
    Maybe<WorkloadId> workloadOf(Guid guid, Node& node);

    TraceWriter& m_writer;
    StreamClock& m_clock;
    Vocabulary m_vocabulary;
    NodeNames m_names{m_vocabulary};
    ActivityCollector m_activities{m_writer, m_clock, m_vocabulary, m_names};
    FactAssembler m_assembler{m_vocabulary};
    WaitingFacts m_waiting;
    NetworkAssembler m_networks;
    OtherEntities m_others;
    LossDetector m_loss;

    NodeTable m_nodes;
    Lifetimes m_lifetimes{m_nodes, m_writer};
    Guid m_latestEntity = 0; ///< Its type may be in a packet that is still to come.
    std::size_t m_undescribedWorkloads = 0;
    /// For takeSpans(), which would otherwise clear one at every call.
    std::array<TraceWriter::TimedWorkload, decoder::SpanRun::Longest> m_taken{};
};

} // namespace nnscope
