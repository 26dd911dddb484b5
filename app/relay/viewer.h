// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sockets.h"
#include "spool.h"

#include <functional>
#include <set>

namespace nnscope::relay {

/// The link to the viewer. Nothing here ever waits for it.
class Viewer {
public:
    using FrameHandler = std::function<void(const FrameHeader&, std::string_view payload)>;

    Viewer(const AttachRequest& request, Descriptor control, Descriptor input, Descriptor output);

    const AttachRequest& request() const { return m_request; }
    const Descriptor& control() const { return m_control; }
    const Descriptor& input() const { return m_input; }
    const Descriptor& output() const { return m_output; }

    bool isGone() const { return m_isGone; }
    void setGone() { m_isGone = true; }
    bool hasOutput() const { return !m_queue.empty(); }

    void send(FramePtr frame) { m_queue.push_back(std::move(frame)); }
    void send(std::string bytes) { send(std::make_shared<std::string>(std::move(bytes))); }

    /// Calls the handler for each frame that is now whole.
    void read(const FrameHandler& handler);
    void write();
    void checkPulse(Clock::time_point now);

    bool hasJoined = false;
    std::set<std::uint32_t> resumed; ///< The runtimes whose beginning it had before it joined.
    std::set<std::uint32_t> introduced;

private:
    AttachRequest m_request;
    Descriptor m_control;
    Descriptor m_input;
    Descriptor m_output;
    std::string m_received;
    std::deque<FramePtr> m_queue;
    std::size_t m_written = 0; ///< Of the first frame in the queue.
    Clock::time_point m_lastHeard = Clock::now();
    Clock::time_point m_lastHeartbeat = Clock::now();
    bool m_isGone = false;
};

} // namespace nnscope::relay
