// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/link.h"

#include <QThread>

namespace nnscope {

class TcpReceiver;

/// Records each runtime's plain stream from a TCP connection of its own.
class TcpLink : public Link {
    Q_OBJECT

public:
    explicit TcpLink(LiveOptions options);
    ~TcpLink() override;

    void start() override;
    void stop() override;

private:
    void record(int peer, const QByteArray& packets);
    void endRecording(int peer, const QString& loss);

    QThread m_thread{this};
    TcpReceiver* m_receiver; ///< Lives on m_thread, and ends with it.
    std::map<int, Recorder*> m_recorderOfPeer;
};

} // namespace nnscope
