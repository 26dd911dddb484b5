// SPDX-License-Identifier: GPL-3.0-or-later
#include "messagereader.h"

#include "framing.h"

namespace nnscope::decoder {
namespace {

constexpr std::uint64_t SpanSize = 260;

// Little-endian, in the layout of 20.08, with at least SpanSize bytes to read.
bool matchSpan(const std::byte* at, SpanMessages& span)
{
    const auto u32 = [at](int offset) { return loadNumber<std::uint32_t>(at + offset, false); };
    const auto u64 = [at](int offset) { return loadNumber<std::uint64_t>(at + offset, false); };
    const auto isLink = [&](int offset, LinkType type) {
        return u64(offset) == (RelationshipId | std::uint64_t(type) << 32);
    };
    constexpr int Type = 12, Owner1 = 52, Owner2 = 92, Event1 = 132, Link1 = 156, Event2 = 196, Link2 = 220;
    constexpr int Head = 16, Tail = 24, Attribute = 32;
    const auto event = [&](int offset) { return Event{u64(offset + 4), u32(offset + 12), u64(offset + 16)}; };

    if (u32(0) != EntityId)
        return false;
    span = {u64(4),
            u64(Type + Tail),
            u64(Type + Attribute),
            u64(Owner1 + Head),
            u64(Owner1 + Attribute),
            u64(Owner2 + Head),
            u64(Owner2 + Attribute),
            event(Event1),
            u64(Link1 + Attribute),
            event(Event2),
            u64(Link2 + Attribute)};
    return isLink(Type, LinkType::Label) && isLink(Owner1, LinkType::Retention) && isLink(Owner2, LinkType::Retention)
        && u32(Event1) == EventId && isLink(Link1, LinkType::Execution) && u32(Event2) == EventId
        && isLink(Link2, LinkType::Execution) && u64(Type + Head) == span.entity && u64(Owner1 + Tail) == span.entity
        && u64(Owner2 + Tail) == span.entity && u64(Link1 + Head) == span.entity && u64(Link2 + Head) == span.entity
        && u64(Link1 + Tail) == span.firstEvent.guid && u64(Link2 + Tail) == span.secondEvent.guid;
}

} // namespace

void MessageReader::learn(const StreamMetadata& metadata)
{
    constexpr std::size_t VersionsUpTo2005 = 6;
    if (!m_declared)
        m_hasClassNames = m_hasAttributes = metadata.packetVersions.size() != VersionsUpTo2005;
}

void MessageReader::learn(const MessageDirectory& directory)
{
    m_declared = true;
    m_threadIdSize = directory.threadIdSize;
    for (const MessageDeclaration& declaration : directory.declarations) {
        if (declaration.id == EventClassId)
            m_hasClassNames = declaration.argumentTypes != "p";
        else if (declaration.id == RelationshipId)
            m_hasAttributes = declaration.argumentTypes != "Ippp";
    }
}

void MessageReader::read(const ByteReader& body, StreamHandler& handler, std::uint64_t& offset)
{
    const std::uint64_t bodyOffset = offset;
    const bool spansPossible = m_hasAttributes && m_threadIdSize == 4 && !body.isBigEndian();
    for (std::uint64_t at = 0; at < body.size();) {
        offset = bodyOffset + at;
        const bool taken = spansPossible && body.size() - at >= SpanSize && matchSpan(body.bytes().data() + at, m_span)
            && handler.takeSpan(m_span);
        at += taken ? SpanSize : readMessage(body, at, handler);
    }
}

// 20.02 can send events before its directory. It has one message in a packet, whose length then gives the width.
std::uint64_t MessageReader::threadIdSize(const ByteReader& body, std::uint64_t at) const
{
    if (m_declared || m_hasAttributes)
        return m_threadIdSize;
    return body.size() - at == 24 ? 4 : 8;
}

std::uint64_t MessageReader::readMessage(const ByteReader& body, std::uint64_t at, StreamHandler& handler)
{
    switch (body.u32(at)) {
    case LabelId:
        body.require(at + 12, body.stringSize(at + 12));
        handler.onLabel({body.u64(at + 4), body.string(at + 12)});
        return 12 + body.stringSize(at + 12);
    case EntityId:
        handler.onEntity({body.u64(at + 4)});
        return 12;
    case EventClassId:
        handler.onEventClass({body.u64(at + 4), m_hasClassNames ? body.u64(at + 12) : 0});
        return m_hasClassNames ? 20 : 12;
    case RelationshipId:
        if (body.u32(at + 4) > std::uint32_t(LinkType::Label))
            throw Damage{"a relationship has an unknown link type"};
        handler.onRelationship({LinkType(body.u32(at + 4)), m_hasAttributes, body.u64(at + 8), body.u64(at + 16),
                                body.u64(at + 24), m_hasAttributes ? body.u64(at + 32) : 0});
        return m_hasAttributes ? 40 : 32;
    case EventId: {
        const std::uint64_t width = threadIdSize(body, at);
        handler.onEvent(
            {body.u64(at + 4), width == 4 ? body.u32(at + 12) : body.u64(at + 12), body.u64(at + 12 + width)});
        return 20 + width;
    }
    default:
        throw Damage{"a timeline message has an unknown id"};
    }
}

} // namespace nnscope::decoder
