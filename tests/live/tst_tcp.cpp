// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/live/harness.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTcpSocket>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// The plain stream, with no relay in between.
class TestTcp : public LiveTest {
    Q_OBJECT

    const QByteArray m_capture = readFile(dataPath("residual.23.08.bin"));

    static bool connects(QTcpSocket& socket, quint16 port)
    {
        socket.connectToHost(QHostAddress::LocalHost, port);
        return socket.waitForConnected(PatienceMs);
    }

    static QByteArray readPipe(const QString& path, qsizetype size)
    {
        const relay::Descriptor pipe(open(qPrintable(path), O_RDWR));
        QByteArray bytes(size, 0);
        qsizetype done = 0;
        for (pollfd readable{pipe.number(), POLLIN, 0}; done < size && poll(&readable, 1, PatienceMs) > 0;)
            done += std::max(read(pipe.number(), bytes.data() + done, std::size_t(size - done)), ssize_t(0));
        return bytes.first(done);
    }

private slots:
    void keepsTheConnectionOpenAfterAStop()
    {
        const quint16 port = freePort();
        Watcher watcher(optionsFor({Source::Tcp, QString::number(port)}));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Watcher second(optionsFor({Source::Tcp, QString::number(port)}));
        EVENTUALLY(second.is(LinkStatus::Failed));

        QTcpSocket rubbish;
        QTcpSocket runtime;
        QVERIFY(connects(rubbish, port) && connects(runtime, port));
        rubbish.write("GET / HTTP/1.0\r\n\r\n");
        EVENTUALLY(rubbish.state() == QAbstractSocket::UnconnectedState);
        runtime.write(m_capture);
        EVENTUALLY(watcher.size(1) == m_capture.size());
        watcher.session.stop();
        EVENTUALLY(watcher.is(LinkStatus::Stopped));
        QVERIFY(watcher.hasEnded(1));
        QCOMPARE(watcher.bytes(1), m_capture);

        const QByteArray commands = QByteArray::fromHex("00000100 00000000 00000600 00000000" // ack, activate
                                                        "00000400 0e000000 a0860100 0000 0100 0200 0300 0400"
                                                        "00000700 00000000 00000400 00000000"); // off, no counters
        EVENTUALLY(runtime.bytesAvailable() >= commands.size());
        QCOMPARE(runtime.readAll(), commands);
        QCOMPARE(runtime.state(), QAbstractSocket::ConnectedState);
    }

    void namesAnEndThatIsNoPacket_data()
    {
        QTest::addColumn<QByteArray>("end");
        QTest::newRow("in the middle of a packet") << m_capture.first(20);
        QTest::newRow("not a packet") << QByteArray(64, '\xff');
    }

    void namesAnEndThatIsNoPacket()
    {
        QFETCH(QByteArray, end);
        const quint16 port = freePort();
        Watcher watcher(optionsFor({Source::Tcp, QString::number(port)}));
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        QTcpSocket runtime;
        QVERIFY(connects(runtime, port));
        runtime.write(m_capture + end);
        EVENTUALLY(watcher.size(1) == m_capture.size());
        runtime.disconnectFromHost();
        EVENTUALLY(watcher.hasEnded(1));
        QCOMPARE(watcher.bytes(1), m_capture);
        QVERIFY(watcher.recordings[1].problems.at(0).message.contains(QLatin1StringView(QTest::currentDataTag())));
    }

    void aStalledDiskStallsNoRuntime()
    {
        // A pipe that nobody reads is a disk that takes nothing.
        QCOMPARE(mkfifo(qPrintable(path("disk")), 0600), 0);
        const quint16 port = freePort();
        LiveOptions options = optionsFor({Source::Tcp, QString::number(port)});
        options.target = {.file = path("disk"), .overwrite = true};
        Watcher watcher(options);
        EVENTUALLY(watcher.is(LinkStatus::Listening));

        // More than the kernel's buffers hold, and less than the queue.
        const QByteArray stream = m_capture.repeated((48 << 20) / m_capture.size());
        QTcpSocket runtime;
        QVERIFY(connects(runtime, port));
        runtime.write(stream);
        while (runtime.bytesToWrite() > 0 && runtime.waitForBytesWritten(PatienceMs)) { }
        const qint64 unsent = runtime.bytesToWrite();
        const bool isGreeted = runtime.bytesAvailable() > 0 || runtime.waitForReadyRead(PatienceMs);

        const QByteArray recorded = readPipe(path("disk"), stream.size() - unsent);
        QCOMPARE(unsent, 0);
        QVERIFY(isGreeted);
        QVERIFY(recorded == stream);
    }
};

NNSCOPE_SUITE(TestTcp)
#include "tst_tcp.moc"
