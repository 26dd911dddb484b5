// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/framing.h"

namespace nnscope::decoder {

/// Tells the packets that describe a runtime and its networks from those that report its work. The stream does not mark
/// them, but each packet holds the messages of one operation only, and operations differ in shape.
class PacketSorter {
public:
    /// Takes every packet of one stream, in order.
    bool describes(std::string_view packet, ByteOrder order);

private:
    bool messagesDescribe(std::string_view body, ByteOrder order) const;

    bool m_hasAttributes = true;
    std::size_t m_threadIdSize = 4;
};

} // namespace nnscope::decoder
