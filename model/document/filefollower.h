// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <stop_token>

namespace nnscope {

class InputFile;

/// Reads a file whose reader can follow to its end, and on whenever it grows, with a snapshot a few times a second.
class FileFollower {
public:
    /// Called on the reading thread.
    struct Listener {
        std::function<void(std::shared_ptr<Trace>, bool isGrowing)> snapshot;
        std::function<void(double fraction)> progress;

        /// Instead of `snapshot`, the first time that the end is reached or reading is stopped.
        std::function<void(std::shared_ptr<Trace>, bool isGrowing)> loaded;
    };

    /// Who writes the file. While nnscope itself is recording, it counts as growing however long nothing is added.
    enum class Writer { Other, Recording, Finished };

    /// Returns true once the file holds something else than what was read, and false when it is stopped or a finished
    /// recording has been read. Throws Error.
    bool follow(InputFile& file, const Listener& listener, const std::stop_token& stop);

    // These are for any thread.
    void notifyChanged();

    void setWriter(Writer writer) { m_writer = writer; }
    Writer writer() const { return m_writer; }

private:
    bool waitForChange(const std::stop_token& stop, std::chrono::milliseconds patience);
    void pause(const std::stop_token& stop, std::chrono::milliseconds length);

    std::atomic<Writer> m_writer = Writer::Other;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    bool m_hasChanged = false;
};

} // namespace nnscope
