// SPDX-License-Identifier: GPL-3.0-or-later
#include "commands.h"

#include <algorithm>

namespace nnscope::decoder {
namespace {

template <typename Integer>
void appendCommandField(std::string& bytes, Integer value, ByteOrder order)
{
    for (std::size_t i = 0; i < sizeof value; ++i) {
        const std::size_t byte = order == ByteOrder::Little ? i : sizeof value - 1 - i;
        bytes += static_cast<char>(value >> (8 * byte));
    }
}

std::string commandWithBody(PacketKind kind, const std::string& body, ByteOrder order)
{
    std::string bytes;
    appendCommandField(bytes, static_cast<std::uint32_t>(kind), order);
    appendCommandField(bytes, static_cast<std::uint32_t>(body.size()), order);
    return bytes + body;
}

} // namespace

std::string greetingCommands(ByteOrder order)
{
    return plainCommand(PacketKind::ConnectionAck, order) + plainCommand(PacketKind::ActivateTimeline, order);
}

std::string plainCommand(PacketKind kind, ByteOrder order)
{
    return commandWithBody(kind, {}, order);
}

std::string selectCountersCommand(std::uint32_t periodMicroseconds, std::span<const std::uint16_t> uids,
                                  ByteOrder order)
{
    std::string body;
    if (!uids.empty())
        appendCommandField(body, periodMicroseconds, order);
    for (const std::uint16_t uid : uids.first(std::min(uids.size(), MaxSelectedCounters)))
        appendCommandField(body, uid, order);
    return commandWithBody(PacketKind::PeriodicSelection, body, order);
}

} // namespace nnscope::decoder
