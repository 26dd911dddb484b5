// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sampler.h"
#include "sockets.h"
#include "spool.h"

namespace nnscope::relay {

/// A connection to the runtime's socket. Once it has sent valid metadata, only its other end ever closes it.
class Runtime {
public:
    Runtime(std::uint32_t id, Descriptor socket, bool isRecorded, Budget& budget);

    std::uint32_t id() const { return m_id; }
    const Descriptor& socket() const { return m_socket; }
    pid_t processId() const { return m_processId; }
    Spool& spool() { return m_spool; }

    bool isConnected() const { return bool(m_socket); }
    bool isGreeted() const { return m_order.has_value(); }
    bool isRecorded() const { return m_isRecorded; }
    bool isReporting() const { return m_isReporting && isConnected(); }
    bool isSampled() const { return isGreeted() && isReporting() && !m_discards; }
    bool hasCommands() const { return !m_commands.empty(); }

    /// Whether nothing of it is of use to anyone.
    bool isSpent() const;

    /// `wasStalled` says that the relay has not run for a good while.
    void read(bool wasStalled);
    void addSample(const ReadingPtr& reading);
    void writeCommands();
    void dropIfSilent(Clock::time_point now);

    /// Ignores anything but one whole command.
    void send(std::string_view command);
    void switchOff();

private:
    std::size_t consume(std::string_view bytes);
    void greet(std::string_view bytes);

    std::uint32_t m_id;
    Descriptor m_socket;
    pid_t m_processId = peerOf(m_socket).pid;
    ReadingPtr m_lastSampled;
    Clock::time_point m_connectedAt = Clock::now();
    std::optional<decoder::ByteOrder> m_order;
    Spool m_spool;
    std::string m_partial;
    std::deque<std::string> m_commands;
    bool m_isRecorded;
    bool m_isReporting = true;
    bool m_discards = false;
};

} // namespace nnscope::relay
