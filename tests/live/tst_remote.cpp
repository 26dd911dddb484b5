// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/error.h"
#include "tests/live/harness.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QScopeGuard>
#include <QTcpServer>
#include <QTcpSocket>

#include <unistd.h>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

namespace {

/// The network between nnscope and sshd.
class Cable : public QTcpServer {
public:
    explicit Cable(quint16 target)
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, target] {
            QTcpSocket* near = nextPendingConnection();
            auto* far = new QTcpSocket(this);
            far->connectToHost(QHostAddress::LocalHost, target);
            join(near, far);
            join(far, near);
        });
    }

    /// Both ends notice at once.
    void cut()
    {
        for (QTcpSocket* socket : findChildren<QTcpSocket*>())
            socket->abort();
    }

    /// Whatever is sent from now on vanishes, and neither end is told.
    void pull()
    {
        for (QTcpSocket* socket : findChildren<QTcpSocket*>())
            socket->disconnect();
    }

private:
    static void join(QTcpSocket* from, QTcpSocket* to)
    {
        connect(from, &QTcpSocket::readyRead, to, [from, to] { to->write(from->readAll()); });
        connect(from, &QTcpSocket::disconnected, to, &QTcpSocket::disconnectFromHost);
    }
};

} // namespace

class TestRemote : public LiveTest {
    Q_OBJECT

    const QByteArray m_searchPath = qgetenv("PATH");

    QByteArray bytesOf(const char* name) const { return path(name).toLocal8Bit(); }

    /// Puts a shell script of this name first on the search path.
    void installTool(const char* name, const QByteArray& script)
    {
        writeFile(path(name), "#!/bin/sh\n" + script + '\n');
        QFile::setPermissions(path(name), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        qputenv("PATH", bytesOf("") + ':' + m_searchPath);
    }

    /// Starts sshd on loopback, and has ssh use this test's keys and configuration in place of the user's.
    bool startSshServer(QProcess& server, quint16 port)
    {
        for (const char* key : {"host-key", "user-key"})
            QProcess::execute(u"ssh-keygen"_s, {u"-qt"_s, u"ed25519"_s, u"-N"_s, u""_s, u"-f"_s, path(key)});
        writeFile(path("sshd.conf"),
                  "ListenAddress 127.0.0.1:" + QByteArray::number(port) + "\nHostKey " + bytesOf("host-key")
                      + "\nAuthorizedKeysFile " + bytesOf("user-key.pub") + "\nSetEnv XDG_CACHE_HOME="
                      + bytesOf("device") + "\nPidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\n"
                      + "KbdInteractiveAuthentication no\n");
        writeFile(path("ssh.conf"),
                  "IdentityFile " + bytesOf("user-key") + "\nIdentityAgent none\nUserKnownHostsFile "
                      + bytesOf("known-hosts") + "\nKexAlgorithms curve25519-sha256\n");
        installTool("ssh", "exec /usr/bin/ssh -F '" + bytesOf("ssh.conf") + "' \"$@\"");
        if (geteuid() == 0)
            QDir().mkpath(u"/run/sshd"_s); // Root's sshd insists on it, and only the service makes it.
        server.start(u"/usr/sbin/sshd"_s, {u"-D"_s, u"-e"_s, u"-f"_s, path("sshd.conf")});
        QByteArray log;
        return QTest::qWaitFor([&] { return (log += server.readAllStandardError()).contains("listening"); },
                               PatienceMs);
    }

    LiveOptions sshOptions(quint16 port, const QByteArray& answer)
    {
        installTool("prompt", "echo \"$1\" >> '" + bytesOf("questions") + "'; echo " + answer);
        LiveOptions options = optionsFor({Source::Ssh, u"127.0.0.1:%1"_s.arg(port)});
        options.promptProgram = path("prompt");
        return options;
    }

    void finishAndCompare(Watcher& watcher, Producer& producer)
    {
        EVENTUALLY(watcher.size(1) > 0 && counterSamplesIn(watcher.bytes(1)) > 1);
        QCOMPARE(producer.finish(), 0);
        EVENTUALLY(watcher.hasEnded(1));
        watcher.session.stop();
        EVENTUALLY(watcher.is(LinkStatus::Stopped));
        QCOMPARE(watcher.recordings.size(), 1U);
        QCOMPARE(watcher.bytes(1), readFile(path("own.bin")));
        QCOMPARE(watcher.problems(1), QStringList());
        QCOMPARE(layerNamesOf(*watcher.trace(1)), producerLayers());
    }

private slots:
    void parsesAddresses()
    {
        QCOMPARE(parseSshAddress(u"pi@board.local:2222"_s).destination, u"pi@board.local"_s);
        QCOMPARE(parseSshAddress(u"pi@board.local:2222"_s).port, 2222);
        QCOMPARE(parseSshAddress(u"[::1]"_s).destination, u"::1"_s);
        for (const char* bad : {"", "-v", "pi@-v", "-l@board", "a b", "a;b", "a$b", "board:0", "board:70000", "a\n"})
            QVERIFY_THROWS_EXCEPTION(Error, parseSshAddress(QString::fromLatin1(bad)));
        QVERIFY(parseTcpAddress(u"4000"_s).host.isLoopback());
        QVERIFY((Source{Source::Tcp, u"4000"_s}.warning().isEmpty()));
        QVERIFY((Source{Source::Tcp, u"0.0.0.0:4000"_s}.warning().contains(u"open to others")));
        QVERIFY_THROWS_EXCEPTION(Error, parseTcpAddress(u"board:4000"_s));
        QVERIFY_THROWS_EXCEPTION(Error, (Source{Source::Adb, u"-d"_s}.check()));
    }

    void sshLosesNothingOverACutOrDeadLink()
    {
        QProcess server;
        const auto endServer = qScopeGuard([&] {
            server.terminate();
            server.waitForFinished();
        });
        const quint16 port = freePort();
        QVERIFY(startSshServer(server, port));
        Cable cable(port);

        Watcher refused(sshOptions(cable.serverPort(), "no"));
        EVENTUALLY(refused.is(LinkStatus::Failed));
        QVERIFY(refused.session.status().message.contains(u"Host key verification failed"));
        QVERIFY(refused.session.status().advice.contains(u"ssh-keygen -R"));
        QVERIFY(readFile(path("questions")).contains("(yes/no"));

        Watcher watcher(sshOptions(cable.serverPort(), "yes"));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        QVERIFY(watcher.session.status().copiedRelay);
        QStringList losses;
        connect(&watcher.session, &LiveSession::statusChanged, &watcher.session, [&] {
            if (watcher.is(LinkStatus::Retrying))
                losses << watcher.session.status().message;
        });
        Producer producer({u"--no-timeline"_s, u"--capture"_s, path("own.bin")});
        QVERIFY(producer.runs(3));
        QThread::sleep(2);

        cable.cut();
        EVENTUALLY(!losses.isEmpty() && watcher.is(LinkStatus::Listening));
        QVERIFY(producer.runs(3));
        cable.pull();
        EVENTUALLY(losses.contains(u"The device has stopped answering."_s) && watcher.is(LinkStatus::Listening));
        finishAndCompare(watcher, producer);
    }

    void adbRunsTheSameScript()
    {
        // Like adb, it takes the command as one argument for the device's shell. A login may print things first.
        installTool("adb",
                    "[ \"$1|$2|$3|$4|$#\" = '-s|phone 1|shell|-T|5' ] || { echo \"adb: device '$2' not found\" >&2; "
                    "exit 1; }\nprintf Welcome; TMPDIR='"
                        + bytesOf("device") + "' exec sh -c \"$5\"");
        Watcher absent(optionsFor({Source::Adb, u"other"_s}));
        EVENTUALLY(absent.is(LinkStatus::Failed));
        QCOMPARE(absent.session.status().message, u"adb: device 'other' not found"_s);

        Watcher watcher(optionsFor({Source::Adb, u"phone 1"_s}));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        QVERIFY(watcher.session.status().copiedRelay);
        Producer producer({u"--capture"_s, path("own.bin")});
        finishAndCompare(watcher, producer);

        Watcher again(optionsFor({Source::Adb, u"phone 1"_s}));
        EVENTUALLY(again.is(LinkStatus::Listening));
        QVERIFY(!again.session.status().copiedRelay);
        again.session.stopAndWait();
    }

    void namesAProcessorWithoutARelay()
    {
        installTool("uname", "echo mips");
        installTool("adb", "exec sh -c \"$3\"");
        Watcher watcher(optionsFor({Source::Adb}));
        EVENTUALLY(watcher.is(LinkStatus::Failed));
        QVERIFY(watcher.session.status().advice.contains(u"no relay for this device (mips)"));
    }
};

NNSCOPE_SUITE(TestRemote)
#include "tst_remote.moc"
