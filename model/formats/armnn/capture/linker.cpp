// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/linker.h"

#include "model/formats/armnn/layerfacts.h"
#include "model/formats/armnn/problems.h"
#include "model/formats/armnn/runtime.h"
#include "model/formats/problems.h"
#include "model/trace/trace.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Until `atEnd`, an inference without executions may still get them.
std::int64_t countAsyncInferences(const Trace& snapshot, bool atEnd)
{
    std::int64_t async = 0;
    for (const InferenceId id : snapshot.inferences.ids()) {
        const Inference& inference = snapshot.inferences[id];
        async += inference.isEstimated() || (inference.finished && inference.executionCount == 0 && atEnd) ? 1 : 0;
    }
    return async;
}

/// Adds a problem for each kind of omission.
void addOmissions(Trace& snapshot, std::int64_t asyncInferences)
{
    std::int64_t withoutLayer = 0;
    for (const Workload& workload : snapshot.workloads)
        withoutLayer += !workload.layer ? workload.tally.count : 0;
    const auto undescribed = std::ranges::count(snapshot.networks, false, &Network::isDescribed);

    std::vector<Problem>& problems = snapshot.problems;
    addProblem(problems, {problem::AsyncInferences, asyncInferences, {armnn::name()}});
    addProblem(problems, {problem::UndescribedNetwork, undescribed});
    addProblem(problems, {problem::UnknownLayer, withoutLayer});
}

} // namespace

Linker::Linker(TraceWriter& writer, StreamClock& clock)
    : m_writer(writer)
    , m_clock(clock)
    , m_networks(writer)
    , m_others(writer.trace().others)
{
}

void Linker::add(const decoder::Label& label)
{
    m_vocabulary.declare(label);
    m_waiting.wake(label.guid);
    retryWaiting();
}

void Linker::add(const decoder::EventClass& eventClass)
{
    m_vocabulary.declare(eventClass);
    m_waiting.wake(eventClass.guid);
    retryWaiting();
}

// Every inference sends a few dozen of the next three. Each is flattened into one function, which halves their cost.
// What is rare is kept out of them with `noinline`.
[[gnu::flatten]] void Linker::add(const decoder::Entity& entity, std::uint64_t offset)
{
    m_loss.note(entity.guid, offset);
    m_latestEntity = entity.guid;
    m_lifetimes.makeRoom();
    declare(entity.guid, Node::Untyped);
}

[[gnu::flatten]] void Linker::add(const decoder::Event& event, std::uint64_t offset)
{
    if (const Fact* fact = m_assembler.add(event, offset))
        submit(*fact);
}

[[gnu::flatten]] void Linker::add(const decoder::Relationship& relationship, std::uint64_t offset)
{
    // A network that is sent again brings no new entities, only new links.
    if (relationship.type == decoder::LinkType::Retention) {
        const Node* head = m_nodes.find(relationship.head);
        if (head && (head->kind == Node::Layer || head->kind == Node::Network))
            m_loss.note(relationship.guid, offset);
    }
    if (const Fact* fact = m_assembler.add(relationship, offset))
        submit(*fact);
}

[[gnu::flatten]] std::size_t Linker::takeSpans(const decoder::SpanRun& run, std::uint64_t offset)
{
    const Maybe<InferenceId> inference = Maybe<InferenceId>(m_nodes.indexOf(run.shared.firstOwner, Node::Inference));
    if (!inference || !meansExecution(run.shared) || m_lifetimes.isCrowded()) [[unlikely]]
        return 0;

    const bool isAnythingAwaited = m_waiting.awaitsAny() || m_assembler.awaitsAnyEvent();
    const auto isAwaited = [this](const decoder::SpanRun::Item& item) {
        return m_waiting.awaits(item.entity) || m_assembler.awaitsEvent(item.firstEvent)
            || m_assembler.awaitsEvent(item.secondEvent);
    };
    std::size_t taken = 0;
    for (const decoder::SpanRun::Item& item : run.items) {
        const Maybe<WorkloadId> workload = Maybe<WorkloadId>(m_nodes.indexOf(item.secondOwner, Node::Workload));
        if (!workload || m_nodes.contains(item.entity) || (isAnythingAwaited && isAwaited(item))) [[unlikely]]
            break;
        m_loss.note(item.entity, offset + taken * decoder::SpanRun::BytesOfSpan);
        m_taken[taken++] = {m_clock.timeOf(item.firstTimestamp), m_clock.timeOf(item.secondTimestamp), *workload,
                            item.entity};
        if (m_networks.isPerInference(*workload)) [[unlikely]] {
            m_lifetimes.keepBriefly(item.secondOwner);
            // That gives up an older node.
            if (!m_nodes.contains(run.shared.firstOwner))
                break;
        }
    }
    if (taken > 0) {
        m_latestEntity = m_taken[taken - 1].guid;
        m_writer.addExecutions(std::span(m_taken).first(taken), m_writer.thread(run.shared.firstEvent.thread),
                               inference);
    }
    return taken;
}

bool Linker::meansExecution(const decoder::SpanMessages& messages) const
{
    return m_vocabulary.termOf(messages.label) == Term::Execution
        && m_vocabulary.termOf(messages.labelAttribute) == Term::Type
        && m_vocabulary.termOfClass(messages.firstClass) == Term::StartOfLife
        && m_vocabulary.termOfClass(messages.secondClass) == Term::EndOfLife;
}

void Linker::submit(const Fact& fact)
{
    m_lifetimes.makeRoom();
    apply(fact);
    retryWaiting();
}

void Linker::retryWaiting()
{
    if (m_waiting.hasWoken()) [[unlikely]]
        applyWoken();
}

[[gnu::noinline]] void Linker::applyWoken()
{
    m_waiting.retry([this](const Fact& fact) { apply(fact); });
}

void Linker::apply(const Fact& fact)
{
    switch (fact.kind) {
    case Fact::Label:
        return applyLabel(fact);
    case Fact::Link:
        return applyLink(fact);
    case Fact::Event:
        return applyEvent(fact);
    }
}

void Linker::applyLabel(const Fact& fact)
{
    const Term key = m_vocabulary.termOf(fact.attribute);
    if (key == Term::Undeclared && fact.attribute != 0)
        return m_waiting.defer(fact.attribute, fact);
    if (m_vocabulary.termOf(fact.tail) == Term::Undeclared)
        return m_waiting.defer(fact.tail, fact);
    if (key == Term::Type)
        return applyType(fact);

    Node* node = m_nodes.findTyped(fact.head);
    const bool isKnownKey = key == Term::Name || key == Term::BackendId || key == Term::ProcessId;
    if (!node && (isKnownKey || m_nodes.contains(fact.head)))
        return m_waiting.defer(fact.head, fact);

    Trace& trace = m_writer.trace();
    const Node::Kind kind = node ? node->kind : Node::Untyped;
    if ((kind == Node::Layer && key == Term::Name) || (kind == Node::Workload && key == Term::BackendId)) {
        node->label = fact.tail;
        if (!node->index)
            return;
        QString& text = kind == Node::Layer ? trace.layers[LayerId(*node->index)].name
                                            : trace.workloads[WorkloadId(*node->index)].backend;
        if (!text.isEmpty())
            return;
        text = m_names.labelOf(*node);
        if (kind == Node::Layer)
            armnn::describeByName(trace.layers[LayerId(*node->index)]);
        return;
    }
    applyRareLabel(fact, key, node);
}

[[gnu::noinline]] void Linker::applyRareLabel(const Fact& fact, Term key, Node* node)
{
    Trace& trace = m_writer.trace();
    const Node::Kind kind = node ? node->kind : Node::Untyped;
    if (kind == Node::Network && key == Term::ProcessId)
        return;
    if (kind == Node::Other && key == Term::Name) {
        node->label = fact.tail;
        m_others.entry(fact.head).name = m_names.labelOf(*node);
        return;
    }
    if ((kind == Node::Layer || kind == Node::Workload) && !node->index)
        return m_waiting.defer(fact.head, fact);

    std::vector<Property>& labels = kind == Node::Network ? trace.networks[NetworkId(*node->index)].labels
        : kind == Node::Layer                             ? trace.layers[LayerId(*node->index)].labels
        : kind == Node::Workload                          ? trace.workloads[WorkloadId(*node->index)].labels
                                                          : m_others.entry(fact.head).labels;
    m_others.addLabel(labels, {m_vocabulary.textOf(fact.attribute), m_vocabulary.textOf(fact.tail)});
    if (kind == Node::Inference || kind == Node::Execution)
        m_others.entry(fact.head).type = kind == Node::Inference ? u"inference"_s : u"workload_execution"_s;
}

void Linker::applyType(const Fact& fact)
{
    const Term type = m_vocabulary.termOf(fact.tail);
    // Up to 20.05 an edge is labelled so, but its two ends tell as much.
    if (type == Term::Connection)
        return;
    const Node::Kind kind = type == Term::Execution ? Node::Execution
        : type == Term::Inference                   ? Node::Inference
        : type == Term::Workload                    ? Node::Workload
        : type == Term::Layer                       ? Node::Layer
        : type == Term::Network                     ? Node::Network
                                                    : Node::Other;
    Node& node = declare(fact.head, kind);
    if (node.kind != kind)
        return m_waiting.discard(fact);
    if (kind == Node::Network || kind == Node::Layer)
        m_loss.excuse(fact.head);
    if (kind == Node::Network)
        m_networks.beginDescription(NetworkId(*node.index));
    if (kind == Node::Other) {
        node.label = fact.tail;
        m_others.entry(fact.head).type = m_names.labelOf(node);
    }
}

void Linker::applyLink(const Fact& fact)
{
    Node* tail = m_nodes.findTyped(fact.tail);
    if (!tail)
        return m_waiting.defer(fact.tail, fact);
    if (tail->kind == Node::Execution) {
        if (const Maybe<WorkloadId> workload = Maybe<WorkloadId>(m_nodes.indexOf(fact.head, Node::Workload)))
            return linkWorkload(fact, *tail, workload);
    }
    Node* head = m_nodes.findTyped(fact.head);
    if (!head) {
        head = declareImplied(fact, tail->kind);
        if (!head)
            return m_waiting.defer(fact.head, fact);
        tail = m_nodes.findTyped(fact.tail);
    }

    if (tail->kind == Node::Execution && head->kind == Node::Inference) {
        tail->inference = Maybe<InferenceId>(head->index);
        m_lifetimes.finishIfWhole(fact.tail, *tail);
    } else if (tail->kind == Node::Execution && head->kind == Node::Workload) {
        linkWorkload(fact, *tail, workloadOf(fact.head, *head));
    } else if (tail->kind == Node::Inference && head->kind == Node::Network) {
        m_networks.endDescription(NetworkId(*head->index));
        m_writer.assignInference(InferenceId(*tail->index), NetworkId(*head->index));
    } else if (tail->kind == Node::Other || head->kind == Node::Other) {
        linkOther(fact, *head, *tail);
    } else {
        linkStructure(fact, *head, *tail);
    }
}

// A head that was never declared can still be told from the link, so that its spans need not wait.
[[gnu::noinline]] Node* Linker::declareImplied(const Fact& fact, Node::Kind tail)
{
    const Term role = m_vocabulary.termOf(fact.attribute);
    const Node::Kind implied = tail == Node::Execution && role == Term::Child ? Node::Inference
        : tail == Node::Execution && role == Term::ExecutionOf                ? Node::Workload
        : tail == Node::Inference && role == Term::ExecutionOf                ? Node::Network
                                                                              : Node::Untyped;
    return implied == Node::Untyped ? nullptr : &declare(fact.head, implied);
}

[[gnu::noinline]] void Linker::linkOther(const Fact& fact, const Node& head, const Node& tail)
{
    if (tail.kind == Node::Other) {
        const QString owner = m_names.nameOf(fact.head, head);
        m_others.addLabel(m_others.entry(fact.tail).labels, {u"belongs to"_s, owner});
    } else {
        const QString part = m_names.nameOf(fact.tail, tail);
        m_others.addLabel(m_others.entry(fact.head).labels, {u"holds"_s, part});
    }
}

void Linker::linkWorkload(const Fact& fact, Node& execution, Maybe<WorkloadId> workload)
{
    execution.index = workload;
    m_lifetimes.finishIfWhole(fact.tail, execution);
    if (m_networks.isPerInference(*workload))
        m_lifetimes.keepBriefly(fact.head);
}

[[gnu::noinline]] void Linker::linkStructure(const Fact& fact, Node& head, Node& tail)
{
    if (head.kind == Node::Network && tail.kind == Node::Layer) {
        tail.index = m_networks.placeLayer(NetworkId(*head.index), fact.tail, m_names.labelOf(tail));
        return m_waiting.wake(fact.tail);
    }
    if (head.kind != Node::Layer || (tail.kind != Node::Layer && tail.kind != Node::Workload))
        return m_waiting.discard(fact);
    if (!head.index)
        return m_waiting.defer(fact.head, fact);
    if (tail.kind == Node::Workload) {
        tail.index = m_networks.placeWorkload(LayerId(*head.index), fact.tail, Maybe<WorkloadId>(tail.index),
                                              m_names.labelOf(tail));
        return m_waiting.wake(fact.tail);
    }
    if (!tail.index)
        return m_waiting.defer(fact.tail, fact);
    const Maybe<LayerId> producer =
        m_networks.findLayer(m_writer.trace().layers[LayerId(*tail.index)].network, fact.head);
    if (!producer)
        return m_waiting.defer(fact.head, fact);
    m_writer.connectLayers(*producer, LayerId(*tail.index));
}

void Linker::applyEvent(const Fact& fact)
{
    const Guid classLabel = m_vocabulary.labelOfClass(fact.attribute);
    const Term what = m_vocabulary.termOf(classLabel);
    if (what == Term::Undeclared)
        return m_waiting.defer(classLabel, fact);
    Node* node = m_nodes.findTyped(fact.head);
    const bool isLifeEvent = what == Term::StartOfLife || what == Term::EndOfLife;
    if (!node && isLifeEvent)
        return m_waiting.defer(fact.head, fact);

    const Node::Kind kind = node ? node->kind : Node::Untyped;
    const bool isVendors = kind == Node::Other || !isLifeEvent;
    const Nanos time = isVendors ? m_clock.vendorTimeOf(fact.timestamp) : m_clock.timeOf(fact.timestamp);
    if (isLifeEvent && (kind == Node::Execution || kind == Node::Inference || kind == Node::Other)) {
        std::optional<Nanos>& instant = what == Term::StartOfLife ? node->start : node->end;
        if (instant)
            return m_waiting.discard(fact);
        instant = time;
        if (what == Term::StartOfLife) {
            node->thread = m_writer.thread(fact.thread);
            if (kind == Node::Inference)
                m_writer.startInference(InferenceId(*node->index), time, node->thread);
        }
        return kind == Node::Other ? m_activities.finishIfWhole(fact.head, *node)
                                   : m_lifetimes.finishIfWhole(fact.head, *node);
    }
    m_activities.addMarker(fact, node, time);
}

// A node keeps the first kind that it is given.
Node& Linker::declare(Guid guid, Node::Kind kind)
{
    Node& node = m_nodes.findOrAdd(guid);
    if (node.kind != Node::Untyped || kind == Node::Untyped)
        return node;
    if (kind == Node::Network)
        node.index = m_networks.addNetwork(guid);
    else if (kind == Node::Inference)
        node.index = m_writer.addInference(guid);
    node.kind = kind;
    m_waiting.wake(guid);
    return node;
}

// A workload without a layer gets a row, in case it is described later. An imported output brings a new one for every
// inference, so past a point they share one.
[[gnu::noinline]] Maybe<WorkloadId> Linker::workloadOf(Guid guid, Node& node)
{
    constexpr std::size_t MostUndescribed = 12'000;
    if (++m_undescribedWorkloads > MostUndescribed)
        return m_lifetimes.unknownWorkload();
    return Maybe<WorkloadId>(node.index = m_writer.addWorkload(std::nullopt, guid, m_names.labelOf(node)));
}

void Linker::settle()
{
    // An entity that never got a type may still have a name and a life.
    for (const Guid guid : m_nodes.byAge([](const Node& node) { return node.kind == Node::Untyped; })) {
        if (!m_nodes.contains(guid) || m_nodes.findTyped(guid) || guid == m_latestEntity)
            continue;
        declare(guid, Node::Other);
        m_others.entry(guid);
        retryWaiting();
    }
    m_lifetimes.settle();
    // A vendor's entity with only one of its two events is shown as an instant.
    for (const Guid guid : m_nodes.byAge([](const Node& node) { return node.kind == Node::Other && node.start; })) {
        Node& node = *m_nodes.find(guid);
        node.end = node.start;
        m_activities.finishIfWhole(guid, node);
    }
    for (const NetworkId network : m_writer.trace().networks.ids())
        m_networks.endDescription(network);
    m_writer.settle();
}

void Linker::describe(Trace& snapshot, bool atEnd) const
{
    const Lifetimes::Loose loose = m_lifetimes.describe(snapshot, atEnd);
    std::vector<Problem>& problems = snapshot.problems;
    const std::int64_t async = countAsyncInferences(snapshot, atEnd);
    // Async inferences never send their last executions, which leaves gaps in the GUIDs too.
    if (async == 0)
        m_loss.describe(snapshot);
    addOmissions(snapshot, async);
    m_networks.addProblems(problems);
    addProblem(problems, {problem::UnfinishedSpans, loose.unfinished});
    addProblem(problems, {problem::SecondClock, m_activities.secondClockSpans()});
    addProblem(problems, {problem::TooManyLabels, m_others.omitted()});
    if (atEnd) {
        const auto unresolved =
            static_cast<std::int64_t>(m_waiting.unresolved() + m_assembler.unmatched()) + loose.startless;
        addProblem(problems, {problem::UnresolvedMessages, unresolved, {}, m_waiting.firstOffset()});
    }
}

} // namespace nnscope
