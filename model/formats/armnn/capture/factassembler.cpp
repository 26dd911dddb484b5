// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/factassembler.h"

#include "model/trace/limits.h"

#include <array>

namespace nnscope {

using decoder::LinkType;

FactAssembler::FactAssembler(Vocabulary& vocabulary)
    : m_vocabulary(vocabulary)
{
}

const Fact* FactAssembler::add(const decoder::Event& event, std::uint64_t offset)
{
    PartialEvent& parts = partial(event.guid);
    parts.timestamp = event.timestamp;
    parts.thread = event.thread;
    parts.hasTime = true;
    return takeLatestIfWhole(offset);
}

const Fact* FactAssembler::add(const decoder::Relationship& relationship, std::uint64_t offset)
{
    if (relationship.type == LinkType::Execution) {
        PartialEvent& parts = partial(relationship.tail);
        parts.owner = relationship.head;
        parts.hasOwner = true;
        if (relationship.hasAttribute) {
            parts.eventClass = relationship.attribute;
            parts.hasClass = true;
        }
        return takeLatestIfWhole(offset);
    }
    if (relationship.hasAttribute || relationship.type == LinkType::Retention) {
        m_lastRetentionLink = relationship.guid;
        m_fact = {.kind = relationship.type == LinkType::Label ? Fact::Label : Fact::Link,
                  .head = relationship.head,
                  .tail = relationship.tail,
                  .attribute = relationship.attribute,
                  .offset = offset};
        return &m_fact;
    }
    if (relationship.type == LinkType::Label)
        return pairLabelLink(relationship, offset);

    if (m_keysInferred > 0 && m_vocabulary.termOfClass(relationship.tail) == Term::Undeclared)
        m_vocabulary.assumeNextClass(relationship.tail);
    PartialEvent& parts = partial(relationship.head);
    parts.eventClass = relationship.tail;
    parts.hasClass = true;
    return takeLatestIfWhole(offset);
}

FactAssembler::PartialEvent& FactAssembler::partial(Guid event)
{
    if (m_latestGuid == event)
        return m_latest;
    if (m_latestGuid) [[unlikely]]
        setLatestAside();
    m_latestGuid = event;
    m_latest = {};
    if ((m_eventBits & bitOf(event)) != 0) [[unlikely]]
        takeUp(event);
    return m_latest;
}

[[gnu::noinline]] void FactAssembler::setLatestAside()
{
    if (m_events.size() >= limits::Unresolved) {
        m_forgotten += m_events.size();
        m_events.clear();
    }
    m_events.emplace(*m_latestGuid, m_latest);
    m_eventBits |= bitOf(*m_latestGuid);
}

[[gnu::noinline]] void FactAssembler::takeUp(Guid event)
{
    if (const auto known = m_events.find(event); known != m_events.end()) {
        m_latest = known->second;
        m_events.erase(event);
    }
    if (m_events.empty())
        m_eventBits = 0;
}

const Fact* FactAssembler::takeLatestIfWhole(std::uint64_t offset)
{
    if (!m_latest.hasTime || !m_latest.hasOwner || !m_latest.hasClass)
        return nullptr;
    m_latestGuid.reset();
    m_fact = {Fact::Event, m_latest.owner, 0, m_latest.eventClass, m_latest.timestamp, m_latest.thread, offset};
    return &m_fact;
}

// The first link gives an entity a value, and the second, whose head is the first, gives the key.
[[gnu::noinline]] const Fact* FactAssembler::pairLabelLink(const decoder::Relationship& link, std::uint64_t offset)
{
    if (m_labelLinks.contains(link.head)) {
        const decoder::Relationship value = takeLabelLink(link.head);
        m_fact = {Fact::Label, value.head, value.tail, link.tail};
    } else if (const auto key = m_labelLinkByHead.find(link.guid);
               key != m_labelLinkByHead.end() && m_labelLinks.contains(key->second)) {
        m_fact = {Fact::Label, link.head, link.tail, takeLabelLink(key->second).tail};
    } else {
        if (std::max(m_labelLinks.size(), m_labelLinkByHead.size()) >= limits::Unresolved) {
            m_forgotten += m_labelLinks.size();
            m_labelLinks.clear();
            m_labelLinkByHead.clear();
        }
        m_labelLinks[link.guid] = link;
        m_labelLinkByHead[link.head] = link.guid;
        return nullptr;
    }
    m_fact.offset = offset;
    inferTerms(m_fact);
    return &m_fact;
}

decoder::Relationship FactAssembler::takeLabelLink(Guid guid)
{
    const decoder::Relationship link = m_labelLinks.at(guid);
    m_labelLinks.erase(guid);
    m_labelLinkByHead.erase(link.head);
    return link;
}

// 20.02 never declares its well-known labels, but it first uses them in a fixed order.
void FactAssembler::inferTerms(const Fact& fact)
{
    constexpr std::array Keys{Term::Type, Term::Name, Term::BackendId};
    constexpr std::array Types{Term::Network, Term::Layer, Term::Workload, Term::Inference, Term::Execution};
    if (m_vocabulary.termOf(fact.attribute) == Term::Undeclared && m_keysInferred < Keys.size())
        m_vocabulary.assume(fact.attribute, Keys[m_keysInferred++]);
    if (m_keysInferred == 0 || m_vocabulary.termOf(fact.attribute) != Term::Type
        || m_vocabulary.termOf(fact.tail) != Term::Undeclared)
        return;
    if (m_typesInferred > 0 && fact.head == m_lastRetentionLink)
        m_vocabulary.assume(fact.tail, Term::Connection);
    else if (m_typesInferred < Types.size())
        m_vocabulary.assume(fact.tail, Types[m_typesInferred++]);
}

} // namespace nnscope
