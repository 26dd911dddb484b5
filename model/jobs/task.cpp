// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/jobs/task.h"

#include "model/jobs/threadpriority.h"

#include <QSemaphore>
#include <QThreadPool>

#include <future>

namespace nnscope {
namespace {

/// Enough that a few long jobs, such as a layout and an export, hold up no short one.
constexpr int PoolThreads = 8;

// Not Qt's global pool, for which the GUI thread waits when it converts an image.
QThreadPool& pool()
{
    // Never destroyed, since that would wait for a thread that could not start.
    static QThreadPool* const threads = [] {
        auto* made = new QThreadPool;
        made->setMaxThreadCount(PoolThreads);
        made->setExpiryTimeout(-1);
        return made;
    }();
    return *threads;
}

} // namespace

struct Task::State {
    std::function<void()> work;
    std::promise<void> outcome;
    std::future<void> done = outcome.get_future();
    std::atomic<bool> isTaken = false;

    void runUnlessTaken()
    {
        if (isTaken.exchange(true))
            return;
        try {
            std::exchange(work, nullptr)();
            outcome.set_value();
        } catch (...) {
            outcome.set_exception(std::current_exception());
        }
    }
};

Task::Task(std::function<void()> work)
    : m_state(std::make_shared<State>())
{
    m_state->work = std::move(work);
    pool().start([state = m_state] { state->runUnlessTaken(); });
}

Task& Task::operator=(Task&& other) noexcept
{
    std::swap(m_state, other.m_state);
    return *this;
}

Task::~Task()
{
    if (m_state && m_state->isTaken.exchange(true))
        m_state->done.wait();
}

bool Task::isDone() const
{
    return !m_state || m_state->done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Task::finish()
{
    if (const std::shared_ptr<State> state = std::exchange(m_state, nullptr)) {
        state->runUnlessTaken();
        state->done.get();
    }
}

void releaseInBackground(std::shared_ptr<const void> spent)
{
    if (spent.use_count() == 1)
        pool().start([held = std::move(spent)]() mutable { held.reset(); });
}

void preparePoolForWindow()
{
    // Each of these holds its thread until all have one.
    const auto gate = std::make_shared<QSemaphore>();
    for (int thread = 0; thread < PoolThreads; ++thread) {
        pool().start([gate] {
            giveWayToGuiThread();
            gate->acquire();
        });
    }
    gate->release(PoolThreads);
}

} // namespace nnscope
