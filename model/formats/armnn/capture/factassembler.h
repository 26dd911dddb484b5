// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/vocabulary.h"

#include <optional>

namespace nnscope {

/// One whole statement of the stream, the same in every release.
struct Fact {
    enum Kind : std::uint8_t {
        Label, ///< `head` has the value `tail` for the key `attribute`.
        Link, ///< `head` owns or feeds `tail`. The attribute is 0 up to 20.05.
        Event, ///< Something of the class `attribute` happened to `head`.
    };

    Kind kind = Label;
    Guid head = 0;
    Guid tail = 0;
    Guid attribute = 0;
    std::uint64_t timestamp = 0;
    std::uint64_t thread = 0;
    std::uint64_t offset = 0;
    int deferrals = 0;
};

/// Puts together the facts that take several messages, which may come in any order: an event and its link, and up to
/// 20.05 a link and the second one that describes it.
class FactAssembler {
public:
    explicit FactAssembler(Vocabulary& vocabulary);

    /// The fact that the message completes, valid until the next call, or null.
    const Fact* add(const decoder::Event& event, std::uint64_t offset);
    const Fact* add(const decoder::Relationship& relationship, std::uint64_t offset);

    bool awaitsAnyEvent() const { return m_latestGuid || m_eventBits != 0; }
    bool awaitsEvent(Guid event) const
    {
        return m_latestGuid == event || ((m_eventBits & bitOf(event)) != 0 && m_events.contains(event));
    }

    /// Parts that have not found the rest.
    std::size_t unmatched() const
    {
        return m_forgotten + m_events.size() + (m_latestGuid ? 1 : 0) + m_labelLinks.size();
    }

private:
    struct PartialEvent {
        Guid owner = 0;
        Guid eventClass = 0;
        std::uint64_t timestamp = 0;
        std::uint64_t thread = 0;
        bool hasTime = false;
        bool hasOwner = false;
        bool hasClass = false;
    };

    static std::uint64_t bitOf(Guid event) { return std::uint64_t(1) << (event * 0x9e3779b97f4a7c15 >> 58); }

    PartialEvent& partial(Guid event);
    void setLatestAside();
    void takeUp(Guid event);
    const Fact* takeLatestIfWhole(std::uint64_t offset);
    const Fact* pairLabelLink(const decoder::Relationship& link, std::uint64_t offset);
    decoder::Relationship takeLabelLink(Guid guid);
    void inferTerms(const Fact& fact);

    Vocabulary& m_vocabulary;
    Fact m_fact;

    /// The parts of an event nearly always follow each other, so the latest one is kept out of the map.
    std::optional<Guid> m_latestGuid;
    PartialEvent m_latest;
    GuidMap<PartialEvent> m_events;
    /// The bits of all that were in the map since it was last empty. With several threads it often holds one or two.
    std::uint64_t m_eventBits = 0;
    GuidMap<decoder::Relationship> m_labelLinks;
    GuidMap<Guid> m_labelLinkByHead;
    std::size_t m_forgotten = 0;

    Guid m_lastRetentionLink = 0;
    std::size_t m_keysInferred = 0;
    std::size_t m_typesInferred = 0;
};

} // namespace nnscope
