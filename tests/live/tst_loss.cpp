// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/live/harness.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <csignal>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Each way of losing data makes `record` say how much, keep the rest, and exit with 1.
class TestLoss : public LiveTest {
    Q_OBJECT

    /// Fast enough to fill a socket in a moment, and slow enough to lose nothing by itself.
    const QStringList m_brisk{u"--flat-out"_s, u"--elements"_s, u"20000"_s};

    static bool hasGap(const Trace& trace, const QString& kind, Nanos least)
    {
        return problemKinds(trace).contains(kind) && std::ranges::any_of(trace.gaps, [&](const Gap& gap) {
                   return keyOf(gap.problem) == kind && gap.span.length() >= least;
               });
    }

private slots:
    void theRuntimeDropsPackets()
    {
        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer(m_brisk);
        QVERIFY(producer.runs(20));
        const pid_t daemon = findDaemon();
        QVERIFY(daemon > 0 && kill(daemon, SIGSTOP) == 0);
        const bool hasRunOn = producer.runs(400);
        QCOMPARE(kill(daemon, SIGCONT), 0);
        QVERIFY(hasRunOn && producer.runs(100));
        QCOMPARE(producer.finish(), 0);

        QCOMPARE(record.status(), 1);
        const TracePtr trace = readInputs({path("run.bin")});
        const int told = QRegularExpression(u"About (\\d+) inferences are missing"_s)
                             .match(QString::fromUtf8(record.messages()))
                             .captured(1)
                             .toInt();
        const auto missing = double(producer.inferences() - trace->networks[0].tally.count);
        QVERIFY2(missing > 200 && std::abs(told - missing) < 0.1 * missing, record.messages());
        QVERIFY(hasGap(*trace, u"lost-packets"_s, 100 * trace->networks[0].tally.min));
    }

    void theRuntimeDropsItsLastPackets()
    {
        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer(m_brisk);
        QVERIFY(producer.runs(20));
        const pid_t daemon = findDaemon();
        QVERIFY(daemon > 0 && kill(daemon, SIGSTOP) == 0);
        QTest::qWait(2000);
        const bool hasEnded = producer.runs(400) && producer.finish() == 0;
        QCOMPARE(kill(daemon, SIGCONT), 0);
        QVERIFY(hasEnded);
        QCOMPARE(record.status(), 1);
        QVERIFY(hasGap(*readInputs({path("run.bin")}), u"end-lost"_s, 0));
    }

    void aPauseThatLosesNothingIsNoLoss()
    {
        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer({u"--capture"_s, path("own.bin"), u"--inferences"_s, u"10"_s});
        QVERIFY(producer.runs(1));
        const pid_t daemon = findDaemon();
        QVERIFY(daemon > 0 && kill(daemon, SIGSTOP) == 0);
        QTest::qWait(2000);
        const int status = producer.finish();
        QCOMPARE(kill(daemon, SIGCONT), 0);
        QCOMPARE(status, 0);
        QCOMPARE(record.status(), 0);
        QCOMPARE(readFile(path("run.bin")), readFile(path("own.bin")));
    }

    void theSpoolOverflows()
    {
        // A device whose relay has a spool of 300 KB.
        installTool("adb",
                    "TMPDIR='" + bytesOf("")
                        + "' exec sh -c \"$(echo \"$3\" | sed 's/--spool [0-9]*/--spool 300000/')\"");
        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s, u"--adb"_s});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer(m_brisk);
        QVERIFY(producer.runs(20) && record.signalJob(SIGSTOP));
        QVERIFY(producer.runs(600) && record.signalJob(SIGCONT));
        EVENTUALLY(record.hasSaid("spool was full"));
        QVERIFY(producer.runs(100));
        QCOMPARE(producer.finish(), 0);

        QCOMPARE(record.status(), 1);
        QVERIFY(
            QString::fromUtf8(record.messages()).contains(QRegularExpression(uR"(dropped [\d,]+ packets \(.*iB\))"_s)));
        const TracePtr trace = readInputs({path("run.bin")});
        QVERIFY(hasGap(*trace, u"relay-gap"_s, 100 * trace->networks[0].tally.min));
    }

    void theLinkStaysDownUntilTheRelayHasGone()
    {
        installTool("adb",
                    "cd '" + bytesOf("")
                        + "'; [ -e unplugged ] && exit 1; echo $$ > link; TMPDIR=$PWD exec sh -c \"$3\"");
        installTool("uname", "echo other");
        QVERIFY(QFile::link(programPath("nnscope-relay"), path("nnscope-relay")));
        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s, u"--adb"_s});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer;
        QVERIFY(producer.runs(10));
        writeFile(path("unplugged"), {});
        const pid_t link = readFile(path("link")).trimmed().toInt();
        QVERIFY(link > 0 && kill(link, SIGKILL) == 0);
        EVENTUALLY(record.hasSaid("Trying again"));
        QVERIFY(producer.runs(10));
        QCOMPARE(producer.finish(), 0);

        // This spares the test the relay's minute of patience.
        const pid_t daemon = findDaemon();
        QVERIFY(daemon > 0 && kill(daemon, SIGTERM) == 0);
        EVENTUALLY(!isRelayRunning());
        QVERIFY(QFile::remove(path("unplugged")));
        QCOMPARE(record.status(), 1);
        QVERIFY(QString::fromUtf8(record.messages())
                    .contains(QRegularExpression(uR"(up to [\d.]+ m?s of the run are missing)"_s)));
        QVERIFY(hasGap(*readInputs({path("run.bin")}), u"end-lost"_s, 0));
    }
};

NNSCOPE_SUITE(TestLoss)
#include "tst_loss.moc"
