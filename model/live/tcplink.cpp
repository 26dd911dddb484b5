// SPDX-License-Identifier: GPL-3.0-or-later
#include "tcplink.h"

#include "decoder/framing.h"

#include <QTcpSocket>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace nnscope {

TcpLink::TcpLink(LiveOptions options)
    : Link(std::move(options))
{
    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* socket = m_server.nextPendingConnection())
            accept(socket);
    });
}

TcpLink::~TcpLink()
{
    for (const auto& [socket, peer] : m_peers)
        socket->disconnect(this);
}

void TcpLink::start()
{
    const TcpAddress address = parseTcpAddress(options().source.address);
    if (m_server.listen(address.host, address.port))
        setStatus({LinkStatus::Listening, LinkStatus::AwaitApplication});
    else
        setStatus({LinkStatus::Failed, LinkStatus::StartRelay, false,
                   u"Cannot listen on %1: %2."_s.arg(options().source.displayName(), m_server.errorString()),
                   u"Choose a free port above 1023, and an address that is this machine's."_s});
}

void TcpLink::stop()
{
    if (status().state != LinkStatus::Listening)
        return;
    m_server.close();
    for (auto& [socket, peer] : m_peers) {
        if (peer.recorder)
            peer.recorder->switchOff();
    }
    setState(LinkStatus::Stopping);

    // An inference under way is still reported to its end.
    QTimer::singleShot(300ms, this, [this] {
        for (auto& [socket, peer] : m_peers)
            endRecording(peer);
        setState(LinkStatus::Stopped);
    });
}

void TcpLink::accept(QTcpSocket* socket)
{
    m_peers[socket] = {};
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, [this, socket] { read(socket, m_peers.at(socket)); });
    connect(socket, &QTcpSocket::disconnected, this, [this, socket] {
        Peer& peer = m_peers.at(socket);
        endRecording(peer,
                     peer.received.empty() ? QString()
                                           : u"The connection ended in the middle of a packet, which is left out."_s);
        socket->disconnect(this);
        socket->deleteLater();
        m_peers.erase(socket);
    });
    QTimer::singleShot(5s, socket, [this, socket] {
        if (m_peers.contains(socket) && !m_peers.at(socket).order)
            socket->abort();
    });
}

void TcpLink::read(QTcpSocket* socket, Peer& peer)
{
    const QByteArray bytes = socket->readAll();
    if (peer.order && !peer.recorder)
        return;
    peer.received.append(bytes.constData(), std::size_t(bytes.size()));
    if (!peer.order && peer.received.size() >= decoder::MetadataSignatureSize
        && (!decoder::metadataByteOrder(peer.received) || status().state != LinkStatus::Listening)) {
        socket->abort();
        return;
    }
    if (!peer.order)
        greet(socket, peer);
    if (!peer.order)
        return;

    const decoder::ByteOrder order = *peer.order;
    const std::size_t size = decoder::wholePacketBytes(peer.received, order);
    peer.recorder->append(std::string_view(peer.received).substr(0, size));
    peer.received.erase(0, size);
    publishSoon();
    if (decoder::isFramingLost(peer.received, order)) {
        peer.recorder->switchOff();
        endRecording(peer, u"Something arrived that is not a packet, and nothing after it could be recorded."_s);
    }
}

void TcpLink::greet(QTcpSocket* socket, Peer& peer)
{
    const auto order = decoder::metadataByteOrder(peer.received);
    if (!order || decoder::firstPacket(peer.received, *order).empty())
        return;
    const auto send = [socket](const std::string& command) { socket->write(command.data(), qint64(command.size())); };
    send(decoder::greetingCommands(*order));
    peer.order = order;
    peer.recorder = &addRecorder(send);
}

void TcpLink::endRecording(Peer& peer, const QString& loss)
{
    Recorder* recorder = std::exchange(peer.recorder, nullptr);
    if (!recorder)
        return;
    if (!loss.isEmpty())
        recorder->report(u"end-lost"_s, loss);
    removeRecorder(*recorder);
}

} // namespace nnscope
