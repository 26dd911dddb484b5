// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "bytereader.h"
#include "streamdecoder.h"

namespace nnscope::decoder {

/// Reads timeline messages in the layout that the stream has shown so far.
class MessageReader {
public:
    void learn(const StreamMetadata& metadata);
    void learn(const MessageDirectory& directory);

    /// Keeps `offset`, which is the body's at first, on the message being handled. Throws Damage.
    /// `after` is what has arrived beyond this packet. If it begins with a whole one, that must be decoded next.
    void read(const ByteReader& body, Bytes after, StreamHandler& handler, std::uint64_t& offset);

private:
    std::uint64_t readSpans(const ByteReader& body, std::uint64_t at, StreamHandler& handler, std::uint64_t& offset);
    bool offerSplitSpan(Bytes beginning, Bytes after, StreamHandler& handler);
    std::uint64_t readMessage(const ByteReader& body, std::uint64_t at, StreamHandler& handler);
    std::uint64_t threadIdSize(const ByteReader& body, std::uint64_t at) const;

    bool m_declared = false;
    bool m_hasClassNames = true;
    bool m_hasAttributes = true;
    std::uint64_t m_threadIdSize = 4;
    std::uint64_t m_takenOfNextBody = 0;
};

} // namespace nnscope::decoder
