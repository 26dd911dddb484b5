// SPDX-License-Identifier: GPL-3.0-or-later
#include "channel.h"

#include <array>

#include <fcntl.h>
#include <unistd.h>

namespace nnscope::relay {

Channel::Channel(Descriptor input, Descriptor output)
    : m_input(std::move(input))
    , m_output(std::move(output))
{
    for (const int stream : {m_input.number(), m_output.number()})
        fcntl(stream, F_SETFL, fcntl(stream, F_GETFL) | O_NONBLOCK);
    // A pipe's usual 64 KiB would make the two sides take turns. This does nothing to a socket.
    fcntl(m_output.number(), F_SETPIPE_SZ, 1 << 20);
}

Channel::Channel(const Descriptor& socket)
    : Channel(Descriptor(dup(socket.number())), Descriptor(dup(socket.number())))
{
}

void Channel::send(FramePtr frame)
{
    m_waiting += frame->size();
    m_queue.push_back(std::move(frame));
}

void Channel::read(const FrameHandler& handler)
{
    static std::array<char, 1 << 16> buffer;
    const ssize_t size = ::read(m_input.number(), buffer.data(), buffer.size());
    if (size <= 0) {
        m_isClosed |= size == 0 || !shouldTryAgain();
        return;
    }
    m_lastHeard = Clock::now();
    m_received.append(buffer.data(), static_cast<std::size_t>(size));

    std::string_view rest = m_received;
    while (const auto header = frameHeaderOf(rest)) {
        if (header->payloadSize > MaxRequestBytes) {
            m_isClosed = true;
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

void Channel::write()
{
    // Only so many at once, since the runtimes must not wait for a backlog to clear.
    constexpr int MaxWrites = 16;
    for (int i = 0; i < MaxWrites && !m_queue.empty(); ++i) {
        const std::string& frame = *m_queue.front();
        const ssize_t size = ::write(m_output.number(), frame.data() + m_written, frame.size() - m_written);
        if (size < 0) {
            m_isClosed |= !shouldTryAgain();
            return;
        }
        m_written += static_cast<std::size_t>(size);
        if (m_written < frame.size())
            return;
        m_waiting -= std::exchange(m_written, 0);
        m_queue.pop_front();
    }
}

} // namespace nnscope::relay
