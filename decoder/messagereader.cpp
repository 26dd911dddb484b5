// SPDX-License-Identifier: GPL-3.0-or-later
#include "messagereader.h"

#include "framing.h"

#include <array>
#include <cstring>
#include <utility>

namespace nnscope::decoder {
namespace {

constexpr std::uint64_t SpanSize = SpanRun::BytesOfSpan;

/// SpanSize bytes that may be the eight messages of a span: little-endian, in the layout of 20.08.
class SpanBytes {
public:
    explicit SpanBytes(const std::byte* start)
        : m_start(start)
    {
    }

    /// Whether a packet can end after so many bytes of a span: it holds only whole messages.
    static bool canSplitAt(std::uint64_t size)
    {
        return size == Type || size == Owner1 || size == Owner2 || size == Event1 || size == Link1 || size == Event2
            || size == Link2;
    }

    bool isSpan() const
    {
        const Guid entity = u64(EntityGuid);
        return u32(0) == EntityId && isLink(Type, LinkType::Label) && isLink(Owner1, LinkType::Retention)
            && isLink(Owner2, LinkType::Retention) && u32(Event1) == EventId && isLink(Link1, LinkType::Execution)
            && u32(Event2) == EventId && isLink(Link2, LinkType::Execution) && u64(Type + Head) == entity
            && u64(Owner1 + Tail) == entity && u64(Owner2 + Tail) == entity && u64(Link1 + Head) == entity
            && u64(Link2 + Head) == entity && u64(Link1 + Tail) == u64(Event1 + EventGuid)
            && u64(Link2 + Tail) == u64(Event2 + EventGuid);
    }

    /// Whether it differs from that one only in what item() gives.
    bool isLike(const SpanMessages& span) const
    {
        return u64(Type + Tail) == span.label && u64(Type + Attribute) == span.labelAttribute
            && u64(Owner1 + Head) == span.firstOwner && u64(Owner1 + Attribute) == span.firstAttribute
            && u64(Owner2 + Attribute) == span.secondAttribute && u32(Event1 + Thread) == span.firstEvent.thread
            && u64(Link1 + Attribute) == span.firstClass && u32(Event2 + Thread) == span.secondEvent.thread
            && u64(Link2 + Attribute) == span.secondClass;
    }

    SpanMessages messages() const
    {
        return {u64(EntityGuid),         u64(Type + Tail),   u64(Type + Attribute),   u64(Owner1 + Head),
                u64(Owner1 + Attribute), u64(Owner2 + Head), u64(Owner2 + Attribute), event(Event1),
                u64(Link1 + Attribute),  event(Event2),      u64(Link2 + Attribute)};
    }

    SpanRun::Item item() const
    {
        return {u64(EntityGuid),         u64(Owner2 + Head),      u64(Event1 + Timestamp),
                u64(Event1 + EventGuid), u64(Event2 + Timestamp), u64(Event2 + EventGuid)};
    }

private:
    // Where each message begins, and then the fields within a message.
    static constexpr int Type = 12, Owner1 = 52, Owner2 = 92, Event1 = 132, Link1 = 156, Event2 = 196, Link2 = 220;
    static constexpr int EntityGuid = 4, Head = 16, Tail = 24, Attribute = 32, Timestamp = 4, Thread = 12,
                         EventGuid = 16;

    std::uint32_t u32(int offset) const { return loadNumber<std::uint32_t>(m_start + offset, false); }
    std::uint64_t u64(int offset) const { return loadNumber<std::uint64_t>(m_start + offset, false); }
    bool isLink(int offset, LinkType type) const { return u64(offset) == (RelationshipId | std::uint64_t(type) << 32); }
    Event event(int offset) const { return {u64(offset + Timestamp), u32(offset + Thread), u64(offset + EventGuid)}; }

    const std::byte* m_start;
};

/// A mapped file is not in the processor's cache, whose own prefetching stops at every page. Any address will do.
void prefetchNextPacket(const std::byte* at, std::size_t size)
{
    constexpr std::size_t Ahead = 4096;
    constexpr std::size_t CacheLine = 64;
    const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(at) + Ahead;
#pragma GCC unroll 4
    for (std::size_t line = 0; line < size / CacheLine; ++line)
        __builtin_prefetch(std::bit_cast<const void*>(first + line * CacheLine));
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

[[gnu::noinline, gnu::flatten]] void MessageReader::read(const ByteReader& body, Bytes after, StreamHandler& handler,
                                                         std::uint64_t& offset)
{
    const std::uint64_t bodyOffset = offset;
    if (!m_hasAttributes || m_threadIdSize != 4 || body.isBigEndian()) {
        for (std::uint64_t at = 0; at < body.size(); at += readMessage(body, at, handler))
            offset = bodyOffset + at;
        return;
    }

    // Today's layout gets code of its own, in which the byte order is a constant.
    const ByteReader little(body.bytes(), false);
    for (std::uint64_t at = std::exchange(m_takenOfNextBody, 0); at < little.size();) {
        const Bytes rest = little.bytes().subspan(at);
        prefetchNextPacket(rest.data(), 64);
        offset = bodyOffset + at;
        if (rest.size() >= SpanSize && SpanBytes(rest.data()).isSpan())
            at += readSpans(body, at, handler, offset);
        else if (rest.size() < SpanSize && SpanBytes::canSplitAt(rest.size()) && little.u32(at) == EntityId
                 && offerSplitSpan(rest, after, handler))
            return;
        else
            at += readMessage(little, at, handler);
    }
}

// Nearly every packet ends inside a span, whose rest begins the next packet unless another thread's comes between.
[[gnu::noinline, gnu::flatten]] bool MessageReader::offerSplitSpan(Bytes beginning, Bytes after, StreamHandler& handler)
{
    const std::string_view next = firstPacket(charactersOf(after), ByteOrder::Little);
    const std::size_t missing = SpanSize - beginning.size();
    if (next.size() < PacketHeaderSize + missing
        || kindOfPacket(next, ByteOrder::Little) != PacketKind::TimelineMessages
        || hasSequenceNumber(next, ByteOrder::Little))
        return false;

    std::array<std::byte, SpanSize> joined;
    std::memcpy(joined.data(), beginning.data(), beginning.size());
    std::memcpy(joined.data() + beginning.size(), next.data() + PacketHeaderSize, missing);
    const SpanBytes span(joined.data());
    const SpanRun::Item item = span.item();
    if (!span.isSpan() || handler.takeSpans({span.messages(), {&item, 1}}) == 0)
        return false;
    prefetchNextPacket(beginning.data(), SpanSize + 64);
    m_takenOfNextBody = missing;
    return true;
}

// A span begins at `at`. Returns the size of the run that it begins.
[[gnu::noinline, gnu::flatten]] std::uint64_t MessageReader::readSpans(const ByteReader& body, std::uint64_t at,
                                                                       StreamHandler& handler, std::uint64_t& offset)
{
    const std::byte* const start = body.bytes().data();
    const SpanMessages shared = SpanBytes(start + at).messages();
    const std::size_t most = std::min<std::size_t>((body.size() - at) / SpanSize, SpanRun::Longest);
    std::array<SpanRun::Item, SpanRun::Longest> items;
    std::size_t count = 0;
    const std::byte* next = start + at;
    do {
        prefetchNextPacket(next, SpanSize);
        items[count++] = SpanBytes(next).item();
        next += SpanSize;
    } while (count < most && SpanBytes(next).isSpan() && SpanBytes(next).isLike(shared));

    const std::uint64_t bodyOffset = offset - at;
    for (std::span<const SpanRun::Item> rest = std::span(items).first(count); !rest.empty();) {
        offset = bodyOffset + at;
        const std::size_t taken = std::min(handler.takeSpans({shared, rest}), rest.size());
        const std::size_t passed = std::max<std::size_t>(taken, 1);
        const std::uint64_t end = at + passed * SpanSize;
        if (taken == 0 && !handler.takeSpan(SpanBytes(start + at).messages())) {
            for (; at < end; at += readMessage(body, at, handler))
                offset = bodyOffset + at;
        }
        at = end;
        rest = rest.subspan(passed);
    }
    return count * SpanSize;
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
    case RelationshipId: {
        const ByteReader link = body.part(at, 32);
        if (link.u32(4) > std::uint32_t(LinkType::Label))
            throw Damage{"a relationship has an unknown link type"};
        handler.onRelationship({LinkType(link.u32(4)), m_hasAttributes, link.u64(8), link.u64(16), link.u64(24),
                                m_hasAttributes ? body.u64(at + 32) : 0});
        return m_hasAttributes ? 40 : 32;
    }
    case EventId: {
        const ByteReader event = body.part(at, 24);
        const bool isNarrow = threadIdSize(body, at) == 4;
        handler.onEvent(
            {event.u64(4), isNarrow ? event.u32(12) : event.u64(12), isNarrow ? event.u64(16) : body.u64(at + 20)});
        return isNarrow ? 24 : 28;
    }
    default:
        throw Damage{"a timeline message has an unknown id"};
    }
}

} // namespace nnscope::decoder
