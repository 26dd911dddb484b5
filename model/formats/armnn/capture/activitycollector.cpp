// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/activitycollector.h"

#include "model/trace/limits.h"

using namespace Qt::StringLiterals;

namespace nnscope {

ActivityCollector::ActivityCollector(TraceWriter& writer, StreamClock& clock, Vocabulary& vocabulary, NodeNames& names)
    : m_writer(writer)
    , m_clock(clock)
    , m_vocabulary(vocabulary)
    , m_names(names)
{
}

[[gnu::noinline]] void ActivityCollector::addMarker(const Fact& fact, const Node* node, Nanos time)
{
    const Guid classLabel = m_vocabulary.labelOfClass(fact.attribute);
    const Term what = m_vocabulary.termOf(classLabel);
    const Node::Kind kind = node ? node->kind : Node::Untyped;
    const bool isOfLife = kind == Node::Network && (what == Term::StartOfLife || what == Term::EndOfLife);
    const bool isLoad = what == Term::StartOfLife;
    const bool isNamed = kind == Node::Network || kind == Node::Layer || kind == Node::Other;
    const QString name = isOfLife ? m_names.nameOf(fact.head, *node) + (isLoad ? u" loaded"_s : u" unloaded"_s)
        : isNamed                 ? m_vocabulary.textOf(classLabel) + u": "_s + m_names.nameOf(fact.head, *node)
                                  : m_vocabulary.textOf(classLabel);
    const Index thread = m_writer.thread(fact.thread);
    if (isOfLife && limits::isInstant(time)) {
        Network& network = m_writer.trace().networks[NetworkId(*node->index)];
        std::optional<LifeEvent>& event = isLoad ? network.startOfLife : network.endOfLife;
        event = event.value_or(LifeEvent{time, thread});
    }
    if (isOfLife)
        m_writer.addActivity({time, time}, Activity::NetworkLoad, m_writer.name(name), {thread});
    else
        addVendorSpan({time, time}, name, thread);
}

void ActivityCollector::addVendorSpan(TimeRange span, const QString& name, Index thread)
{
    const std::optional<TimeRange> moved = m_clock.fromSecondClock(span, m_writer.trace().extent.end);
    m_secondClockSpans += moved ? 1 : 0;
    m_writer.addActivity(moved.value_or(span), Activity::Vendor, m_writer.name(name),
                         {.thread = thread, .side = TraceWriter::BelowExecutions, .estimated = moved.has_value()});
}

[[gnu::noinline]] void ActivityCollector::finishIfWhole(Guid guid, Node& node)
{
    if (!node.start || !node.end)
        return;
    addVendorSpan({*node.start, *node.end}, m_names.nameOf(guid, node), node.thread);
    node.start = node.end = std::nullopt;
}

} // namespace nnscope
