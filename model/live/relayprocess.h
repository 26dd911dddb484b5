// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/livetypes.h"

#include <QProcess>
#include <QTimer>

namespace nnscope {

/// One attempt to reach a relay: the child process, the exchange that starts the relay, and then its frames.
/// Connect to it directly, since a payload is valid only during the signal.
class RelayProcess : public QObject {
    Q_OBJECT

public:
    RelayProcess(const LiveOptions& options, quint64 viewer, QObject* parent);
    ~RelayProcess() override;

    void start();
    void send(const std::string& frame);

    /// The relay ends the link once it has read everything before this.
    void closeInput();

    /// The machine for which there was no relay to copy, if that is so.
    const QString& unsupportedMachine() const { return m_unsupportedMachine; }

signals:
    void stepBegun(nnscope::LinkStatus::Step step);
    void frameReceived(const nnscope::relay::FrameHeader& header, std::string_view payload);

    /// Follows the frames of one read.
    void drained();

    /// Comes once, and last.
    void ended(const QString& message);

private:
    void readOutput();
    void takeLine(const QByteArray& line);
    void takeFrames();
    void checkPulse();
    void end(const QString& message);

    QProcess m_process{this};
    QTimer m_heartbeat{this};
    QByteArray m_build;
    QByteArray m_received;
    QByteArray m_errors;
    QString m_unsupportedMachine;
    int m_silentBeats = 0;
    bool m_isRemote;
    bool m_isGreeted = false;
    bool m_hasEnded = false;
};

} // namespace nnscope
