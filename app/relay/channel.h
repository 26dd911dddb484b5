// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sockets.h"
#include "spool.h"

#include <functional>

namespace nnscope::relay {

/// Frames in both directions. Nothing here ever waits for the other side.
class Channel {
public:
    using FrameHandler = std::function<void(const FrameHeader&, std::string_view payload)>;

    Channel(Descriptor input, Descriptor output);
    explicit Channel(const Descriptor& socket);

    const Descriptor& input() const { return m_input; }
    const Descriptor& output() const { return m_output; }

    bool isClosed() const { return m_isClosed; }
    Clock::time_point lastHeard() const { return m_lastHeard; }
    std::size_t waitingBytes() const { return m_waiting; }

    void send(FramePtr frame);
    void send(std::string bytes) { send(std::make_shared<std::string>(std::move(bytes))); }

    /// Calls the handler for each frame that is now whole.
    void read(const FrameHandler& handler);
    void write();

private:
    Descriptor m_input;
    Descriptor m_output;
    std::string m_received;
    std::deque<FramePtr> m_queue;
    std::size_t m_waiting = 0;
    std::size_t m_written = 0; ///< Of the first frame in the queue.
    Clock::time_point m_lastHeard = Clock::now();
    bool m_isClosed = false;
};

} // namespace nnscope::relay
