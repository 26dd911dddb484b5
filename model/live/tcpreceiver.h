// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/commands.h"
#include "model/live/relayprotocol.h"
#include "model/live/source.h"

#include <QSemaphore>
#include <QTcpServer>

#include <map>

namespace nnscope {

/// The sockets of a TcpLink, on a thread that never waits for the disk. With no relay in between, it answers the
/// metadata itself, and it keeps a connection open and drained after a stop, since closing it may abort the
/// application.
///
/// Its queued signals are the queue in front of the disk. Only when that is as full as a relay's spool does it wait.
class TcpReceiver : public QObject {
    Q_OBJECT

public:
    static constexpr int QueueBytes = int(relay::DefaultSpoolBytes);

    TcpReceiver();
    ~TcpReceiver() override;

    void listen(const TcpAddress& address);
    void send(int peer, const std::string& command);

    /// Takes no new runtime, and soon passes on no more of the others.
    void stop();

    /// From any thread: this much of what was received has left the queue.
    void makeRoom(int bytes) { m_room.release(bytes); }

signals:
    void listening();
    void failed(const QString& cause);

    /// Whole packets. A peer's first begin with its metadata.
    void received(int peer, const QByteArray& packets);
    void ended(int peer, const QString& loss);

    /// Follows the last packets.
    void stopped();

private:
    struct Peer {
        QTcpSocket* socket = nullptr;
        QByteArray partial;
        std::optional<decoder::ByteOrder> order; ///< Known once it is greeted.
        bool discards = false;
    };

    void accept(QTcpSocket* socket);
    void read(int id, Peer& peer);
    void passOn(int id, Peer& peer, decoder::ByteOrder order);
    void end(int id, Peer& peer, const QString& loss = {});

    QTcpServer m_server{this};
    QSemaphore m_room{QueueBytes};
    std::map<int, Peer> m_peers;
    int m_lastId = 0;
};

} // namespace nnscope
