// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/jobs/backgroundjob.h"

#include "model/base/error.h"

namespace nnscope {

BackgroundJob::~BackgroundJob()
{
    m_stop.request_stop();
}

void BackgroundJob::cancel()
{
    m_waiting = nullptr;
    m_stop.request_stop();
}

void BackgroundJob::startWaiting()
{
    if (m_task || !m_waiting)
        return;
    m_stop = {};
    m_task = Task([this, work = std::exchange(m_waiting, nullptr), stop = m_stop.get_token()] {
        try {
            m_outcome = work(stop);
        } catch (const Error& error) {
            m_outcome = [this, message = error.message()] { emit failed(message); };
        } catch (const std::bad_alloc&) {
            m_outcome = [this] { emit failed(QStringLiteral("There is not enough memory.")); };
        }
        QMetaObject::invokeMethod(this, &BackgroundJob::deliver, Qt::QueuedConnection);
    });
}

void BackgroundJob::deliver()
{
    m_task.finish();
    const Delivery delivery = std::exchange(m_outcome, nullptr);
    const bool wanted = !m_stop.stop_requested();
    startWaiting();
    if (wanted)
        delivery();
}

} // namespace nnscope
