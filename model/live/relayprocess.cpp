// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/relayprocess.h"

#include "model/live/relaylaunch.h"

#include <csignal>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {

RelayProcess::RelayProcess(const LiveOptions& options, quint64 viewer, QObject* parent)
    : QObject(parent)
    , m_isRemote(options.source.kind != Source::Local)
{
    launch::configure(m_process, options, viewer);
    m_heartbeat.setInterval(relay::HeartbeatMilliseconds);
    connect(&m_heartbeat, &QTimer::timeout, this, &RelayProcess::checkPulse);
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &RelayProcess::readOutput);
    connect(&m_process, &QProcess::readyReadStandardError, this, [this] {
        constexpr qsizetype KeptErrorBytes = 2000;
        m_errors = (m_errors + m_process.readAllStandardError()).right(KeptErrorBytes);
    });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            end(u"Cannot run %1: %2"_s.arg(m_process.program(), m_process.errorString()));
    });
    connect(&m_process, &QProcess::finished, this, [this] {
        const QString errors = QString::fromLocal8Bit(m_errors).remove(u'\r').trimmed();
        end(errors.isEmpty() ? u"The link to the relay has closed."_s : errors);
    });
}

RelayProcess::~RelayProcess()
{
    m_process.disconnect(this);
    // If it leads a group of its own, that also holds a password dialog that it may have opened.
    if (const auto child = pid_t(m_process.processId()); child > 0 && getpgid(child) == child)
        killpg(child, SIGKILL);
    m_process.kill();
    m_process.waitForFinished();
}

void RelayProcess::start()
{
    emit stepBegun(m_isRemote ? LinkStatus::ReachDevice : LinkStatus::StartRelay);
    m_process.start();
}

void RelayProcess::send(const std::string& frame)
{
    if (m_isGreeted && !m_hasEnded)
        m_process.write(frame.data(), qint64(frame.size()));
}

void RelayProcess::closeInput()
{
    m_heartbeat.stop();
    m_process.closeWriteChannel();
}

void RelayProcess::readOutput()
{
    m_silentBeats = 0;
    m_received += m_process.readAllStandardOutput();
    while (!m_isGreeted && !m_hasEnded) {
        const qsizetype length = m_received.indexOf('\n');
        if (length < 0) {
            constexpr qsizetype LongestLine = 4096;
            m_received = m_received.right(LongestLine);
            return;
        }
        const QByteArray line = m_received.left(length);
        m_received.remove(0, length + 1);
        takeLine(line);
    }
    takeFrames();
}

void RelayProcess::takeLine(const QByteArray& line)
{
    if (line.startsWith(launch::MachineLine)) {
        const QString machine = QString::fromLatin1(line.mid(launch::MachineLine.size()));
        m_build = launch::relayBuildFor(machine);
        m_unsupportedMachine = m_build.isEmpty() ? machine : QString();
        m_process.write(launch::offerOf(m_build));
    } else if (line == launch::CopyLine) {
        emit stepBegun(LinkStatus::CopyRelay);
        m_process.write(m_build);
    } else if (line == launch::StartLine) {
        emit stepBegun(LinkStatus::StartRelay);
        m_heartbeat.start();
    } else if (line.startsWith(QByteArrayView(relay::GreetingPrefix))) {
        m_isGreeted = line.mid(qsizetype(relay::GreetingPrefix.size())) == QByteArrayView(relay::ProtocolVersion);
        if (!m_isGreeted)
            end(u"nnscope-relay: A relay of another version of nnscope is still running on the device. End the "
                u"applications that it serves, which makes it exit, and connect again."_s);
    }
}

void RelayProcess::takeFrames()
{
    constexpr std::size_t HeaderSize = sizeof(relay::FrameHeader);
    std::string_view rest(m_received.constData(), std::size_t(m_received.size()));
    while (const auto header = relay::frameHeaderOf(rest)) {
        if (header->payloadSize > 2 * relay::MaxDescriptionBytes)
            end(u"The link carries something other than the relay's data."_s);
        if (m_hasEnded || rest.size() - HeaderSize < header->payloadSize)
            break;
        emit frameReceived(*header, rest.substr(HeaderSize, header->payloadSize));
        rest.remove_prefix(HeaderSize + header->payloadSize);
    }
    m_received.remove(0, m_received.size() - qsizetype(rest.size()));
    emit drained();
}

void RelayProcess::checkPulse()
{
    // Beats are counted rather than time, so that a stall on this side is not taken for a dead link.
    if (++m_silentBeats * relay::HeartbeatMilliseconds > relay::SilenceMilliseconds)
        end(u"The device has stopped answering."_s);
    send(relay::encodeFrame(relay::FrameType::Heartbeat));
}

void RelayProcess::end(const QString& message)
{
    m_heartbeat.stop();
    if (!std::exchange(m_hasEnded, true))
        emit ended(message);
}

} // namespace nnscope
