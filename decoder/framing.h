// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "bytereader.h"
#include "commands.h"

#include <algorithm>
#include <optional>

/// Finds the packets of a stream, for the decoder and for those who only pass them on.
namespace nnscope::decoder {

/// The first word of each message in a timeline packet.
enum MessageId : std::uint32_t { LabelId, EntityId, EventClassId, RelationshipId, EventId };

inline std::string_view charactersOf(Bytes bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// `bytes` must reach four bytes beyond `offset`.
inline std::uint32_t wordAt(std::string_view bytes, std::size_t offset, ByteOrder order)
{
    return loadNumber<std::uint32_t>(reinterpret_cast<const std::byte*>(&bytes[offset]), order == ByteOrder::Big);
}

// These four need a whole header.

inline bool isTimelinePacket(std::string_view packet, ByteOrder order)
{
    return wordAt(packet, 0, order) >> 26 == 1;
}

inline PacketKind kindOfPacket(std::string_view packet, ByteOrder order)
{
    constexpr std::uint32_t StreamIdBits = 0xff;
    return static_cast<PacketKind>(wordAt(packet, 0, order) & ~(isTimelinePacket(packet, order) ? StreamIdBits : 0));
}

constexpr std::uint32_t SequenceFlag = 1U << 24;

/// Whether four bytes of a sequence number come before the body.
inline bool hasSequenceNumber(std::string_view packet, ByteOrder order)
{
    return isTimelinePacket(packet, order) && (wordAt(packet, 4, order) & SequenceFlag) != 0;
}

/// With the header, as that states it.
inline std::size_t sizeOfPacket(std::string_view packet, ByteOrder order)
{
    const std::uint32_t length = wordAt(packet, 4, order) & ~(hasSequenceNumber(packet, order) ? SequenceFlag : 0);
    return PacketHeaderSize + std::min<std::size_t>(length, MaxPacketBody + 1);
}

/// Whether `bytes` start with a length that no packet has.
inline bool isFramingLost(std::string_view bytes, ByteOrder order)
{
    return bytes.size() >= PacketHeaderSize && sizeOfPacket(bytes, order) > PacketHeaderSize + MaxPacketBody;
}

/// The packet at the start of `bytes`, with its header. Empty while it is incomplete.
inline std::string_view firstPacket(std::string_view bytes, ByteOrder order)
{
    if (bytes.size() < PacketHeaderSize || isFramingLost(bytes, order) || sizeOfPacket(bytes, order) > bytes.size())
        return {};
    return bytes.substr(0, sizeOfPacket(bytes, order));
}

/// How many of the first bytes are whole packets.
inline std::size_t wholePacketBytes(std::string_view bytes, ByteOrder order)
{
    std::size_t size = 0;
    while (const std::size_t next = firstPacket(bytes.substr(size), order).size())
        size += next;
    return size;
}

constexpr std::size_t MetadataSignatureSize = 12;

/// The byte order, if the first MetadataSignatureSize bytes have the kind and the magic number of stream metadata.
inline std::optional<ByteOrder> streamByteOrder(std::string_view bytes)
{
    for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
        if (bytes.size() >= MetadataSignatureSize && kindOfPacket(bytes, order) == PacketKind::StreamMetadata
            && wordAt(bytes, 8, order) == StreamMagic)
            return order;
    }
    return std::nullopt;
}

/// The same, if they also have a length that a runtime would send. A listener answers nothing else.
inline std::optional<ByteOrder> metadataByteOrder(std::string_view bytes)
{
    constexpr std::uint32_t FixedFields = 40;
    constexpr std::uint32_t LargestPacket = 4096;
    const std::optional<ByteOrder> order = streamByteOrder(bytes);
    const std::size_t length = order ? sizeOfPacket(bytes, *order) - PacketHeaderSize : 0;
    return length >= FixedFields && length <= LargestPacket ? order : std::nullopt;
}

} // namespace nnscope::decoder
