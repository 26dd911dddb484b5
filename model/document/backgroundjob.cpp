// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/backgroundjob.h"

#include "model/document/threadpriority.h"
#include "model/trace/error.h"

namespace nnscope {

BackgroundJob::~BackgroundJob()
{
    m_stop.request_stop();
    if (m_thread)
        m_thread->wait();
}

void BackgroundJob::cancel()
{
    m_waiting = nullptr;
    m_stop.request_stop();
}

void BackgroundJob::startWaiting()
{
    if (m_thread || !m_waiting)
        return;
    m_stop = {};
    auto outcome = std::make_shared<std::promise<Delivery>>();
    m_outcome = outcome->get_future();
    const auto noMemory = [this] { emit failed(QStringLiteral("There is not enough memory.")); };
    m_thread.reset(
        QThread::create([this, outcome, noMemory, work = std::exchange(m_waiting, nullptr), stop = m_stop.get_token()] {
            giveWayToGuiThread();
            try {
                outcome->set_value(work(stop));
            } catch (const Error& error) {
                outcome->set_value([this, message = error.message()] { emit failed(message); });
            } catch (const std::bad_alloc&) {
                outcome->set_value(noMemory);
            }
        }));
    connect(m_thread.get(), &QThread::finished, this, &BackgroundJob::deliver, Qt::QueuedConnection);
    m_thread->start();
    // Without room for a stack, Qt only warns.
    if (!m_thread->isRunning() && !m_thread->isFinished()) {
        outcome->set_value(noMemory);
        QMetaObject::invokeMethod(this, &BackgroundJob::deliver, Qt::QueuedConnection);
    }
}

void BackgroundJob::deliver()
{
    m_thread->wait();
    const Delivery delivery = m_outcome.get();
    m_thread.reset();
    const bool wanted = !m_stop.stop_requested();
    startWaiting();
    if (wanted)
        delivery();
}

} // namespace nnscope
