// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime.h"

#include <array>

#include <poll.h>
#include <unistd.h>

namespace nnscope::relay {
namespace {

using decoder::PacketKind;

/// A runtime sends its metadata at once, and again every second.
constexpr std::chrono::seconds MetadataPatience{5};

/// Commands wait only while the application is suspended.
constexpr std::size_t MaxWaitingCommands = 256;

/// Whether these packets, one to a write, leave no room for another in a socket like the runtime's.
bool wouldFillASocket(std::string_view packets, decoder::ByteOrder order)
{
    std::array<int, 2> numbers{-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, numbers.data()) != 0)
        return false;
    const Descriptor sender(numbers[0]);
    const Descriptor receiver(numbers[1]);
    while (const std::size_t size = decoder::firstPacket(packets, order).size()) {
        if (::write(sender.number(), packets.data(), size) < 0)
            return true;
        packets.remove_prefix(size);
    }
    return ::write(sender.number(), "", 1) < 0;
}

bool hasHungUp(const Descriptor& socket)
{
    pollfd state{socket.number(), 0, 0};
    return poll(&state, 1, 0) > 0;
}

} // namespace

Runtime::Runtime(std::uint32_t id, Descriptor socket, bool isRecorded, Budget& budget)
    : m_id(id)
    , m_socket(std::move(socket))
    , m_spool(id, budget)
    , m_isRecorded(isRecorded)
{
}

bool Runtime::isSpent() const
{
    return !isConnected() && (!isGreeted() || !m_isRecorded || m_spool.isDelivered());
}

void Runtime::read(bool wasStalled)
{
    constexpr std::size_t ReadSize = std::size_t(256) << 10;
    static std::array<char, decoder::PacketHeaderSize + decoder::MaxPacketBody + ReadSize> buffer;

    const std::size_t kept = m_partial.copy(buffer.data(), m_partial.size());
    const ssize_t size = ::read(m_socket.number(), buffer.data() + kept, ReadSize);
    if (size > 0) {
        const std::string_view bytes(buffer.data(), kept + static_cast<std::size_t>(size));
        m_partial = bytes.substr(consume(bytes));
        // A loss shows by the packets that follow it, so one at the very end would go unseen.
        if (wasStalled && m_order && hasHungUp(m_socket) && wouldFillASocket(bytes, *m_order))
            m_spool.end("The relay was held up, the application's socket filled, and the application ended before it "
                        "was read again. Everything that it sent from then on is missing.");
    } else if (size == 0 || !shouldTryAgain()) {
        m_socket.close();
        m_commands.clear();
        m_spool.end(m_partial.empty() ? "" : "The application ended in the middle of a packet, which is left out.");
    }
}

void Runtime::addSample(const ReadingPtr& reading)
{
    if (isSampled() && m_spool.addSample(samplePayload(*reading, m_lastSampled.get(), m_processId)))
        m_lastSampled = reading;
}

std::size_t Runtime::consume(std::string_view bytes)
{
    if (!m_order)
        greet(bytes);
    if (!m_order)
        return 0;
    if (m_discards)
        return bytes.size();

    const std::size_t size = decoder::wholePacketBytes(bytes, *m_order);
    m_spool.add(bytes.substr(0, size), *m_order);
    if (!decoder::isFramingLost(bytes.substr(size), *m_order))
        return size;

    m_spool.end("The application sent something that is not a packet, and nothing after it could be recorded.");
    m_discards = true;
    switchOff();
    return bytes.size();
}

void Runtime::greet(std::string_view bytes)
{
    const auto order = decoder::metadataByteOrder(bytes);
    if (!order && bytes.size() >= decoder::MetadataSignatureSize)
        m_socket.close();
    if (!order || decoder::firstPacket(bytes, *order).empty())
        return;

    m_order = order;
    if (m_isRecorded) {
        m_commands.push_back(decoder::greetingCommands(*order));
    } else {
        // Without an ack the application would stall for three seconds.
        m_commands.push_back(decoder::plainCommand(PacketKind::ConnectionAck, *order)
                             + decoder::plainCommand(PacketKind::DeactivateTimeline, *order));
        m_discards = true;
    }
    writeCommands();
}

void Runtime::writeCommands()
{
    // A local socket takes a write this small whole or not at all.
    for (; !m_commands.empty(); m_commands.pop_front()) {
        const std::string& command = m_commands.front();
        if (::write(m_socket.number(), command.data(), command.size()) < 0 && shouldTryAgain())
            return;
    }
}

void Runtime::dropIfSilent(Clock::time_point now)
{
    if (!isGreeted() && now - m_connectedAt > MetadataPatience)
        m_socket.close();
}

void Runtime::send(std::string_view command)
{
    if (!isConnected() || !m_order || command.empty() || command.size() > decoder::MaxCommandSize
        || decoder::firstPacket(command, *m_order).size() != command.size() || m_commands.size() >= MaxWaitingCommands)
        return;
    const PacketKind kind = decoder::kindOfPacket(command, *m_order);
    if (kind == PacketKind::ActivateTimeline || kind == PacketKind::DeactivateTimeline)
        m_isReporting = kind == PacketKind::ActivateTimeline;
    m_commands.emplace_back(command);
    writeCommands();
}

void Runtime::switchOff()
{
    if (!m_order)
        return;
    const decoder::ByteOrder order = *m_order;
    send(decoder::plainCommand(PacketKind::DeactivateTimeline, order));
    send(decoder::selectCountersCommand(0, {}, order));
}

} // namespace nnscope::relay
