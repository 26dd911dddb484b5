// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "devicereading.h"
#include "sockets.h"

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

namespace nnscope::relay {

using ReadingPtr = std::shared_ptr<const DeviceReading>;

/// Reads the device ten times a second, or less often where that would take 1% of a core. It has a thread of its own,
/// so that a slow sensor cannot keep the relay from a runtime's socket.
class Sampler {
public:
    /// Throws std::system_error if there is no thread to be had.
    Sampler();

    /// It rests while there are none.
    void watch(std::vector<pid_t> processes);

    /// Readable when there is a reading to take.
    const Descriptor& signal() const { return m_signal; }
    ReadingPtr take();

private:
    void run(const std::stop_token& stop);

    Descriptor m_signal;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::vector<pid_t> m_processes;
    ReadingPtr m_reading;
    std::jthread m_thread;
};

} // namespace nnscope::relay
