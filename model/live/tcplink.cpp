// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/tcplink.h"

#include "model/formats/companion/problems.h"
#include "model/live/tcpreceiver.h"

using namespace Qt::StringLiterals;

namespace nnscope {

TcpLink::TcpLink(LiveOptions options)
    : Link(std::move(options))
    , m_receiver(new TcpReceiver)
{
    m_receiver->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_receiver, &QObject::deleteLater);
    connect(m_receiver, &TcpReceiver::listening, this, [this] {
        if (status().state == LinkStatus::Connecting)
            setStatus({LinkStatus::Listening, LinkStatus::AwaitApplication});
    });
    connect(m_receiver, &TcpReceiver::failed, this, [this](const QString& cause) {
        setStatus({LinkStatus::Failed, LinkStatus::StartRelay, false,
                   u"Cannot listen on %1: %2."_s.arg(this->options().source.displayName(), cause),
                   u"Choose a free port above 1023, and an address that is this machine's."_s});
    });
    connect(m_receiver, &TcpReceiver::received, this, &TcpLink::record);
    connect(m_receiver, &TcpReceiver::ended, this, &TcpLink::endRecording);
    connect(m_receiver, &TcpReceiver::stopped, this, [this] { setState(LinkStatus::Stopped); });
    m_thread.setObjectName(u"receiver"_s);
    m_thread.start();
}

TcpLink::~TcpLink()
{
    // It may be waiting for room that nobody will make any more.
    m_receiver->makeRoom(std::numeric_limits<int>::max() - TcpReceiver::QueueBytes);
    m_thread.quit();
    m_thread.wait();
}

void TcpLink::start()
{
    setState(LinkStatus::Connecting);
    QMetaObject::invokeMethod(m_receiver, [receiver = m_receiver, address = parseTcpAddress(options().source.address)] {
        receiver->listen(address);
    });
}

void TcpLink::stop()
{
    if (!status().isActive() || status().state == LinkStatus::Stopping)
        return;
    for (const auto& [peer, recorder] : m_recorderOfPeer)
        recorder->switchOff();
    setState(LinkStatus::Stopping);
    QMetaObject::invokeMethod(m_receiver, &TcpReceiver::stop);
}

void TcpLink::record(int peer, const QByteArray& packets)
{
    Recorder*& recorder = m_recorderOfPeer[peer];
    const bool isNew = !recorder;
    if (isNew) {
        recorder = &addRecorder([receiver = m_receiver, peer](const std::string& command) {
            QMetaObject::invokeMethod(receiver, [=] { receiver->send(peer, command); });
        });
    }
    recorder->append({packets.constData(), std::size_t(packets.size())});
    // It was still in the queue when the others were switched off.
    if (isNew && status().state == LinkStatus::Stopping)
        recorder->switchOff();
    m_receiver->makeRoom(int(packets.size()));
    publishSoon();
}

void TcpLink::endRecording(int peer, const QString& loss)
{
    Recorder& recorder = *m_recorderOfPeer.extract(peer).mapped();
    if (!loss.isEmpty()) {
        recorder.switchOff();
        recorder.reportGap(problem::EndLost, {loss});
    }
    removeRecorder(recorder);
}

} // namespace nnscope
