// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/relay/sockets.h"
#include "model/live/livesession.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <map>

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

protected slots:
    void init();
    void cleanup();

private:
    std::unique_ptr<QTemporaryDir> m_folder;
};

/// The real Arm NN application, running inferences until it is told to finish.
class Producer {
public:
    explicit Producer(const QStringList& arguments = {});

    int inferences();

    /// Whether it went on to run this many more.
    bool runs(int count);

    /// The exit status; -1 after a crash.
    int finish();

private:
    QProcess m_process;
    int m_inferences = 0;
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
