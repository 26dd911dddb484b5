// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/live/harness.h"

#include "decoder/framing.h"
#include "model/formats/inputs.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QTcpServer>

#include <csignal>

#include <poll.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope::test {

QString programPath(const char* name)
{
    return QCoreApplication::applicationDirPath() + u'/' + QString::fromLatin1(name);
}

quint16 freePort()
{
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    return server.serverPort();
}

QString LiveTest::path(const char* name) const
{
    return m_folder->filePath(QString::fromLatin1(name));
}

LiveOptions LiveTest::optionsFor(const Source& source) const
{
    return {.source = source, .counters = {.all = true}, .target = {.folder = m_folder->path()}};
}

bool LiveTest::isRelayRunning()
{
    return readFile(u"/proc/net/unix"_s).contains('@' + QByteArray::fromStdString(relay::controlSocketName()) + '@');
}

pid_t LiveTest::findDaemon()
{
    const QString program = QFileInfo(programPath("nnscope-relay")).canonicalFilePath();
    for (const QString& process : QDir(u"/proc"_s).entryList({u"[0-9]*"_s}, QDir::Dirs)) {
        if (QFile::symLinkTarget(u"/proc/%1/exe"_s.arg(process)) == program
            && QFile::symLinkTarget(u"/proc/%1/fd/0"_s.arg(process)) == u"/dev/null")
            return process.toInt();
    }
    return 0;
}

void LiveTest::installTool(const char* name, const QByteArray& script)
{
    writeFile(path(name), "#!/bin/sh\n" + script + '\n');
    QFile::setPermissions(path(name), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    qputenv("PATH", bytesOf("") + ':' + m_searchPath);
}

void LiveTest::init()
{
    qputenv("PATH", m_searchPath);
    m_folder = std::make_unique<QTemporaryDir>();
    EVENTUALLY(!isRelayRunning());
}

void LiveTest::cleanup()
{
    // After a failure, a relay may still be waiting out its minute for the viewer.
    QTRY_VERIFY_WITH_TIMEOUT(!isRelayRunning(), 2 * PatienceMs);
}

Producer::Producer(const QStringList& arguments)
{
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(programPath("armnn-producer"), arguments);
    m_process.waitForStarted();
}

int Producer::inferences()
{
    while (m_process.canReadLine())
        m_inferences = std::max(m_inferences, m_process.readLine().trimmed().toInt());
    return m_inferences;
}

bool Producer::runs(int count)
{
    m_process.waitForReadyRead(0);
    const int goal = inferences() + count;
    return QTest::qWaitFor([&] { return inferences() >= goal || m_process.state() == QProcess::NotRunning; },
                           PatienceMs)
        && inferences() >= goal;
}

int Producer::finish()
{
    m_process.closeWriteChannel();
    const bool ended = QTest::qWaitFor([&] { return m_process.state() == QProcess::NotRunning; }, PatienceMs);
    return ended && m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1;
}

RecordProcess::RecordProcess(const QString& subcommand, const QStringList& arguments, rlim_t fileSizeLimit)
{
    setChildProcessModifier([fileSizeLimit] {
        setpgid(0, 0);
        std::signal(SIGHUP, SIG_DFL);
        const rlimit limit{fileSizeLimit, fileSizeLimit};
        setrlimit(RLIMIT_FSIZE, &limit);
    });
    start(programPath("nnscope"), QStringList{subcommand} + arguments);
}

bool RecordProcess::signalJob(int number)
{
    return processId() > 0 && ::kill(-pid_t(processId()), number) == 0;
}

int RecordProcess::status()
{
    const bool ended = QTest::qWaitFor([this] { return state() == NotRunning; }, 3 * PatienceMs);
    return ended && exitStatus() == NormalExit ? exitCode() : -1;
}

Watcher::Watcher(const LiveOptions& options)
    : session(options)
{
    QObject::connect(&session, &LiveSession::recordingChanged, &session,
                     [this](const RecordingState& state) { recordings[state.id] = state; });
    QObject::connect(&session, &LiveSession::noticed, &session, [this](const QString& notice) { notices << notice; });
    session.start();
}

QByteArray Watcher::bytes(int id) const
{
    return readFile(recordings.at(id).path);
}

TracePtr Watcher::trace(int id) const
{
    return readInputs({recordings.at(id).path});
}

QStringList Watcher::problems(int id) const
{
    QStringList kinds;
    for (const Problem& problem : recordings.at(id).problems)
        kinds << keyOf(problem.kind);
    return kinds;
}

FakeRuntime::FakeRuntime()
    : m_socket(relay::connectTo(relay::RuntimeSocketName))
{
}

bool FakeRuntime::send(QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const ssize_t size = ::send(m_socket.number(), bytes.data(), std::size_t(bytes.size()), MSG_NOSIGNAL);
        if (size < 0 && !relay::shouldTryAgain())
            return false;
        bytes = bytes.sliced(std::max(size, ssize_t(0)));
    }
    return true;
}

QByteArray FakeRuntime::receive()
{
    pollfd readable{m_socket.number(), POLLIN, 0};
    if (!QTest::qWaitFor([&] { return poll(&readable, 1, 0) > 0; }, PatienceMs))
        return "nothing came";
    QByteArray bytes(4096, 0);
    return bytes.left(std::max(read(m_socket.number(), bytes.data(), std::size_t(bytes.size())), ssize_t(0)));
}

QByteArray metadataOf(const QByteArray& capture)
{
    const std::string_view bytes(capture.constData(), std::size_t(capture.size()));
    return capture.left(qsizetype(decoder::firstPacket(bytes, decoder::ByteOrder::Little).size()));
}

QStringList layerNamesOf(const Trace& trace)
{
    QStringList names;
    for (const Layer& layer : trace.layers)
        names << layer.name;
    return names;
}

QStringList producerLayers(const QString& prefix)
{
    return {prefix + u"input"_s, prefix + u"relu"_s, prefix + u"sigmoid"_s, prefix + u"sum"_s, prefix + u"output"_s};
}

std::size_t counterSamplesIn(const QByteArray& capture)
{
    constexpr auto Order = decoder::ByteOrder::Little;
    std::size_t samples = 0;
    std::string_view rest(capture.constData(), std::size_t(capture.size()));
    while (const std::size_t size = decoder::firstPacket(rest, Order).size()) {
        samples += decoder::kindOfPacket(rest, Order) == decoder::PacketKind::PeriodicCapture ? 1 : 0;
        rest.remove_prefix(size);
    }
    return samples;
}

} // namespace nnscope::test
