// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/device.h"

#include "model/text/format.h"

#include <QTimer>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

LiveOptions forCommands(LiveOptions options)
{
    options.runsCommands = true;
    options.source.allUsers = false;
    return options;
}

} // namespace

Device::Device(LiveOptions options, Listener listener, const std::stop_token& stop)
    : m_listener(std::move(listener))
    , m_stop(stop)
    , m_session(forCommands(std::move(options)))
    , m_wakeOnStop(stop, [this] { QMetaObject::invokeMethod(&m_loop, &QEventLoop::quit, Qt::QueuedConnection); })
{
    QObject::connect(&m_session, &LiveSession::statusChanged, &m_loop, &QEventLoop::quit);
    QObject::connect(&m_session, &LiveSession::noticed, &m_loop, m_listener.message);
    if (m_listener.recording)
        QObject::connect(&m_session, &LiveSession::recordingChanged, &m_loop, m_listener.recording);
}

Device::~Device()
{
    m_session.stop();
    while (m_session.status().isActive() && m_loop.exec() >= 0) { }
}

void Device::waitUntil(const std::function<bool()>& isDone)
{
    while (!m_stop.stop_requested()) {
        if (isDone())
            return;
        if (const LinkStatus& status = m_session.status(); !status.isActive()) {
            const QString cause =
                status.message.isEmpty() ? u"The relay was told to end."_s : status.message.simplified();
            throw Interruption((cause + (cause.endsWith(u'.') ? u" "_s : u". "_s) + status.advice).trimmed());
        }
        if (m_loop.exec() < 0)
            break;
    }
    throw Interruption(u"Cancelled."_s);
}

void Device::connect()
{
    if (m_session.source().kind != Source::Local)
        m_listener.message(u"Connecting to %1."_s.arg(name()));
    m_session.start();
    waitUntil([this] { return m_session.status().state == LinkStatus::Listening; });
}

QByteArray Device::awaitAnswer()
{
    std::optional<std::pair<QByteArray, bool>> answer;
    const QObject waiting;
    QObject::connect(&m_session, &LiveSession::answered, &waiting, [&](const QByteArray& bytes, bool hasFailed) {
        answer = {bytes, hasFailed};
        m_loop.quit();
    });
    waitUntil([&] { return answer.has_value(); });
    const auto [bytes, hasFailed] = answer.value();
    if (hasFailed)
        throw Error(u"On %1: %2."_s.arg(name(), QString::fromUtf8(bytes)));
    return bytes;
}

QStringList Device::find(const QStringList& patterns)
{
    m_session.find(patterns);
    QStringList paths = QString::fromUtf8(awaitAnswer()).split(QChar(), Qt::SkipEmptyParts);
    paths.removeDuplicates();
    return paths;
}

void Device::copy(const QString& path, const QString& name)
{
    // Small enough for a stop not to wait long behind it on a slow link.
    constexpr qint64 Piece = 256 << 10;
    QFile file(path);
    const bool isOpen = file.open(QIODevice::ReadOnly);
    m_listener.message(u"Copying %1 (%2)."_s.arg(path, formatBytes(file.size())));
    do {
        const QByteArray piece = isOpen ? file.read(Piece) : QByteArray();
        if (piece.isEmpty())
            throw Error(u"Cannot read %1: %2."_s.arg(path, file.errorString()));
        m_session.put(name, piece);
        awaitAnswer();
    } while (!file.atEnd());
}

Device::Outcome Device::run(const DeviceCommand& command, CommandLog& log, int patienceSeconds)
{
    Outcome outcome;
    std::map<int, RecordingState> recordings;
    bool hasEnded = false;
    QTimer silence;
    silence.setSingleShot(true);
    silence.callOnTimeout([&] {
        outcome.hasHung = true;
        m_session.interrupt();
    });
    QObject::connect(&m_session, &LiveSession::commandPrinted, &silence, [&](const QByteArray& output) {
        log.append(output);
        // One that prints without end is as good as hung.
        if (log.loss().isEmpty())
            silence.start();
    });
    QObject::connect(&m_session, &LiveSession::recordingChanged, &silence, [&](const RecordingState& state) {
        if (std::exchange(recordings[state.id], state).size != state.size)
            silence.start();
    });
    QObject::connect(&m_session, &LiveSession::commandEnded, &silence, [&](const CommandEnd& end) {
        outcome.end = end;
        hasEnded = true;
        m_loop.quit();
    });
    silence.start(std::chrono::seconds(patienceSeconds));
    m_session.run(command);
    waitUntil([&] { return hasEnded; });
    // The link went with the command. The wait ends by throwing its cause.
    if (m_session.status().state != LinkStatus::Listening)
        waitUntil([] { return false; });
    for (const auto& entry : recordings)
        outcome.recordings.push_back(entry.second);
    return outcome;
}

} // namespace nnscope
