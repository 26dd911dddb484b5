// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/tcpreceiver.h"

#include "decoder/framing.h"

#include <QTcpSocket>
#include <QTimer>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace nnscope {
namespace {

std::string_view viewOfBytes(const QByteArray& bytes)
{
    return {bytes.constData(), std::size_t(bytes.size())};
}

} // namespace

TcpReceiver::TcpReceiver()
{
    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* socket = m_server.nextPendingConnection())
            accept(socket);
    });
}

TcpReceiver::~TcpReceiver()
{
    for (const auto& [id, peer] : m_peers)
        peer.socket->disconnect(this);
}

void TcpReceiver::listen(const TcpAddress& address)
{
    if (m_server.listen(address.host, address.port))
        emit listening();
    else
        emit failed(m_server.errorString());
}

void TcpReceiver::send(int peer, const std::string& command)
{
    if (const auto found = m_peers.find(peer); found != m_peers.end())
        found->second.socket->write(command.data(), qint64(command.size()));
}

void TcpReceiver::stop()
{
    m_server.close();
    // An inference under way is still reported to its end.
    QTimer::singleShot(300ms, this, [this] {
        for (auto& [id, peer] : m_peers)
            end(id, peer);
        emit stopped();
    });
}

void TcpReceiver::accept(QTcpSocket* socket)
{
    const int id = ++m_lastId;
    m_peers[id].socket = socket;
    socket->setReadBufferSize(QueueBytes / 16); // So that one read always fits into the queue.
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, [this, id] { read(id, m_peers.at(id)); });
    connect(socket, &QTcpSocket::disconnected, this, [this, socket, id] {
        Peer& peer = m_peers.at(id);
        end(id, peer,
            peer.partial.isEmpty() ? QString()
                                   : u"The connection ended in the middle of a packet, which is left out."_s);
        socket->disconnect(this);
        socket->deleteLater();
        m_peers.erase(id);
    });
    QTimer::singleShot(5s, socket, [this, socket, id] {
        if (m_peers.contains(id) && !m_peers.at(id).order)
            socket->abort();
    });
}

void TcpReceiver::read(int id, Peer& peer)
{
    const QByteArray bytes = peer.socket->readAll();
    if (peer.discards)
        return;
    peer.partial += bytes;
    if (!peer.order) {
        const std::string_view first = viewOfBytes(peer.partial);
        const auto order = decoder::metadataByteOrder(first);
        if (first.size() >= decoder::MetadataSignatureSize && (!order || !m_server.isListening()))
            return peer.socket->abort();
        if (!order || decoder::firstPacket(first, *order).empty())
            return;
        peer.order = order;
        send(id, decoder::greetingCommands(*order));
    }
    passOn(id, peer, *peer.order);
}

void TcpReceiver::passOn(int id, Peer& peer, decoder::ByteOrder order)
{
    if (const auto size = int(decoder::wholePacketBytes(viewOfBytes(peer.partial), order)); size > 0) {
        m_room.acquire(size);
        emit received(id, peer.partial.first(size));
        peer.partial = peer.partial.sliced(size);
    }
    if (decoder::isFramingLost(viewOfBytes(peer.partial), order))
        end(id, peer, u"Something arrived that is not a packet, and nothing after it could be recorded."_s);
}

void TcpReceiver::end(int id, Peer& peer, const QString& loss)
{
    if (peer.order && !std::exchange(peer.discards, true))
        emit ended(id, loss);
}

} // namespace nnscope
