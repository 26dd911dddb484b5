// SPDX-License-Identifier: GPL-3.0-or-later
#include "sampler.h"

#include <sys/eventfd.h>

namespace nnscope::relay {
namespace {

constexpr std::chrono::nanoseconds SamplePeriod = std::chrono::milliseconds(100);

/// Sampling may take 1% of a core: half of that for reading, and half for passing the samples on.
constexpr int PeriodPerCost = 200;

std::chrono::nanoseconds cpuTimeOfThread()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

Sampler::Sampler()
    : m_signal(eventfd(0, EFD_NONBLOCK))
    , m_thread([this](const std::stop_token& stop) { run(stop); })
{
}

void Sampler::watch(std::vector<pid_t> processes)
{
    const std::lock_guard lock(m_mutex);
    if (std::exchange(m_processes, std::move(processes)).empty() && !m_processes.empty())
        m_changed.notify_one();
}

ReadingPtr Sampler::take()
{
    eventfd_t count = 0;
    eventfd_read(m_signal.number(), &count);
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_reading, nullptr);
}

void Sampler::run(const std::stop_token& stop)
{
    const DeviceReader reader;
    std::chrono::nanoseconds usualCost{};
    std::unique_lock lock(m_mutex);
    while (!stop.stop_requested() && m_changed.wait(lock, stop, [this] { return !m_processes.empty(); })) {
        const std::vector<pid_t> processes = m_processes;
        lock.unlock();
        const Clock::time_point start = Clock::now();
        const std::chrono::nanoseconds cpuBefore = cpuTimeOfThread();
        ReadingPtr reading = std::make_shared<DeviceReading>(reader.read(processes));
        usualCost += (cpuTimeOfThread() - cpuBefore - usualCost) / 8;

        lock.lock();
        m_reading = std::move(reading);
        eventfd_write(m_signal.number(), 1);
        m_changed.wait_until(lock, stop, start + std::max(SamplePeriod, usualCost * PeriodPerCost),
                             [] { return false; });
    }
}

} // namespace nnscope::relay
