// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/startedcommand.h"

#include "model/formats/formats.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {

StartedCommand::StartedCommand(LiveSession& session, DeviceCommand command, QString title, const QString& logPath,
                               qint64 logLimit)
    : QObject(&session)
    , m_session(session)
    , m_command(std::move(command))
    , m_title(std::move(title))
    , m_log(logPath, logLimit)
{
    m_patience.setSingleShot(true);
    m_patience.setInterval(std::chrono::seconds(10));
    m_patience.callOnTimeout(
        this, [this] { emit awaitsStream(u"%1 has not connected so far. %2"_s.arg(m_title, whyNotConnected())); });
    connect(&session, &LiveSession::statusChanged, this, [this] {
        if (m_session.status().state != LinkStatus::Listening) {
            m_patience.stop();
        } else if (!std::exchange(m_hasStarted, true)) {
            m_session.run(m_command);
            m_patience.start();
        }
    });
    connect(&session, &LiveSession::recordingChanged, this, [this] {
        m_hasConnected = true;
        m_patience.stop();
    });
    connect(&session, &LiveSession::commandPrinted, this, [this](const QByteArray& output) { m_log.append(output); });
    connect(&session, &LiveSession::commandEnded, this, &StartedCommand::finish);
}

QString StartedCommand::whyNotConnected() const
{
    return whyNoStream(QString::fromUtf8(m_command.words.join(' ')));
}

QString StartedCommand::describeEnd(const CommandEnd& end) const
{
    static const QRegularExpression shellWords(u"^~|[ =]"_s);
    if (m_session.status().state != LinkStatus::Listening)
        return m_hasConnected ? QString()
                              : u"%1 was stopped before it had connected, so there is no recording."_s.arg(m_title);
    if (end.status == relay::NotRunStatus && QString::fromUtf8(m_command.words.first()).contains(shellWords))
        return m_log.describeFailure(m_title, end)
            + u" No shell reads the command. For one that does, write -- sh -c 'LINE'."_s;
    if (end.hasFailed())
        return m_log.describeFailure(m_title, end);
    return m_hasConnected ? QString()
                          : u"%1 never connected, so there is no recording. %2"_s.arg(m_title, whyNotConnected());
}

void StartedCommand::finish(const CommandEnd& end)
{
    m_patience.stop();
    emit ended((m_log.loss() + u' ' + describeEnd(end)).trimmed());
    m_session.stop();
}

} // namespace nnscope
