// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/link.h"

namespace nnscope {

Link::Link(LiveOptions options)
    : m_options(std::move(options))
{
    m_publishTimer.setSingleShot(true);
    m_publishTimer.setInterval(100);
    connect(&m_publishTimer, &QTimer::timeout, this, &Link::publish);
}

void Link::setCounters(const CounterChoice& counters)
{
    m_options.counters = counters;
    for (auto& [id, recorder] : m_recorders)
        recorder.selectCounters();
    publishSoon();
}

void Link::resume(int recording)
{
    if (const auto found = m_recorders.find(recording); found != m_recorders.end())
        found->second.resume();
    publishSoon();
}

void Link::release(int recording)
{
    if (const auto found = m_recorders.find(recording); found != m_recorders.end()) {
        found->second.switchOff();
        found->second.finish();
    }
    publishSoon();
}

void Link::setStatus(const LinkStatus& status)
{
    m_status = status;
    publish();
    emit statusChanged(m_status);
}

void Link::setState(LinkStatus::State state)
{
    LinkStatus next = m_status;
    next.state = state;
    setStatus(next);
}

Recorder& Link::addRecorder(Recorder::CommandSender send)
{
    const int id = ++m_lastId;
    return m_recorders.try_emplace(id, id, m_options, std::move(send)).first->second;
}

void Link::removeRecorder(Recorder& recorder)
{
    recorder.finish();
    publish();
    const int id = recorder.state().id;
    m_recorders.erase(id);
}

void Link::publishSoon()
{
    if (!m_publishTimer.isActive())
        m_publishTimer.start();
}

void Link::publish()
{
    for (auto& [id, recorder] : m_recorders) {
        if (recorder.takeChange())
            emit recordingChanged(recorder.state());
    }
}

} // namespace nnscope
