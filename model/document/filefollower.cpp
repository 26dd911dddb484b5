// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/filefollower.h"

#include "model/formats/inputfile.h"
#include "model/jobs/cputime.h"

using namespace std::chrono_literals;

namespace nnscope {
namespace {

constexpr auto FirstSnapshotAfter = 8ms;
constexpr auto SnapshotInterval = 200ms;

// While a file grows, making snapshots may take a fiftieth of a core.
constexpr int PausePerSnapshotCost = 50;

// A file that has not grown for this long is taken to be finished, until it grows again.
constexpr auto AtRestAfter = 3000ms;
constexpr auto Forever = std::chrono::milliseconds(24h);

// Returns whether there was anything to read.
bool readToEnd(InputFile& file, Reader& reader, bool isGrowing, const FileFollower::Listener& listener,
               const std::stop_token& stop)
{
    using Clock = std::chrono::steady_clock;
    bool hasRead = false;
    const auto start = Clock::now();
    auto progressDue = start + (isGrowing ? SnapshotInterval : FirstSnapshotAfter);
    auto snapshotDue = progressDue;
    for (decoder::Bytes bytes; !stop.stop_requested() && !reader.hasStopped() && !(bytes = file.read()).empty();) {
        reader.feed(bytes);
        hasRead = true;
        const auto now = Clock::now();
        if (now < progressDue)
            continue;
        if (now >= snapshotDue) {
            listener.snapshot(reader.snapshot(), isGrowing);
            // The figures are worked out anew for each one, which would soon cost more than the reading.
            snapshotDue = isGrowing ? now : now + (now - start) / 2;
        }
        listener.progress(file.fractionRead());
        progressDue = Clock::now() + SnapshotInterval;
    }
    return hasRead;
}

} // namespace

bool FileFollower::follow(InputFile& file, const Listener& listener, const std::stop_token& stop)
{

    const std::unique_ptr<Reader> ownReader = file.certainFormat()->open(file.path());
    Reader& reader = *ownReader;
    bool isGrowing = m_writer == Writer::Recording;
    const bool hasEnded = m_writer == Writer::Finished;
    readToEnd(file, reader, isGrowing, listener, stop);
    listener.loaded(isGrowing || stop.stop_requested() ? reader.snapshot() : reader.finish(), isGrowing);

    while (!hasEnded && !stop.stop_requested()) {
        const bool hasChanged = waitForChange(stop, isGrowing && m_writer == Writer::Other ? AtRestAfter : Forever);
        if (stop.stop_requested())
            break;
        if (file.wasRewritten())
            return true;
        const Writer writer = m_writer;
        const bool hasRead = readToEnd(file, reader, true, listener, stop);
        if (writer == Writer::Finished || (writer == Writer::Other && isGrowing && !hasChanged)) {
            isGrowing = false;
            listener.snapshot(reader.finish(), isGrowing);
            if (writer == Writer::Finished)
                break;
        } else if (hasRead || writer == Writer::Recording) {
            isGrowing = true;
            const auto cpuBefore = cpuTimeOfProcess();
            const std::shared_ptr<Trace> trace = reader.snapshot();
            const auto cost = cpuTimeOfProcess() - cpuBefore;
            listener.snapshot(trace, isGrowing);
            pause(stop, std::max<std::chrono::milliseconds>(SnapshotInterval, cost * PausePerSnapshotCost));
        }
    }
    return false;
}

void FileFollower::notifyChanged()
{
    const std::lock_guard lock(m_mutex);
    m_hasChanged = true;
    m_changed.notify_one();
}

bool FileFollower::waitForChange(const std::stop_token& stop, std::chrono::milliseconds patience)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, stop, patience, [this] { return m_hasChanged; });
    return std::exchange(m_hasChanged, false);
}

void FileFollower::pause(const std::stop_token& stop, std::chrono::milliseconds length)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, stop, length, [this] { return m_writer == Writer::Finished; });
}

} // namespace nnscope
