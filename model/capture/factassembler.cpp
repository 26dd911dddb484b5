// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/capture/factassembler.h"

#include "model/trace/limits.h"

#include <array>

namespace nnscope {

using decoder::LinkType;

FactAssembler::FactAssembler(Vocabulary& vocabulary)
    : m_vocabulary(vocabulary)
{
}

std::optional<Fact> FactAssembler::add(const decoder::Event& event)
{
    PartialEvent& parts = partial(event.guid);
    parts.fact.timestamp = event.timestamp;
    parts.fact.thread = event.thread;
    parts.hasTime = true;
    return takeIfWhole(event.guid, parts);
}

std::optional<Fact> FactAssembler::add(const decoder::Relationship& relationship)
{
    if (relationship.type == LinkType::Execution) {
        PartialEvent& parts = partial(relationship.tail);
        parts.fact.head = relationship.head;
        parts.hasOwner = true;
        if (relationship.hasAttribute) {
            parts.fact.attribute = relationship.attribute;
            parts.hasClass = true;
        }
        return takeIfWhole(relationship.tail, parts);
    }
    if (relationship.hasAttribute || relationship.type == LinkType::Retention) {
        m_lastRetentionLink = relationship.guid;
        return Fact{relationship.type == LinkType::Label ? Fact::Label : Fact::Link, relationship.head,
                    relationship.tail, relationship.attribute};
    }
    if (relationship.type == LinkType::Label)
        return pairLabelLink(relationship);

    if (m_keysInferred > 0 && m_vocabulary.termOfClass(relationship.tail) == Term::Undeclared)
        m_vocabulary.assumeNextClass(relationship.tail);
    PartialEvent& parts = partial(relationship.head);
    parts.fact.attribute = relationship.tail;
    parts.hasClass = true;
    return takeIfWhole(relationship.head, parts);
}

FactAssembler::PartialEvent& FactAssembler::partial(Guid event)
{
    if (m_events.size() >= limits::Unresolved) {
        m_forgotten += m_events.size();
        m_events.clear();
    }
    return m_events[event];
}

std::optional<Fact> FactAssembler::takeIfWhole(Guid event, const PartialEvent& parts)
{
    if (!parts.hasTime || !parts.hasOwner || !parts.hasClass)
        return std::nullopt;
    const Fact fact = parts.fact;
    m_events.erase(event);
    return fact;
}

// The first link gives an entity a value, and the second, whose head is the first, gives the key.
std::optional<Fact> FactAssembler::pairLabelLink(const decoder::Relationship& link)
{
    Fact fact;
    if (m_labelLinks.contains(link.head)) {
        const decoder::Relationship value = takeLabelLink(link.head);
        fact = {Fact::Label, value.head, value.tail, link.tail};
    } else if (const auto key = m_labelLinkByHead.find(link.guid);
               key != m_labelLinkByHead.end() && m_labelLinks.contains(key->second)) {
        fact = {Fact::Label, link.head, link.tail, takeLabelLink(key->second).tail};
    } else {
        if (std::max(m_labelLinks.size(), m_labelLinkByHead.size()) >= limits::Unresolved) {
            m_forgotten += m_labelLinks.size();
            m_labelLinks.clear();
            m_labelLinkByHead.clear();
        }
        m_labelLinks[link.guid] = link;
        m_labelLinkByHead[link.head] = link.guid;
        return std::nullopt;
    }
    inferTerms(fact);
    return fact;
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
