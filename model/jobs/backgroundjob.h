// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/jobs/task.h"

#include <QObject>

#include <functional>
#include <stop_token>

namespace nnscope {

/// Runs one piece of work at a time off the GUI thread, and hands its result back on the GUI thread. Work must hold
/// what it reads by value, snapshots for instance, and look at its stop token often: the destructor waits for it.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    ~BackgroundJob() override;

    /// Cancels what is under way, whose result is then dropped, and runs `deliver(work(stopToken))`.
    template <typename Work, typename Deliver>
    void restart(Work work, Deliver deliver)
    {
        cancel();
        enqueue(std::move(work), std::move(deliver));
    }

    /// Lets what is under way finish first, so that a stream of updates cannot starve it. Only the newest work waits.
    template <typename Work, typename Deliver>
    void enqueue(Work work, Deliver deliver)
    {
        m_waiting = [work = std::move(work), deliver = std::move(deliver)](const std::stop_token& stop) -> Delivery {
            auto result = std::make_shared<decltype(work(stop))>(work(stop));
            return [deliver, result] { deliver(std::move(*result)); };
        };
        startWaiting();
    }

    void cancel();
    bool isBusy() const { return m_task || m_waiting; }

signals:
    /// The work threw Error, or ran out of memory.
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;

    void startWaiting();
    void deliver();

    std::function<Delivery(const std::stop_token&)> m_waiting;
    Delivery m_outcome; ///< The task's own while that runs.
    std::stop_source m_stop;
    Task m_task;
};

} // namespace nnscope
