// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "bytereader.h"
#include "commands.h"

#include <optional>

/// Finds the packets of a stream without decoding them, for those who only pass them on.
namespace nnscope::decoder {

/// The first word of each message in a timeline packet.
enum MessageId : std::uint32_t { LabelId, EntityId, EventClassId, RelationshipId, EventId };

/// `bytes` must reach four bytes beyond `offset`.
inline std::uint32_t wordAt(std::string_view bytes, std::size_t offset, ByteOrder order)
{
    return loadNumber<std::uint32_t>(reinterpret_cast<const std::byte*>(&bytes[offset]), order == ByteOrder::Big);
}

inline PacketKind kindOfPacket(std::string_view packet, ByteOrder order)
{
    return static_cast<PacketKind>(wordAt(packet, 0, order));
}

/// The packet at the start of `bytes`, with its header. Empty while it is incomplete.
inline std::string_view firstPacket(std::string_view bytes, ByteOrder order)
{
    if (bytes.size() < PacketHeaderSize)
        return {};
    const std::size_t length = wordAt(bytes, 4, order);
    if (length > MaxPacketBody || length > bytes.size() - PacketHeaderSize)
        return {};
    return bytes.substr(0, PacketHeaderSize + length);
}

/// How many of the first bytes are whole packets.
inline std::size_t wholePacketBytes(std::string_view bytes, ByteOrder order)
{
    std::size_t size = 0;
    while (const std::size_t next = firstPacket(bytes.substr(size), order).size())
        size += next;
    return size;
}

/// Whether `bytes` start with a length that no packet has.
inline bool isFramingLost(std::string_view bytes, ByteOrder order)
{
    return bytes.size() >= PacketHeaderSize && wordAt(bytes, 4, order) > MaxPacketBody;
}

constexpr std::size_t MetadataSignatureSize = 12;

/// The byte order, if the first MetadataSignatureSize bytes are those of stream metadata.
inline std::optional<ByteOrder> metadataByteOrder(std::string_view bytes)
{
    constexpr std::uint32_t FixedFields = 40;
    constexpr std::uint32_t LargestPacket = 4096;
    if (bytes.size() < MetadataSignatureSize)
        return std::nullopt;
    for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
        const std::uint32_t length = wordAt(bytes, 4, order);
        if (kindOfPacket(bytes, order) == PacketKind::StreamMetadata && wordAt(bytes, 8, order) == StreamMagic
            && length >= FixedFields && length <= LargestPacket)
            return order;
    }
    return std::nullopt;
}

} // namespace nnscope::decoder
