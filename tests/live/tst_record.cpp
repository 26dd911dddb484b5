// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/liveoptions.h"
#include "decoder/framing.h"
#include "model/analysis/statistics.h"
#include "model/formats/companion/notefile.h"
#include "model/formats/inputs.h"
#include "tests/live/harness.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QFileInfo>

#include <csignal>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestRecord : public LiveTest {
    Q_OBJECT

private slots:
    void onceEndsWithTheFirstConnection()
    {
        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s});
        EVENTUALLY(record.hasSaid("Listening on this machine"));
        Producer producer({u"--capture"_s, path("own.bin"), u"--inferences"_s, u"4"_s});
        QCOMPARE(producer.finish(), 0);
        QCOMPARE(record.status(), 0);
        QCOMPARE(readFile(path("run.bin")), readFile(path("own.bin")));
    }

    void onceWaitsForAnApplicationThatRunsInferences()
    {
        RecordProcess earlier({u"-o"_s, path("earlier.bin")});
        EVENTUALLY(earlier.hasSaid("Listening"));
        Producer leftOver({u"--prefix"_s, u"old-"_s});
        QVERIFY(leftOver.runs(3));
        QVERIFY(earlier.signalJob(SIGINT));
        QCOMPARE(earlier.status(), 0);

        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s});
        EVENTUALLY(record.hasSaid("switched its streaming off"));
        QCOMPARE(leftOver.finish(), 0);
        EVENTUALLY(record.hasSaid("Waiting for an application"));
        QCOMPARE(Producer({u"--inferences"_s, u"0"_s}).finish(), 0);
        QCOMPARE(Producer({u"--capture"_s, path("own.bin"), u"--inferences"_s, u"8"_s}).finish(), 0);
        QCOMPARE(record.status(), 0);
        QCOMPARE(readFile(path("run.bin")), readFile(path("own.bin")));
        QVERIFY(!readInputs({path("run.bin")})->device.empty());
        QCOMPARE(layerNamesOf(*readInputs({path("run.bin-3")})), producerLayers(u"old-"_s));
    }

    void anApplicationThatNeverPausesIsNotHarmed()
    {
        RecordProcess record({u"-o"_s, path("run.bin"), u"--once"_s});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer({u"--flat-out"_s, u"--elements"_s, u"4"_s});
        QVERIFY(producer.runs(1));
        QTest::qWait(3000);
        QCOMPARE(producer.finish(), 0);
        // At this rate the runtime may drop packets, which must then be told.
        const int status = record.status();
        QCOMPARE(status, record.hasSaid("missing") ? 1 : 0);
        QVERIFY(!record.hasSaid("abort"));
        QCOMPARE(counterSamplesIn(readFile(path("run.bin"))), 0U);
        QVERIFY(!computeStatistics(readInputs({path("run.bin")}))->inferenceRate.samples.empty());
    }

    void countersComeWithAWarning()
    {
        RecordProcess record(
            {u"-o"_s, path("run.bin"), u"--once"_s, u"--counters"_s, u"all"_s, u"--no-device-samples"_s});
        EVENTUALLY(record.hasSaid("Listening"));
        QVERIFY(record.hasSaid("can abort a busy application"));
        QCOMPARE(Producer({u"--inferences"_s, u"10"_s}).finish(), 0);
        QCOMPARE(record.status(), 0);
        QVERIFY(counterSamplesIn(readFile(path("run.bin"))) > 0);
        QVERIFY(readInputs({path("run.bin")})->device.empty());
    }

    void aSignalFinishesTheFile_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
    }

    void aSignalFinishesTheFile()
    {
        QFETCH(int, number);
        RecordProcess record({u"-o"_s, path("run.bin")});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer({u"--capture"_s, path("own.bin")});
        QVERIFY(producer.runs(3));
        QVERIFY(record.signalJob(number));
        QCOMPARE(record.status(), 0);
        QVERIFY(record.hasSaid("Finished"));
        QVERIFY(producer.runs(10));
        QCOMPARE(producer.finish(), 0);
        QVERIFY(readFile(path("own.bin")).startsWith(readFile(path("run.bin"))));
        QVERIFY(readInputs({path("own.bin")})->networks[0].tally.count < producer.inferences() - 5);
    }

    void afterAKillTheApplicationLivesAndIsRejoined()
    {
        RecordProcess record({u"-o"_s, path("run.bin")});
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer;
        EVENTUALLY(record.hasSaid("Recording") && readInputs({path("run.bin")})->inferences.size() > 2);
        QVERIFY(record.signalJob(SIGKILL));
        QCOMPARE(record.status(), -1);
        QVERIFY(producer.runs(5));
        const TracePtr before = readInputs({path("run.bin")});
        QCOMPARE(layerNamesOf(*before), producerLayers());

        RecordProcess again({u"-o"_s, path("rest.bin"), u"--once"_s});
        EVENTUALLY(again.hasSaid("already being recorded"));
        QCOMPARE(producer.finish(), 0);
        QCOMPARE(again.status(), 0);
        const TracePtr after = readInputs({path("rest.bin")});
        QCOMPARE(layerNamesOf(*after), producerLayers());
        // What was stored but not yet confirmed is in both.
        QVERIFY(before->networks[0].tally.count + after->networks[0].tally.count >= producer.inferences());
    }

    void neverOverwritesWithoutForce()
    {
        const QByteArray capture = readFile(dataPath("residual.23.08.bin"));
        writeFile(path("run.bin-2"), "mine");
        RecordProcess record({u"-o"_s, path("run.bin")});
        EVENTUALLY(record.hasSaid("Listening"));
        for (const char* name : {"run.bin", "run.bin-3"}) {
            QVERIFY(FakeRuntime().send(capture));
            EVENTUALLY(QFileInfo(path(name)).size() == capture.size());
        }
        QVERIFY(record.signalJob(SIGTERM));
        QCOMPARE(record.status(), 0);
        QCOMPARE(readFile(path("run.bin-2")), "mine");

        const CommandResult refused = runNnscope({u"record"_s, u"-o"_s, path("run.bin-2")});
        QCOMPARE(refused.status, 1);
        QVERIFY(refused.messages.contains("--force"));
        RecordProcess forced({u"-o"_s, path("run.bin-2"), u"--force"_s, u"--once"_s});
        EVENTUALLY(forced.hasSaid("Listening"));
        QVERIFY(FakeRuntime().send(capture));
        QCOMPARE(forced.status(), 0);
        QCOMPARE(readFile(path("run.bin-2")), capture);
    }

    void notesOutliveTheirRecording()
    {
        const QByteArray capture = readFile(dataPath("residual.23.08.bin"));
        writeFile(path("run.bin-2"), capture);
        const TracePtr noted = readInputs({path("run.bin-2")});
        storeNote(noted->origin, {1, u"mine"_s, noted->inferences[1].span()});
        const QByteArray notes = readFile(path("run.bin-2.nnscope"));
        QVERIFY(QFile::remove(path("run.bin-2")));

        const CommandResult refused = runNnscope({u"record"_s, u"-o"_s, path("run.bin-2")});
        QCOMPARE(refused.status, 1);
        QVERIFY2(refused.messages.contains("holds notes"), refused.messages);
        RecordProcess record({u"-o"_s, path("run.bin")});
        EVENTUALLY(record.hasSaid("Listening"));
        for (const char* name : {"run.bin", "run.bin-3"}) {
            QVERIFY(FakeRuntime().send(capture));
            EVENTUALLY(QFileInfo(path(name)).size() == capture.size());
        }
        QCOMPARE(readFile(path("run.bin-2.nnscope")), notes);
    }

    void aFailedWriteKeepsWholePackets()
    {
        RecordProcess record({u"-o"_s, path("run.bin")}, 15'000);
        EVENTUALLY(record.hasSaid("Listening"));
        Producer producer;
        QCOMPARE(record.status(), 1);
        QVERIFY(record.hasSaid("has stopped: File too large"));
        QVERIFY(producer.runs(2));
        QCOMPARE(producer.finish(), 0);
        const TracePtr trace = readInputs({path("run.bin")});
        QCOMPARE(layerNamesOf(*trace), producerLayers());
        const std::string bytes = readFile(path("run.bin")).toStdString();
        QCOMPARE(decoder::wholePacketBytes(bytes, decoder::ByteOrder::Little), bytes.size());
    }

    void refusesWrongUsage()
    {
        const QString output = u"--output="_s + path("run.bin");
        for (const QStringList& arguments : {QStringList{},
                                             {output, u"--ssh=-v"_s},
                                             {output, u"--listen"_s, u"--adb"_s},
                                             {output, u"--tcp"_s, u"0"_s},
                                             {output, u"--run-as"_s, u"com.example"_s},
                                             {output, u"--adb"_s, u"--run-as"_s, u"a;b"_s},
                                             {output, u"--period"_s, u"1"_s}})
            QCOMPARE(runNnscope(QStringList{u"record"_s} + arguments).status, 2);
        QCOMPARE(runNnscope({u"record"_s, u"-o"_s, path("absent/run.bin")}).status, 1);
        QVERIFY(!QFile::exists(path("run.bin")));
    }

    void adbMayComeWithoutASerial()
    {
        QCommandLineParser parser;
        addLiveOptions(parser);
        QVERIFY(parser.parse(withExplicitSerial({u"nnscope"_s, u"--adb"_s, u"--all-users"_s})));
        QCOMPARE(liveOptionsFrom(parser).source, (Source{Source::Adb, {}, true}));
        QVERIFY(parser.parse(withExplicitSerial({u"nnscope"_s, u"--adb"_s, u"phone"_s})));
        QCOMPARE(liveOptionsFrom(parser).source, (Source{Source::Adb, u"phone"_s}));
    }
};

NNSCOPE_SUITE(TestRecord)
#include "tst_record.moc"
