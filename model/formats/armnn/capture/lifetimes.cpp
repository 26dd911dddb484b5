// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/lifetimes.h"

namespace nnscope {
namespace {

constexpr std::size_t MostUnfinishedDrawn = 10'000;

bool isTimedExecution(const Node& node)
{
    return node.kind == Node::Execution && node.start && node.end;
}

} // namespace

Lifetimes::Lifetimes(NodeTable& nodes, TraceWriter& writer)
    : m_nodes(nodes)
    , m_writer(writer)
{
}

void Lifetimes::finishIfWhole(Guid guid, const Node& node)
{
    if (!node.start || !node.end)
        return;
    if (node.kind == Node::Inference) {
        m_writer.finishInference(InferenceId(*node.index), *node.end);
        // The executions of an async inference are still to come.
        if (m_writer.trace().inferences[InferenceId(*node.index)].executionCount > 0)
            keepBriefly(guid);
    } else if (node.index && node.inference) {
        retire(guid, node);
    }
}

void Lifetimes::keepBriefly(Guid guid)
{
    constexpr std::size_t MostKept = 1024;
    m_finished.push_back(guid);
    if (m_finished.size() <= MostKept)
        return;
    m_nodes.erase(m_finished.front());
    m_finished.pop_front();
}

void Lifetimes::settle()
{
    for (const Guid guid : m_nodes.byAge(isTimedExecution))
        retire(guid, *m_nodes.find(guid));
}

Maybe<WorkloadId> Lifetimes::unknownWorkload()
{
    if (!m_unknownWorkload)
        m_unknownWorkload = m_writer.addWorkload(std::nullopt, std::nullopt, {});
    return m_unknownWorkload;
}

Lifetimes::Loose Lifetimes::describe(Trace& snapshot, bool atEnd) const
{
    const auto isStartless = [](const Node& node) { return node.end && !node.start; };
    const std::vector<Guid> open =
        m_nodes.byAge([this](const Node& node) { return unfinishedSpanOf({}, node).has_value(); });
    const Loose loose{m_abandonedCount + (atEnd ? std::ssize(open) : 0), std::ssize(m_nodes.byAge(isStartless))};
    snapshot.unfinished = m_abandoned;
    for (const Guid guid : std::span(open).last(std::min(open.size(), MostUnfinishedDrawn))) {
        snapshot.unfinished.push_back(*unfinishedSpanOf(guid, *m_nodes.find(guid)));
        snapshot.extent = snapshot.extent.united(snapshot.unfinished.back().known);
    }
    std::ranges::sort(snapshot.unfinished, {},
                      [](const UnfinishedSpan& span) { return std::pair(span.known.begin, span.workload); });
    return loose;
}

[[gnu::noinline]] void Lifetimes::forgetOldest()
{
    std::vector<Guid> oldest = m_nodes.byAge([this](const Node& node) { return isTransient(node); });
    oldest.resize(oldest.size() - std::min(oldest.size(), limits::Unresolved / 2));
    for (const Guid guid : oldest)
        retire(guid, *m_nodes.find(guid));
    m_forgetAt = m_nodes.size() + limits::Unresolved / 2;
}

void Lifetimes::retire(Guid guid, const Node& node)
{
    if (isTimedExecution(node)) {
        const Maybe<ExecutionId> id =
            m_writer.addExecution({*node.start, *node.end}, node.thread,
                                  node.index ? WorkloadId(*node.index) : *unknownWorkload(), node.inference);
        m_writer.addExecutionGuid(id, guid);
    } else if (const std::optional<UnfinishedSpan> span = unfinishedSpanOf(guid, node)) {
        ++m_abandonedCount;
        if (m_abandoned.size() < MostUnfinishedDrawn)
            m_abandoned.push_back(*span);
    } else if (node.kind == Node::Other && (node.start || node.end)) {
        ++m_abandonedCount;
    }
    m_nodes.erase(guid);
}

bool Lifetimes::isTransient(const Node& node) const
{
    if (node.kind == Node::Workload && node.index)
        return m_writer.trace().workloads[WorkloadId(*node.index)].isPerInference;
    return node.kind != Node::Network && (node.kind != Node::Layer || !node.index);
}

std::optional<UnfinishedSpan> Lifetimes::unfinishedSpanOf(Guid guid, const Node& node) const
{
    if (node.kind == Node::Inference) {
        const Inference& inference = m_writer.trace().inferences[InferenceId(*node.index)];
        if (inference.started && !node.end)
            return UnfinishedSpan{inference.span(), inference.thread, std::nullopt, Maybe<InferenceId>(node.index),
                                  guid};
    } else if (node.kind == Node::Execution && node.start && !node.end && node.index
               && limits::isInstant(*node.start)) {
        return UnfinishedSpan{
            {*node.start, *node.start}, node.thread, Maybe<WorkloadId>(node.index), node.inference, guid};
    }
    return std::nullopt;
}

} // namespace nnscope
