// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <functional>
#include <memory>

namespace nnscope {

/// A piece of work on the one pool of threads that all background work shares. Its calls are for one thread.
class Task {
public:
    Task() = default;
    explicit Task(std::function<void()> work);
    Task(Task&&) noexcept = default;
    Task& operator=(Task&& other) noexcept;

    /// Drops the work if it has not begun, and otherwise waits for it.
    ~Task();

    /// Whether there is work that finish() has not been called for.
    explicit operator bool() const { return m_state != nullptr; }

    /// Whether finish() would return at once.
    bool isDone() const;

    /// Waits for the work, and throws what it threw. Work that has not begun is done here and now, so a task may wait
    /// for another however busy the pool is.
    void finish();

private:
    struct State;
    std::shared_ptr<State> m_state;
};

/// Lets go of it on the pool, since freeing thousands of rows or nodes would hold up a frame. It must hold no widget.
void releaseInBackground(std::shared_ptr<const void> spent);

/// For a program with a window: starts the pool's threads now, and has them give way to the GUI thread. Later there may
/// be no memory or descriptor left for a thread, and Qt would then never run the work, or end the program.
void preparePoolForWindow();

} // namespace nnscope
