// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/capture/linker.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostUnfinishedDrawn = 10'000;

} // namespace

template <typename Wanted>
std::vector<Guid> Linker::nodesByAge(Wanted&& wanted) const
{
    std::vector<std::pair<std::uint64_t, Guid>> found;
    for (const auto& [guid, node] : m_nodes) {
        if (wanted(node))
            found.emplace_back(node.birth, guid);
    }
    std::ranges::sort(found);
    std::vector<Guid> guids(found.size());
    std::ranges::transform(found, guids.begin(), [](const auto& entry) { return entry.second; });
    return guids;
}

void Linker::finishIfWhole(Guid guid, Node& node)
{
    if (!node.start || !node.end)
        return;
    if (node.kind == Kind::Inference) {
        m_writer.finishInference(node.index, *node.end);
        // The executions of an async inference are still to come.
        if (m_writer.trace().inferences[node.index].executionCount > 0)
            keepBriefly(guid);
    } else if (node.kind == Kind::Other) {
        m_writer.addActivity({*node.start, *node.end}, Activity::Vendor, m_writer.name(nameOf(guid, node)),
                             {node.thread, TraceWriter::BelowExecutions});
        node.start = node.end = std::nullopt;
    } else if (node.index != NoIndex && node.inference != NoIndex) {
        retire(node);
        forget(guid);
    }
}

// Packets can overtake each other, so what has just finished may still be referred to.
void Linker::keepBriefly(Guid guid)
{
    constexpr std::size_t MostKept = 1024;
    m_finished.push_back(guid);
    if (m_finished.size() <= MostKept)
        return;
    forget(m_finished.front());
    m_finished.pop_front();
}

void Linker::forget(Guid guid)
{
    nodesLike(guid) -= static_cast<Index>(m_nodes.erase(guid));
    for (Found* found : {&m_spanInference, &lastingWorkloadLike(guid)}) {
        if (found->guid == guid)
            *found = {};
    }
}

void Linker::forgetOldest()
{
    std::vector<Guid> oldest = nodesByAge([this](const Node& node) { return isTransient(node); });
    oldest.resize(oldest.size() - std::min(oldest.size(), limits::Unresolved / 2));
    for (const Guid guid : oldest) {
        retire(m_nodes.at(guid));
        forget(guid);
    }
    m_forgetAt = m_nodes.size() + limits::Unresolved / 2;
}

bool Linker::isTransient(const Node& node) const
{
    if (node.kind == Kind::Workload && node.index != NoIndex)
        return m_writer.trace().workloads[node.index].isPerInference;
    return node.kind != Kind::Network && (node.kind != Kind::Layer || node.index == NoIndex);
}

// Saves what a node knows before it is dropped.
void Linker::retire(const Node& node)
{
    if (node.kind == Kind::Execution && node.start && node.end) {
        m_writer.addExecution({*node.start, *node.end}, node.thread,
                              node.index != NoIndex ? node.index : unknownWorkload(), node.inference);
    } else if (const std::optional<UnfinishedSpan> span = unfinishedSpanOf(node)) {
        ++m_abandonedCount;
        if (m_abandoned.size() < MostUnfinishedDrawn)
            m_abandoned.push_back(*span);
    } else if (node.kind == Kind::Other && (node.start || node.end)) {
        ++m_abandonedCount;
    }
}

Index Linker::unknownWorkload()
{
    if (m_unknownWorkload == NoIndex)
        m_unknownWorkload = m_writer.addWorkload(NoIndex, std::nullopt, {});
    return m_unknownWorkload;
}

std::optional<UnfinishedSpan> Linker::unfinishedSpanOf(const Node& node) const
{
    if (node.kind == Kind::Inference) {
        const Inference& inference = m_writer.trace().inferences[node.index];
        if (inference.started && !node.end)
            return UnfinishedSpan{inference.span(), inference.thread, NoIndex, node.index};
    } else if (node.kind == Kind::Execution && node.start && !node.end && node.index != NoIndex
               && limits::isInstant(*node.start)) {
        return UnfinishedSpan{{*node.start, *node.start}, node.thread, node.index, node.inference};
    }
    return std::nullopt;
}

void Linker::settle()
{
    // An entity that never got a type may still have a name and a life.
    for (const Guid guid : nodesByAge([](const Node& node) { return node.kind == Kind::Untyped; })) {
        if (!m_nodes.contains(guid) || typedNode(guid) || guid == m_latestEntity)
            continue;
        declare(guid, Kind::Other);
        m_others.entry(guid);
        retryWaiting();
    }
    for (const Guid guid :
         nodesByAge([](const Node& node) { return node.kind == Kind::Execution && node.start && node.end; })) {
        retire(m_nodes.at(guid));
        forget(guid);
    }
    // A vendor's entity with only one of its two events is shown as an instant.
    for (const Guid guid : nodesByAge([](const Node& node) { return node.kind == Kind::Other && node.start; })) {
        Node& node = m_nodes.at(guid);
        node.end = node.start;
        finishIfWhole(guid, node);
    }
    for (Index network = 0; network < m_writer.trace().networks.size(); ++network)
        m_networks.endDescription(network);
    m_writer.settle();
}

void Linker::describe(Trace& snapshot, bool atEnd) const
{
    std::int64_t unfinished = m_abandonedCount;
    std::int64_t startless = 0;
    snapshot.unfinished = m_abandoned;
    for (const auto& [guid, node] : m_nodes) {
        startless += node.end && !node.start ? 1 : 0;
        const std::optional<UnfinishedSpan> span = unfinishedSpanOf(node);
        unfinished += span && atEnd ? 1 : 0;
        if (!span || snapshot.unfinished.size() >= 2 * MostUnfinishedDrawn)
            continue;
        snapshot.unfinished.push_back(*span);
        snapshot.extent = snapshot.extent.united(span->known);
    }
    std::ranges::sort(snapshot.unfinished, {},
                      [](const UnfinishedSpan& span) { return std::pair(span.known.begin, span.workload); });

    std::int64_t async = 0;
    for (std::size_t id = 0; id < snapshot.inferences.size(); ++id) {
        const Inference& inference = snapshot.inferences[id];
        async += inference.isEstimated() || (inference.finished && inference.executionCount == 0 && atEnd) ? 1 : 0;
    }
    std::int64_t withoutLayer = 0;
    for (const Workload& workload : snapshot.workloads)
        withoutLayer += workload.layer == NoIndex ? workload.tally.count : 0;
    const auto undescribed = std::ranges::count(snapshot.networks, false, &Network::isDescribed);

    std::vector<Problem>& problems = snapshot.problems;
    // Async inferences never send their last executions, which leaves gaps in the GUIDs too.
    if (async == 0)
        m_loss.addProblem(problems, snapshot);
    addProblem(problems,
               {u"async-inferences"_s, async,
                u"Inferences ran asynchronously. Arm NN times them before any work is done, and never sends "
                "their last executions. Their length is estimated from the executions that did arrive, and the "
                "last layers may have no figures."_s});
    addProblem(problems,
               {u"undescribed-network"_s, undescribed,
                u"Inferences name a network that was never described: it was loaded while reporting was off, or "
                "its packets were lost. Its layers are unknown."_s});
    addProblem(problems,
               {u"unknown-layer"_s, withoutLayer,
                u"Some executions belong to no known layer, as those of imported outputs do. They are on the "
                "timeline, but in no layer's figures."_s});
    m_networks.addProblems(problems);
    addProblem(problems,
               {u"unfinished-spans"_s, unfinished,
                u"Some inferences or executions never end: they failed, the capture stops, or the end was lost. "
                "They are drawn as unfinished and left out of the figures."_s});
    addProblem(problems,
               {u"too-many-labels"_s, m_others.omitted(),
                u"There are more entities and labels of unknown kinds than are listed. No figure depends on them."_s});
    if (atEnd) {
        const auto unresolved = static_cast<std::int64_t>(m_waiting.unresolved() + m_assembler.unmatched()) + startless;
        addProblem(problems,
                   {u"unresolved-messages"_s, unresolved,
                    u"Some messages refer to things that never arrived, or contradict others. What they describe "
                    "is left out of the figures."_s,
                    m_waiting.firstOffset()});
    }
}

} // namespace nnscope
