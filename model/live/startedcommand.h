// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/commandlog.h"
#include "model/live/livesession.h"

#include <QTimer>

namespace nnscope {

/// The user's own application: it is started once the session listens, and the session ends with it.
class StartedCommand : public QObject {
    Q_OBJECT

public:
    /// It is the session's child. `title` is how messages call the command.
    StartedCommand(LiveSession& session, DeviceCommand command, QString title, const QString& logPath, qint64 logLimit);

    const CommandLog& log() const { return m_log; }

signals:
    /// It has run for a good while without connecting.
    void awaitsStream(const QString& hint);

    /// `failure` says why it failed or never connected, and is empty if all went well.
    void ended(const QString& failure);

private:
    void finish(const CommandEnd& end);
    QString describeEnd(const CommandEnd& end) const;
    QString whyNotConnected() const;

    LiveSession& m_session;
    DeviceCommand m_command;
    QString m_title;
    CommandLog m_log;
    QTimer m_patience;
    bool m_hasStarted = false;
    bool m_hasConnected = false;
};

} // namespace nnscope
