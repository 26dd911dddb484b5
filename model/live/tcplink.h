// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/link.h"

#include <QTcpServer>

namespace nnscope {

/// Takes each runtime's plain stream on a TCP connection of its own. With no relay in between, it answers the metadata
/// itself, and it keeps a connection open and drained after a stop, since closing it may abort the application.
class TcpLink : public Link {
    Q_OBJECT

public:
    explicit TcpLink(LiveOptions options);
    ~TcpLink() override;

    void start() override;
    void stop() override;

private:
    struct Peer {
        std::string received;
        std::optional<decoder::ByteOrder> order; ///< Known once it is greeted.
        Recorder* recorder = nullptr; ///< Null before the metadata and after the recording's end.
    };

    void accept(QTcpSocket* socket);
    void read(QTcpSocket* socket, Peer& peer);
    void greet(QTcpSocket* socket, Peer& peer);
    void endRecording(Peer& peer, const QString& loss = {});

    QTcpServer m_server{this};
    std::map<QTcpSocket*, Peer> m_peers;
};

} // namespace nnscope
