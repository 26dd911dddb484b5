// SPDX-License-Identifier: GPL-3.0-or-later
#include "viewer.h"

#include <array>

#include <fcntl.h>
#include <unistd.h>

namespace nnscope::relay {

Viewer::Viewer(const AttachRequest& request, Descriptor control, Descriptor input, Descriptor output)
    : m_request(request)
    , m_control(std::move(control))
    , m_input(std::move(input))
    , m_output(std::move(output))
{
    for (const int stream : {m_input.number(), m_output.number()})
        fcntl(stream, F_SETFL, fcntl(stream, F_GETFL) | O_NONBLOCK);
    // A pipe's usual 64 KiB would make the two sides take turns. This does nothing to a socket.
    fcntl(m_output.number(), F_SETPIPE_SZ, 1 << 20);
}

void Viewer::read(const FrameHandler& handler)
{
    std::array<char, 16384> buffer{};
    const ssize_t size = ::read(m_input.number(), buffer.data(), buffer.size());
    if (size <= 0) {
        m_isGone |= size == 0 || !shouldTryAgain();
        return;
    }
    m_lastHeard = Clock::now();
    m_received.append(buffer.data(), static_cast<std::size_t>(size));

    std::string_view rest = m_received;
    while (const auto header = frameHeaderOf(rest)) {
        if (header->payloadSize > decoder::MaxCommandSize) {
            m_isGone = true;
            return;
        }
        const auto payloadSize = static_cast<std::size_t>(header->payloadSize);
        if (rest.size() < sizeof(FrameHeader) + payloadSize)
            break;
        handler(*header, rest.substr(sizeof(FrameHeader), payloadSize));
        rest.remove_prefix(sizeof(FrameHeader) + payloadSize);
    }
    m_received.erase(0, m_received.size() - rest.size());
}

void Viewer::write()
{
    // Only so many at once, since the runtimes must not wait for a backlog to clear.
    constexpr int MaxWrites = 16;
    for (int i = 0; i < MaxWrites && !m_queue.empty(); ++i) {
        const std::string& frame = *m_queue.front();
        const ssize_t size = ::write(m_output.number(), frame.data() + m_written, frame.size() - m_written);
        if (size < 0) {
            m_isGone |= !shouldTryAgain();
            return;
        }
        m_written += static_cast<std::size_t>(size);
        if (m_written < frame.size())
            return;
        m_written = 0;
        m_queue.pop_front();
    }
}

void Viewer::checkPulse(Clock::time_point now)
{
    if (!m_request.remote)
        return;
    m_isGone |= now - m_lastHeard > std::chrono::milliseconds(SilenceMilliseconds);
    if (m_queue.empty() && now - m_lastHeartbeat >= std::chrono::milliseconds(HeartbeatMilliseconds)) {
        m_lastHeartbeat = now;
        send(encodeFrame(FrameType::Heartbeat));
    }
}

} // namespace nnscope::relay
