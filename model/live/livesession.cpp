// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/livesession.h"

#include "model/base/error.h"
#include "model/files/descriptors.h"
#include "model/live/relaylink.h"
#include "model/live/tcplink.h"

#include <QSemaphore>

using namespace Qt::StringLiterals;

namespace nnscope {

LiveSession::LiveSession(const LiveOptions& options, QObject* parent)
    : QObject(parent)
    , m_source(options.source)
{
    m_source.check();
    requireSpareDescriptors(u"Cannot connect"_s);
    if (m_source.kind == Source::Tcp)
        m_link = new TcpLink(options);
    else
        m_link = new RelayLink(options);
    m_link->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_link, &QObject::deleteLater);
    connect(m_link, &Link::recordingChanged, this, &LiveSession::recordingChanged);
    connect(m_link, &Link::noticed, this, &LiveSession::noticed);
    connect(m_link, &Link::answered, this, &LiveSession::answered);
    connect(m_link, &Link::commandPrinted, this, &LiveSession::commandPrinted);
    connect(m_link, &Link::commandEnded, this, &LiveSession::commandEnded);
    connect(m_link, &Link::statusChanged, this, [this](const LinkStatus& status) {
        m_status = status;
        emit statusChanged();
    });
    m_thread.setObjectName(u"drain"_s);
    m_thread.start();
}

LiveSession::~LiveSession()
{
    m_thread.quit();
    m_thread.wait();
}

void LiveSession::start()
{
    m_status.state = LinkStatus::Connecting;
    QMetaObject::invokeMethod(m_link, &Link::start);
}

void LiveSession::stop()
{
    QMetaObject::invokeMethod(m_link, &Link::stop);
}

void LiveSession::stopAndWait()
{
    constexpr int PatienceMs = 2000;
    const auto stopped = std::make_shared<QSemaphore>();
    QMetaObject::invokeMethod(m_link, [link = m_link, stopped] {
        const auto check = [link, stopped] { stopped->release(link->status().isActive() ? 0 : 1); };
        connect(link, &Link::statusChanged, link, check);
        link->stop();
        check();
    });
    stopped->tryAcquire(1, PatienceMs);
}

void LiveSession::setCounters(const CounterChoice& counters)
{
    QMetaObject::invokeMethod(m_link, [link = m_link, counters] { link->setCounters(counters); });
}

void LiveSession::setSampling(bool samplesDevice)
{
    QMetaObject::invokeMethod(m_link, [link = m_link, samplesDevice] { link->setSampling(samplesDevice); });
}

void LiveSession::resume(int recording)
{
    QMetaObject::invokeMethod(m_link, [link = m_link, recording] { link->resume(recording); });
}

void LiveSession::release(int recording)
{
    QMetaObject::invokeMethod(m_link, [link = m_link, recording] { link->release(recording); });
}

void LiveSession::find(const QStringList& patterns)
{
    request(relay::FrameType::Find, {patterns.join(QChar()).toUtf8()});
}

void LiveSession::put(const QString& name, const QByteArray& bytes)
{
    request(relay::FrameType::Put, {name.toUtf8(), bytes});
}

void LiveSession::run(const DeviceCommand& command)
{
    request(relay::FrameType::Run, QByteArrayList{command.libraries.join(u':').toUtf8()} + command.words,
            command.isInWorkFolder);
}

void LiveSession::interrupt()
{
    request(relay::FrameType::Interrupt);
}

void LiveSession::request(relay::FrameType type, const QByteArrayList& words, bool number)
{
    const std::string frame = relay::encodeFrame(type, 0, number ? 1 : 0, words.join('\0').toStdString());
    QMetaObject::invokeMethod(m_link, [link = m_link, frame] { link->send(frame); });
}

} // namespace nnscope
