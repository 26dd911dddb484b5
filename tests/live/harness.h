// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/relay/sockets.h"
#include "model/live/livesession.h"
#include "model/trace/trace.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <map>

#include <sys/resource.h>

/// Waits, with the event loop running, for as long as a busy machine may need.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, nnscope::test::PatienceMs)

namespace nnscope::test {

constexpr int PatienceMs = 60'000;

QString programPath(const char* name);
quint16 freePort();

/// The base of every suite here. Each test has a folder of its own, finds no relay, and leaves none.
class LiveTest : public QObject {
    Q_OBJECT

protected:
    QString path(const char* name) const;
    LiveOptions optionsFor(const Source& source = {}) const;

    static bool isRelayRunning();

    /// The process of this build's relay that has let go of its standard input.
    static pid_t findDaemon();

    QByteArray bytesOf(const char* name) const { return path(name).toLocal8Bit(); }

    /// Puts a shell script of this name first on the search path, for this test.
    void installTool(const char* name, const QByteArray& script);

protected slots:
    void init();
    void cleanup();

private:
    std::unique_ptr<QTemporaryDir> m_folder;
    const QByteArray m_searchPath = qgetenv("PATH");
};

/// The real Arm NN application, running inferences until it is told to finish.
class Producer {
public:
    explicit Producer(const QStringList& arguments = {});

    pid_t processId() const { return pid_t(m_process.processId()); }
    int inferences();

    /// Whether it went on to run this many more.
    bool runs(int count);

    /// The exit status; -1 after a crash.
    int finish();

private:
    QProcess m_process;
    int m_inferences = 0;
};

/// `nnscope record`, as the leader of a process group like a shell's job.
class RecordProcess : public QProcess {
public:
    explicit RecordProcess(const QStringList& arguments, rlim_t fileSizeLimit = RLIM_INFINITY)
        : RecordProcess(QStringLiteral("record"), arguments, fileSizeLimit)
    {
    }

    /// The same for another subcommand.
    RecordProcess(const QString& subcommand, const QStringList& arguments, rlim_t fileSizeLimit = RLIM_INFINITY);

    const QByteArray& messages() { return m_messages += readAllStandardError(); }
    bool hasSaid(const char* text) { return messages().contains(text); }
    bool signalJob(int number);

    /// Waits for the exit status; -1 after a crash.
    int status();

private:
    QByteArray m_messages;
};

/// A started session, with what it has announced.
struct Watcher {
    explicit Watcher(const LiveOptions& options);

    bool is(LinkStatus::State state) const { return session.status().state == state; }
    bool hasEnded(int id) const { return recordings.contains(id) && recordings.at(id).hasEnded; }
    qint64 size(int id) const { return recordings.contains(id) ? recordings.at(id).size : 0; }
    QByteArray bytes(int id) const;
    TracePtr trace(int id) const;
    QStringList problems(int id) const;

    std::map<int, RecordingState> recordings;
    QStringList notices;
    LiveSession session;
};

/// A peer on the runtime's socket that sends whatever a test likes.
class FakeRuntime {
public:
    FakeRuntime();

    bool send(QByteArrayView bytes);

    /// What one read gives; empty once the relay has closed the connection.
    QByteArray receive();

private:
    relay::Descriptor m_socket;
};

QByteArray metadataOf(const QByteArray& capture);
QStringList layerNamesOf(const Trace& trace);
QStringList producerLayers(const QString& prefix = {});
std::size_t counterSamplesIn(const QByteArray& capture);

} // namespace nnscope::test
