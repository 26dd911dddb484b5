// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/companion/problems.h"
#include "model/formats/inputs.h"
#include "model/live/companionwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

#include <QTemporaryDir>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestCompanion : public QObject {
    Q_OBJECT

    static constexpr qint64 Boot = 1'500'000'000'000;

    QTemporaryDir m_folder;
    const QString m_recording = m_folder.filePath(u"run.bin"_s);
    const QString m_companion = m_recording + u".nnscope"_s;
    const QByteArray m_whole = SyntheticRun{SyntheticRun::chain(5), 200}.bytes();

    /// Records all but the packets from 300 to 399, with three samples.
    void record(const QByteArray& stream, qint64 firstSample = Boot)
    {
        CompanionWriter writer(m_recording);
        const QByteArrayList packets = packetsOf(stream);
        const QByteArray before = packets.first(300).join();
        const QByteArray after = packets.sliced(399).join();
        writeFile(m_recording, before + after);
        writer.noteRecorded(before.toStdString());
        writer.addGap({problem::RelayGap, 1, {u"99 packets"_s, u"5 kB"_s}}, {99, 5000});
        writer.noteRecorded(after.toStdString());
        qint64 time = firstSample;
        for (const char* values : {"\ntemperature 41000 soc 1\nthreads 4 ", "\nthreads 5 \nvolts 3 ",
                                   "\ntemperature 43000 soc 1\nthreads 6 "}) {
            writer.addSample("7 " + std::to_string(time) + values, true);
            time += 1'000'000;
        }
    }

private slots:
    void gapsAndSamplesComeBack()
    {
        record(m_whole);
        const TracePtr trace = readInputs({m_recording});
        QCOMPARE(problemKinds(*trace).mid(0, 2), (QStringList{u"relay-gap"_s, u"lost-packets"_s}));
        QVERIFY(trace->problems[0].message.contains(u"dropped 99 packets (5 kB)"));

        // It lies exactly between the two inferences that were not neighbours.
        QCOMPARE(trace->gaps.size(), 1U);
        InferenceId next = InferenceId(1);
        while (trace->inferenceGuids.of(next).value() - trace->inferenceGuids.of(next - 1).value() < 1000)
            ++next;
        QCOMPARE(trace->gaps[0].span,
                 (TimeRange{trace->inferences[InferenceId(next - 1)].own.end, trace->inferences[next].own.begin}));

        QCOMPARE(trace->device.size(), 2U);
        const Counter& heat = trace->device[0].series;
        QCOMPARE(heat.name, u"soc 1 temperature"_s);
        QCOMPARE(heat.samples.size(), 2U);
        QCOMPARE(heat.samples[1].time, trace->activities[0].start + 2'000'000);
        QCOMPARE(heat.samples[1].value * heat.multiplier, 43);
        QCOMPARE(heat.holes.size(), 1U);
        QCOMPARE(trace->device[1].series.mean(), 5);
    }

    void version1StillOpens()
    {
        const TracePtr trace = loadTrace("loaded-half-way.20.08.bin");
        QCOMPARE(problemKinds(*trace), QStringList());
        QCOMPARE(trace->device.size(), 6U);
        QVERIFY(trace->run.peakMemory);
    }

    void aBadOneNeverStopsTheRecording_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("problem");
        QTest::addColumn<int>("tracks");
        record(SyntheticRun{SyntheticRun::chain(5), 200, 1, 2}.bytes());
        const QByteArray stale = readFile(m_companion);
        record(m_whole, Boot * 2);
        const QByteArray otherClock = readFile(m_companion);
        record(m_whole);
        const QByteArray good = readFile(m_companion);
        const auto with = [&](const char* old, const char* instead) { return QByteArray(good).replace(old, instead); };
        const QString ignored = u"companion-ignored"_s;
        const QString damaged = u"companion-damaged"_s;
        QTest::newRow("stale") << stale << ignored << 0;
        QTest::newRow("newer") << with("\"version\":1", "\"version\":2") << ignored << 0;
        QTest::newRow("something else") << m_whole << ignored << 0;
        QTest::newRow("empty") << QByteArray() << damaged << 0;
        QTest::newRow("cut") << good.chopped(5) << damaged << 2;
        QTest::newRow("no last newline") << good.chopped(1) << QString() << 2;
        QTest::newRow("a damaged line") << with("\"offset\"", "\"off") << damaged << 2;
        QTest::newRow("a wild time") << with("1500000000000", "9000000000000000000") << damaged << 2;
        QTest::newRow("another clock") << otherClock << u"device-clock"_s << 0;
        QTest::newRow("a new type") << good + "{\"type\":\"later\"}\n" << QString() << 2;
        QTest::newRow("CRLF") << with("\n", "\r\n") << QString() << 2;
    }

    void aBadOneNeverStopsTheRecording()
    {
        QFETCH(QByteArray, content);
        QFile::remove(m_companion);
        const TracePtr alone = readInputs({m_recording});
        QCOMPARE(problemKinds(*alone).first(), u"lost-packets"_s);

        writeFile(m_companion, content);
        const TracePtr trace = readInputs({m_recording});
        QCOMPARE(trace->networks[0].tally, alone->networks[0].tally);
        QTEST(int(trace->device.size()), "tracks");
        QTEST(problemKinds(*trace).filter(QRegularExpression(u"companion|device"_s)).join(u' '), "problem");
    }
};

NNSCOPE_SUITE(TestCompanion)
#include "tst_companion.moc"
