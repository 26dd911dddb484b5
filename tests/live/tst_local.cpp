// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/live/harness.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Debian's Arm NN as the application, on this machine.
class TestLocal : public LiveTest {
    Q_OBJECT

private slots:
    void fileOnlyCaptureHoldsWhatWasBuilt()
    {
        Producer producer({u"--file-only"_s, u"--capture"_s, path("own.bin"), u"--inferences"_s, u"7"_s});
        QCOMPARE(producer.finish(), 0);

        const TracePtr trace = readInputs({path("own.bin")});
        QCOMPARE(layerNamesOf(*trace), producerLayers());
        QStringList connections;
        for (const Layer& layer : trace->layers) {
            for (const LayerId input : layer.inputs)
                connections << trace->layers[input].name + u'>' + layer.name;
        }
        connections.sort();
        QCOMPARE(connections.join(u' '), u"input>relu relu>sigmoid relu>sum sigmoid>sum sum>output"_s);
        QCOMPARE(trace->networks.size(), 1U);
        QCOMPARE(trace->networks[0].tally.count, 7);
        QCOMPARE(trace->executions.size(), 7U * 5);
        QCOMPARE(problemKinds(*trace), QStringList());
    }

    void recordsEveryByteWhileTheWindowIsBlocked_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("timeline option on") << QStringList();
        QTest::newRow("timeline option off") << QStringList{u"--no-timeline"_s};
    }

    void recordsEveryByteWhileTheWindowIsBlocked()
    {
        QFETCH(QStringList, arguments);
        Watcher watcher(optionsFor());
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Producer producer(arguments << u"--capture"_s << path("own.bin"));
        EVENTUALLY(watcher.size(1) > 0);
        QVERIFY(producer.runs(2));
        const qint64 before = watcher.bytes(1).size();
        QThread::sleep(2);
        QVERIFY(watcher.bytes(1).size() > before);
        EVENTUALLY(counterSamplesIn(watcher.bytes(1)) > 2);
        QCOMPARE(producer.finish(), 0);
        EVENTUALLY(watcher.hasEnded(1));

        QCOMPARE(watcher.bytes(1), readFile(path("own.bin")));
        QCOMPARE(watcher.problems(1), QStringList());
        QCOMPARE(watcher.recordings[1].counters.size(), 5);
        QVERIFY(watcher.recordings[1].title.startsWith(u"armnn-producer ("));
        const TracePtr trace = watcher.trace(1);
        QCOMPARE(layerNamesOf(*trace), producerLayers());
        QCOMPARE(trace->networks[0].tally.count, producer.inferences());
    }

    void twoApplicationsStayApart()
    {
        Watcher watcher(optionsFor());
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Producer first({u"--prefix"_s, u"a-"_s, u"--capture"_s, path("a.bin")});
        EVENTUALLY(watcher.size(1) > 0);
        Producer second({u"--prefix"_s, u"b-"_s, u"--capture"_s, path("b.bin")});
        QVERIFY(second.runs(5));
        QCOMPARE(first.finish(), 0);
        QVERIFY(second.runs(2));
        QCOMPARE(second.finish(), 0);
        EVENTUALLY(watcher.hasEnded(1) && watcher.hasEnded(2));
        QCOMPARE(watcher.bytes(1), readFile(path("a.bin")));
        QCOMPARE(watcher.bytes(2), readFile(path("b.bin")));
        QCOMPARE(layerNamesOf(*watcher.trace(2)), producerLayers(u"b-"_s));
    }

    void stopSwitchesReportingOffUntilItIsResumed()
    {
        Watcher watcher(optionsFor());
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Producer producer;
        QVERIFY(producer.runs(3));
        watcher.session.stop();
        EVENTUALLY(watcher.is(LinkStatus::Stopped));
        QVERIFY(watcher.hasEnded(1));
        QCOMPARE(watcher.problems(1), QStringList());
        QCOMPARE(watcher.notices, QStringList());
        QVERIFY(producer.runs(20));

        Watcher again(optionsFor());
        EVENTUALLY(again.size(1) > 0);
        QVERIFY(!again.recordings[1].isReporting);
        QCOMPARE(layerNamesOf(*again.trace(1)), producerLayers());
        QVERIFY(again.trace(1)->inferences.size() < 20);
        again.session.resume(1);
        EVENTUALLY(again.trace(1)->networks[0].tally.count > 3 && counterSamplesIn(again.bytes(1)) > 1);
        QCOMPARE(producer.finish(), 0);
        EVENTUALLY(again.hasEnded(1));
        QCOMPARE(layerNamesOf(*again.trace(1)), producerLayers());
    }

    void samplesOnlyTheChosenCounters()
    {
        LiveOptions options = optionsFor();
        options.counters = {false, {u"Inferences run"_s, u"0"_s, u"Watts"_s}, 10};
        Watcher watcher(options);
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Producer producer;
        EVENTUALLY(watcher.size(1) > 0 && counterSamplesIn(watcher.bytes(1)) > 2);
        QCOMPARE(producer.finish(), 0);
        EVENTUALLY(watcher.hasEnded(1));
        // The runtime's answer: 10,000 µs, and uids 0 and 4.
        QVERIFY(watcher.bytes(1).contains(QByteArray::fromHex("00000400 08000000 10270000 0000 0400")));
        QCOMPARE(watcher.problems(1), QStringList{u"unknown-counter"_s});
    }

    void theSizeLimitKeepsWhatThereIs()
    {
        LiveOptions options = optionsFor();
        options.target.limit = 12'000;
        Watcher watcher(options);
        EVENTUALLY(watcher.is(LinkStatus::Listening));
        Producer producer({u"--capture"_s, path("own.bin")});
        EVENTUALLY(watcher.hasEnded(1));
        QVERIFY(watcher.recordings[1].failure.contains(u"size limit"));
        QVERIFY(producer.runs(3));
        QCOMPARE(producer.finish(), 0);
        QVERIFY(watcher.size(1) <= 12'000 && watcher.size(1) > 12'000 - 4096);
        QVERIFY(readFile(path("own.bin")).startsWith(watcher.bytes(1)));
        QCOMPARE(layerNamesOf(*watcher.trace(1)), producerLayers());
    }

    void commandsMayReachTheRelayByteByByte()
    {
        QProcess relay;
        relay.start(programPath("nnscope-relay"), {u"attach"_s});
        QVERIFY(relay.waitForReadyRead(PatienceMs));
        Producer producer({u"--capture"_s, path("own.bin")});
        QVERIFY(producer.runs(1));

        const QByteArray selection = QByteArray::fromHex("00000400 06000000 10270000 0400");
        const std::string frames = relay::encodeFrame(relay::FrameType::Join)
            + relay::encodeFrame(relay::FrameType::Command, 1, 0, selection.left(9).toStdString())
            + relay::encodeFrame(relay::FrameType::Command, 1, 0, selection.toStdString());
        for (const char byte : frames) {
            relay.write(&byte, 1);
            QVERIFY(relay.waitForBytesWritten(PatienceMs));
            QThread::msleep(2);
        }
        QByteArray received;
        EVENTUALLY((received += relay.readAll()).contains(selection));
        QVERIFY(producer.runs(3));
        QCOMPARE(producer.finish(), 0);
        relay.closeWriteChannel();
        QVERIFY(relay.waitForFinished(PatienceMs));
    }
};

NNSCOPE_SUITE(TestLocal)
#include "tst_local.moc"
