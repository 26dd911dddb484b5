// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/capture/linker.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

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

void Linker::add(const decoder::Entity& entity, std::uint64_t offset)
{
    m_loss.note(entity.guid, offset);
    m_latestEntity = entity.guid;
    if (m_nodes.size() >= m_forgetAt)
        forgetOldest();
    declare(entity.guid, Kind::Untyped);
}

void Linker::add(const decoder::Event& event, std::uint64_t offset)
{
    submit(m_assembler.add(event), offset);
}

void Linker::add(const decoder::Relationship& relationship, std::uint64_t offset)
{
    // A network that is sent again brings no new entities, only new links.
    if (relationship.type == decoder::LinkType::Retention) {
        const Node* head = typedNode(relationship.head);
        if (head && (head->kind == Kind::Layer || head->kind == Kind::Network))
            m_loss.note(relationship.guid, offset);
    }
    submit(m_assembler.add(relationship), offset);
}

bool Linker::takeSpan(const decoder::SpanMessages& messages, std::uint64_t offset)
{
    const std::array terms{messages.label,           messages.labelAttribute, messages.firstAttribute,
                           messages.secondAttribute, messages.firstClass,     messages.secondClass};
    if (terms != m_spanTerms || m_spanRevision != m_vocabulary.revision()) [[unlikely]] {
        if (m_vocabulary.termOf(messages.label) != Term::Execution
            || m_vocabulary.termOf(messages.labelAttribute) != Term::Type
            || m_vocabulary.termOfClass(messages.firstClass) != Term::StartOfLife
            || m_vocabulary.termOfClass(messages.secondClass) != Term::EndOfLife)
            return false;
        m_spanTerms = terms;
        m_spanRevision = m_vocabulary.revision();
    }
    if (m_spanInference.index == NoIndex || m_spanInference.guid != messages.firstOwner) {
        const Node* inference = typedNode(messages.firstOwner);
        if (!inference || inference->kind != Kind::Inference)
            return false;
        m_spanInference = {messages.firstOwner, inference->index};
    }
    Found& lasting = lastingWorkloadLike(messages.secondOwner);
    Index row = lasting.guid == messages.secondOwner ? lasting.index : NoIndex;
    bool isPerInference = false;
    if (row == NoIndex) {
        const Node* workload = typedNode(messages.secondOwner);
        if (!workload || workload->kind != Kind::Workload || workload->index == NoIndex)
            return false;
        row = workload->index;
        isPerInference = m_writer.trace().workloads[row].isPerInference;
        if (!isPerInference)
            lasting = {messages.secondOwner, row};
    }
    if ((nodesLike(messages.entity) > 0 && m_nodes.contains(messages.entity)) || m_waiting.awaits(messages.entity)
        || m_assembler.awaitsEvent(messages.firstEvent.guid) || m_assembler.awaitsEvent(messages.secondEvent.guid))
        [[unlikely]]
        return false;

    m_loss.note(messages.entity, offset);
    m_latestEntity = messages.entity;
    if (m_spanThread.index == NoIndex || m_spanThread.guid != messages.firstEvent.thread)
        m_spanThread = {messages.firstEvent.thread, m_writer.thread(messages.firstEvent.thread)};
    const TimeRange span{m_clock.timeOf(messages.firstEvent.timestamp), m_clock.timeOf(messages.secondEvent.timestamp)};
    m_writer.addExecution(span, m_spanThread.index, row, m_spanInference.index);
    if (isPerInference)
        keepBriefly(messages.secondOwner);
    return true;
}

void Linker::submit(std::optional<Fact> fact, std::uint64_t offset)
{
    if (!fact)
        return;
    if (m_nodes.size() >= m_forgetAt)
        forgetOldest();
    fact->offset = offset;
    apply(*fact);
    retryWaiting();
}

void Linker::retryWaiting()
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

    Node* node = typedNode(fact.head);
    const bool isKnownKey = key == Term::Name || key == Term::BackendId || key == Term::ProcessId;
    if (!node && (isKnownKey || m_nodes.contains(fact.head)))
        return m_waiting.defer(fact.head, fact);

    Trace& trace = m_writer.trace();
    const Kind kind = node ? node->kind : Kind::Untyped;
    if ((kind == Kind::Layer && key == Term::Name) || (kind == Kind::Workload && key == Term::BackendId)) {
        node->label = fact.tail;
        if (node->index == NoIndex)
            return;
        QString& text = kind == Kind::Layer ? trace.layers[node->index].name : trace.workloads[node->index].backend;
        if (text.isEmpty())
            text = labelOf(*node);
        return;
    }
    if (kind == Kind::Network && key == Term::ProcessId)
        return;
    if (kind == Kind::Other && key == Term::Name) {
        node->label = fact.tail;
        m_others.entry(fact.head).name = labelOf(*node);
        return;
    }
    if ((kind == Kind::Layer || kind == Kind::Workload) && node->index == NoIndex)
        return m_waiting.defer(fact.head, fact);

    std::vector<Property>& labels = kind == Kind::Network ? trace.networks[node->index].labels
        : kind == Kind::Layer                             ? trace.layers[node->index].labels
        : kind == Kind::Workload                          ? trace.workloads[node->index].labels
                                                          : m_others.entry(fact.head).labels;
    m_others.addLabel(labels, {m_vocabulary.textOf(fact.attribute), m_vocabulary.textOf(fact.tail)});
    if (kind == Kind::Inference || kind == Kind::Execution)
        m_others.entry(fact.head).type = kind == Kind::Inference ? u"inference"_s : u"workload_execution"_s;
}

void Linker::applyType(const Fact& fact)
{
    const Term type = m_vocabulary.termOf(fact.tail);
    // Up to 20.05 an edge is labelled so, but its two ends tell as much.
    if (type == Term::Connection)
        return;
    const Kind kind = type == Term::Execution ? Kind::Execution
        : type == Term::Inference             ? Kind::Inference
        : type == Term::Workload              ? Kind::Workload
        : type == Term::Layer                 ? Kind::Layer
        : type == Term::Network               ? Kind::Network
                                              : Kind::Other;
    Node& node = declare(fact.head, kind);
    if (node.kind != kind)
        return m_waiting.discard(fact);
    if (kind == Kind::Network || kind == Kind::Layer)
        m_loss.excuse(fact.head);
    if (kind == Kind::Network)
        m_networks.beginDescription(node.index);
    if (kind == Kind::Other) {
        node.label = fact.tail;
        m_others.entry(fact.head).type = labelOf(node);
    }
}

void Linker::applyLink(const Fact& fact)
{
    Node* tail = typedNode(fact.tail);
    if (!tail)
        return m_waiting.defer(fact.tail, fact);
    Node* head = typedNode(fact.head);
    if (!head) {
        // What was never declared can still be told from the link, so that its spans need not wait.
        const Term role = m_vocabulary.termOf(fact.attribute);
        const Kind implied = tail->kind == Kind::Execution && role == Term::Child ? Kind::Inference
            : tail->kind == Kind::Execution && role == Term::ExecutionOf          ? Kind::Workload
            : tail->kind == Kind::Inference && role == Term::ExecutionOf          ? Kind::Network
                                                                                  : Kind::Untyped;
        if (implied == Kind::Untyped)
            return m_waiting.defer(fact.head, fact);
        head = &declare(fact.head, implied);
        tail = typedNode(fact.tail);
    }

    if (tail->kind == Kind::Execution && head->kind == Kind::Inference) {
        tail->inference = head->index;
        finishIfWhole(fact.tail, *tail);
    } else if (tail->kind == Kind::Execution && head->kind == Kind::Workload) {
        const Index workload = tail->index = workloadOf(fact.head, *head);
        finishIfWhole(fact.tail, *tail);
        if (m_writer.trace().workloads[workload].isPerInference)
            keepBriefly(fact.head);
    } else if (tail->kind == Kind::Inference && head->kind == Kind::Network) {
        m_networks.endDescription(head->index);
        m_writer.assignInference(tail->index, head->index);
    } else if (tail->kind == Kind::Other) {
        const QString owner = nameOf(fact.head, *head);
        m_others.addLabel(m_others.entry(fact.tail).labels, {u"belongs to"_s, owner});
    } else if (head->kind == Kind::Other) {
        const QString part = nameOf(fact.tail, *tail);
        m_others.addLabel(m_others.entry(fact.head).labels, {u"holds"_s, part});
    } else {
        linkStructure(fact, *head, *tail);
    }
}

void Linker::linkStructure(const Fact& fact, Node& head, Node& tail)
{
    if (head.kind == Kind::Network && tail.kind == Kind::Layer) {
        tail.index = m_networks.placeLayer(head.index, fact.tail, labelOf(tail));
        return m_waiting.wake(fact.tail);
    }
    if (head.kind != Kind::Layer || (tail.kind != Kind::Layer && tail.kind != Kind::Workload))
        return m_waiting.discard(fact);
    if (head.index == NoIndex)
        return m_waiting.defer(fact.head, fact);
    if (tail.kind == Kind::Workload) {
        tail.index = m_networks.placeWorkload(head.index, fact.tail, tail.index, labelOf(tail));
        return m_waiting.wake(fact.tail);
    }
    if (tail.index == NoIndex)
        return m_waiting.defer(fact.tail, fact);
    const Index producer = m_networks.findLayer(m_writer.trace().layers[tail.index].network, fact.head);
    if (producer == NoIndex)
        return m_waiting.defer(fact.head, fact);
    m_writer.connectLayers(producer, tail.index);
}

void Linker::applyEvent(const Fact& fact)
{
    const Guid classLabel = m_vocabulary.labelOfClass(fact.attribute);
    const Term what = m_vocabulary.termOf(classLabel);
    if (what == Term::Undeclared)
        return m_waiting.defer(classLabel, fact);
    Node* node = typedNode(fact.head);
    const bool isLifeEvent = what == Term::StartOfLife || what == Term::EndOfLife;
    if (!node && isLifeEvent)
        return m_waiting.defer(fact.head, fact);

    const Nanos time = m_clock.timeOf(fact.timestamp);
    const Kind kind = node ? node->kind : Kind::Untyped;
    if (isLifeEvent && (kind == Kind::Execution || kind == Kind::Inference || kind == Kind::Other)) {
        std::optional<Nanos>& instant = what == Term::StartOfLife ? node->start : node->end;
        if (instant)
            return m_waiting.discard(fact);
        instant = time;
        if (what == Term::StartOfLife) {
            node->thread = m_writer.thread(fact.thread);
            if (kind == Kind::Inference)
                m_writer.startInference(node->index, time, node->thread);
        }
        return finishIfWhole(fact.head, *node);
    }

    const bool isLoad = kind == Kind::Network && what == Term::StartOfLife;
    const bool isNamed = kind == Kind::Network || kind == Kind::Layer || kind == Kind::Other;
    const QString name = isLoad ? nameOf(fact.head, *node) + u" loaded"_s
        : isNamed               ? m_vocabulary.textOf(classLabel) + u": "_s + nameOf(fact.head, *node)
                                : m_vocabulary.textOf(classLabel);
    m_writer.addActivity(
        {time, time}, isLoad ? Activity::NetworkLoad : Activity::Vendor, m_writer.name(name),
        {m_writer.thread(fact.thread), isLoad ? TraceWriter::AboveExecutions : TraceWriter::BelowExecutions});
}

Linker::Node* Linker::typedNode(Guid guid)
{
    const auto known = m_nodes.find(guid);
    return known == m_nodes.end() || known->second.kind == Kind::Untyped ? nullptr : &known.value();
}

// A node keeps the first kind that it is given.
Linker::Node& Linker::declare(Guid guid, Kind kind)
{
    const auto [entry, isNew] = m_nodes.try_emplace(guid);
    Node& node = entry.value();
    if (isNew) {
        node.birth = ++m_births;
        ++nodesLike(guid);
    }
    if (node.kind != Kind::Untyped || kind == Kind::Untyped)
        return node;
    if (kind == Kind::Network)
        node.index = m_networks.addNetwork(guid);
    else if (kind == Kind::Inference)
        node.index = m_writer.addInference(guid);
    node.kind = kind;
    m_waiting.wake(guid);
    return node;
}

// A workload without a layer gets a row, in case it is described later. An imported output brings a new one for every
// inference, so past a point they share one.
Index Linker::workloadOf(Guid guid, Node& node)
{
    constexpr std::size_t MostUndescribed = 12'000;
    if (node.index != NoIndex)
        return node.index;
    if (++m_undescribedWorkloads > MostUndescribed)
        return unknownWorkload();
    return node.index = m_writer.addWorkload(NoIndex, guid, labelOf(node));
}

QString Linker::nameOf(Guid guid, const Node& node)
{
    switch (node.kind) {
    case Kind::Network:
        return u"Network %1"_s.arg(node.index + 1);
    case Kind::Inference:
        return u"inference #%1"_s.arg(guid);
    case Kind::Execution:
        return u"execution #%1"_s.arg(guid);
    case Kind::Workload:
        return u"workload #%1"_s.arg(guid);
    default:
        return node.label ? labelOf(node) : u"entity #%1"_s.arg(guid);
    }
}

QString Linker::labelOf(const Node& node) const
{
    const QString text = node.label ? m_vocabulary.textOf(*node.label) : QString();
    return node.kind == Kind::Workload ? printable(text) : text;
}

} // namespace nnscope
