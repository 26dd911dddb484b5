// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"
#include "model/trace/limits.h"
#include "tests/model/capturehelpers.h"

#include <random>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestOddStreams : public QObject {
    Q_OBJECT

private slots:
    void aFullTrackTakesSpansAgainOnceALaneHasEnded()
    {
        Track track;
        for (Index lane = 0; lane < Track::MaxLanes; ++lane)
            QVERIFY(track.add(lane, {0, lane == 7 ? 50 : 100}));
        QVERIFY(!track.add(64, {10, 20}));
        QVERIFY(!track.add(65, {49, 60}));
        QVERIFY(track.add(66, {50, 60}));
        QCOMPARE(track.lanes[7].ids[1], 66U);
        QCOMPARE(track.overflow.size(), 2U);
        QCOMPARE(track.size(), 67U);
    }

    void cyclesAreHarmless()
    {
        SmallNetwork stream;
        stream.writer.retain(stream.output, stream.input, "connection");
        stream.writer.retain(stream.layer, stream.layer, "connection");
        stream.writer.retain(stream.layer, stream.network, "child");
        stream.writer.retain(stream.network, stream.network, "child");
        stream.run(10, 5);
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(trace->networks[0].connections, 4);
        QCOMPARE(problemOf(*trace, "unresolved-messages").count, 2);
        QCOMPARE(computeStatistics(trace)->layers[1].time.total, 5);
    }

    void manyConnectionsIntoTheSameLayers()
    {
        SmallNetwork stream;
        std::vector<Guid> latest(6, stream.layer);
        for (int layer = 0; layer < 8000; ++layer) {
            latest.push_back(stream.writer.layer(stream.network, "a", latest));
            latest.erase(latest.begin());
        }
        QCOMPARE(traceOf(stream.bytes())->networks[0].connections, 2 + 6 * 8000 - 15);
    }

    void aRepeatedConnectionCountsOnceAmongMany()
    {
        SmallNetwork stream;
        std::vector<Guid> readers(20);
        for (Guid& reader : readers)
            reader = stream.writer.layer(stream.network, "a", {stream.layer});
        for (const Guid reader : readers)
            stream.writer.retain(stream.layer, reader, "connection");
        QCOMPARE(traceOf(stream.bytes())->networks[0].connections, 2 + 20);
    }

    void oneGuidForEverything()
    {
        SmallNetwork stream;
        for (int round = 0; round < 5000; ++round) {
            stream.nextGuid = 0;
            stream.writer.end(stream.writer.beginExecution(0, 0, 5), 6);
        }
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(trace->executions.size(), 0);
        QVERIFY(problemOf(*trace, "unresolved-messages").count >= 5000);
    }

    void randomGuids()
    {
        SmallNetwork stream;
        std::mt19937_64 random(1);
        for (std::uint64_t run = 0; run < 5000; ++run) {
            stream.nextGuid = random();
            stream.run(run * 100, 7);
        }
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(trace->tallyOf(LayerId(1)).total, 35000);
        QCOMPARE(problemKinds(*trace), QStringList());
    }

    void timesAtTheLimits()
    {
        for (const std::uint64_t origin : {std::uint64_t(0), (std::uint64_t(1) << 63) - 50, ~std::uint64_t(0) - 50}) {
            SmallNetwork stream;
            stream.run(origin, 100);
            stream.run(origin + 500, std::uint64_t(-40));
            stream.run(origin + (std::uint64_t(1) << 63), 100);
            stream.run(origin + 1000, std::uint64_t(1) << 59);
            const TracePtr trace = traceOf(stream.bytes());
            QCOMPARE(trace->tallyOf(LayerId(1)), (Tally{1, 100, 100, 100}));
            QVERIFY(problemOf(*trace, "impossible-times").count >= 6);
            QCOMPARE(computeStatistics(trace)->networks[0].time.total, 103);
        }
    }

    void aWrappingClockStillCounts()
    {
        SmallNetwork stream;
        for (std::uint64_t run = 0; run < 200; ++run)
            stream.run(run % 2 * 1000, 10);
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(computeStatistics(trace, {.warmUp = 0})->layers[1].time.total, 2000);
        QVERIFY(problemOf(*trace, "too-many-overlaps").count > 0);
        QCOMPARE(traceOf(stream.bytes(), CaptureReader::FastPath, Purpose::FiguresOnly)->problems, trace->problems);
    }

    void moreOpenSpansAndLinksThanAreKept()
    {
        constexpr auto Count = static_cast<std::int64_t>(limits::Unresolved + 1000);
        SmallNetwork stream;
        const Guid inference = stream.writer.beginInference(stream.network, 0);
        for (std::int64_t span = 0; span < Count; ++span) {
            stream.writer.beginExecution(inference, stream.workload, span);
            stream.writer.retain(stream.layer, Guid(1) << 50 | span, "child");
        }
        stream.run(Count, 9);
        const TracePtr trace = traceOf(stream.bytes());
        QCOMPARE(problemOf(*trace, "unfinished-spans").count, Count + 1);
        QCOMPARE(problemOf(*trace, "unresolved-messages").count, Count);
        QVERIFY(trace->unfinished.size() <= 20'000);
        QCOMPARE(trace->tallyOf(LayerId(1)).total, 9);
    }

    void thousandsOfThreads()
    {
        const TracePtr trace = traceOf(SyntheticRun{SyntheticRun::chain(3), 3000, 3000}.bytes());
        QCOMPARE(trace->threads.size(), 3001);
        QCOMPARE(computeStatistics(trace, {.warmUp = 0})->layers[1].time.count, 3000);
    }

    void aLimitKeepsWhatWasRead()
    {
        SmallNetwork stream;
        stream.run(10, 5);
        for (NetworkId network{}; network < limits::Networks; ++network)
            stream.writer.typed("network");
        const TracePtr trace = traceOf(stream.bytes());
        QVERIFY(problemOf(*trace, "limit").message.contains(u"10,000 networks"));
        QCOMPARE(trace->tallyOf(LayerId(1)).total, 5);
    }

    void aHugeLabelCannotBeMultiplied()
    {
        SmallNetwork stream;
        stream.run(10, 5);
        const Guid huge = stream.writer.label(std::string(999'000, 'x'));
        for (int layer = 0; layer < 1000; ++layer) {
            const Guid guid = stream.writer.typed("layer");
            stream.writer.link(decoder::LinkType::Label, guid, huge, StreamWriter::labelGuid("name"));
            stream.writer.retain(stream.network, guid, "child");
        }
        CaptureReader reader;
        reader.feed(asBytes(stream.bytes()));
        QVERIFY(reader.hasStopped());
        const TracePtr trace = reader.finalSnapshot();
        QVERIFY(problemOf(*trace, "limit").message.contains(u"very long names"));
        QCOMPARE(trace->layers.size(), 3 + 20);
        QCOMPARE(trace->layers.back().name.size(), 999'000);
    }

    void runningOutOfMemoryKeepsWhatWasRead()
    {
#ifdef NNSCOPE_SANITIZED
        QSKIP("A sanitizer cannot run under a limit of address space");
#endif
        SmallNetwork stream;
        const Guid inference = stream.writer.beginInference(stream.network, 0);
        CaptureReader reader;
        reader.feed(asBytes(stream.bytes()));
        stream.written.clear();
        for (std::uint64_t run = 0; run < 1000; ++run)
            stream.writer.end(stream.writer.beginExecution(inference, stream.workload, 10 * run), 10 * run + 5);
        const decoder::Bytes thousand = asBytes(stream.bytes());

        const AddressSpaceLimit limit(32);
        while (!reader.hasStopped())
            reader.feed(thousand);
        const TracePtr trace = reader.finalSnapshot();
        QCOMPARE(problemOf(*trace, "out-of-memory").count, 1);
        QVERIFY(trace->executions.size() > 100'000);
        QCOMPARE(trace->tallyOf(LayerId(1)).total, 5 * std::ssize(trace->executions));
    }

    void aSecondRunInTheFileIsNotMixedIn()
    {
        const TracePtr trace =
            traceOf(readFile(dataPath("odd-names.23.08.bin")) + readFile(dataPath("residual.23.08.bin")));
        QCOMPARE(trace->executions.size(), 30);
        QCOMPARE(problemKinds(*trace), QStringList{u"second-run"_s});
    }
};

NNSCOPE_SUITE(TestOddStreams)
#include "tst_oddstreams.moc"
