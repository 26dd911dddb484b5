// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/packetsorter.h"
#include "model/live/relayprotocol.h"

#include <deque>
#include <memory>
#include <utility>

namespace nnscope::relay {

/// Shared between a spool and the queue of the viewer that is sending it.
using FramePtr = std::shared_ptr<const std::string>;

/// The memory that all spools share.
struct Budget {
    std::size_t spoolLimit = DefaultSpoolBytes;
    std::size_t spooled = 0;
    std::size_t described = 0;
};

/// One runtime's frames, from their arrival until the viewer has stored them.
class Spool {
public:
    Spool(std::uint32_t runtime, Budget& budget);
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;
    ~Spool();

    /// Takes whole packets. Without room, it keeps only those that describe the networks, and counts the others.
    void add(std::string_view packets, decoder::ByteOrder order);
    void end(std::string_view reason = {});

    /// Returns false if there is no room for it.
    bool addSample(std::string_view payload);

    /// Reports the packets dropped so far, which otherwise waits until there is room again.
    void closeGap();

    /// Forgets the frames up to this one.
    void release(std::uint64_t number);

    /// Whether the viewer has stored everything, the end included.
    bool isDelivered() const { return m_hasEnded && m_entries.empty(); }

    /// Starts again from the oldest frame, for a viewer that has just come.
    void rewind() { m_handedOver = m_released; }

    /// What a viewer that has none of the released frames needs before the others.
    FramePtr beginFrame() const;

    /// The next frame to send, or null.
    FramePtr next();

private:
    struct Entry {
        FramePtr frame;
        std::size_t describedBefore = 0; ///< How much of the description earlier frames hold.
    };

    bool hasRoom() const;
    bool keepIfDescribing(std::string_view packet, decoder::ByteOrder order);
    void push(FrameType type, std::string_view payload);
    void pushPackets(std::string_view packets);

    std::uint32_t m_runtime;
    Budget& m_budget;
    decoder::PacketSorter m_sorter;
    std::deque<Entry> m_entries;
    std::string m_description;
    std::size_t m_describedInFrames = 0;
    std::uint64_t m_released = 0;
    std::uint64_t m_handedOver = 0;
    GapSize m_gap;
    bool m_hasEnded = false;
};

} // namespace nnscope::relay
