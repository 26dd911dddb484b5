// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "records.h"

/// What a listener sends to a runtime. A command that arrives in pieces aborts an Arm NN 20.08 application, so each
/// result must be written in one call. The byte order is that of the runtime's metadata.
namespace nnscope::decoder {

enum class ByteOrder { Little, Big };

/// Nothing longer is certain to cross a local socket in one piece.
constexpr std::size_t MaxCommandSize = 4096;
constexpr std::size_t MaxSelectedCounters = (MaxCommandSize - PacketHeaderSize - 4) / 2;

/// The answer to the metadata: ack and activate, which together switch the timeline on before any network loads.
std::string greetingCommands(ByteOrder order);

/// A command without a body.
std::string plainCommand(PacketKind kind, ByteOrder order);

/// Replaces the selection with the first MaxSelectedCounters of `uids`. Without any, sampling stops.
std::string selectCountersCommand(std::uint32_t periodMicroseconds, std::span<const std::uint16_t> uids,
                                  ByteOrder order);

} // namespace nnscope::decoder
