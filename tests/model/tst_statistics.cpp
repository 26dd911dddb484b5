// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"
#include "model/formats/armnn/capture/capturereader.h"
#include "model/formats/armnn/layerfacts.h"
#include "model/text/format.h"
#include "tests/model/capturehelpers.h"
#include "tests/support/fixtures.h"
#include "tests/support/synthetic.h"

#include <random>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestStatistics : public QObject {
    Q_OBJECT

private slots:
    void costlyFiguresRestWhileLiveAndAreExactAtTheEnd()
    {
        const QByteArray stream = SyntheticRun{SyntheticRun::chain(50), 4000}.bytes();
        CaptureReader reader;
        reader.feed(asBytes(stream).first(std::size_t(stream.size() - 100'000)));
        Document document;
        document.setLive(true);
        showTrace(document, reader.snapshot());
        const std::int64_t covered = document.statistics()->layers[1].time.count;

        reader.feed(asBytes(stream).last(100'000));
        document.update(reader.finalSnapshot());
        QCOMPARE(document.trace().inferences.size(), 4000U);
        QCOMPARE(document.statistics()->layers[1].time.count, covered);
        QVERIFY(document.statistics()->describeCoverage().startsWith(formatCount(covered) + u" of 4,000"_s));

        document.setLive(false);
        waitForFigures(document);
        QCOMPARE(document.statistics()->layers[1].time.count, 3999);
    }

    // Large enough for several batches of the index, several groups of layers and a second thread.
    void aLargeRunOnSeveralThreadsMatchesAPlainCount()
    {
        const QByteArray stream = SyntheticRun{SyntheticRun::chain(50), 2200, 3}.bytes();
        const TracePtr trace = traceOf(stream);
        const Coverage coverage{2, TimeRange{trace->extent.end / 5, trace->extent.end / 5 * 4}};
        const StatisticsPtr plain = computeStatistics(trace, coverage);
        const StatisticsPtr lean =
            computeStatistics(traceOf(stream, CaptureReader::FastPath, Purpose::FiguresOnly), coverage);
        std::vector<Tally> tallies(trace->layers.size());
        for (const Execution& execution : trace->executions)
            tallies[*trace->layerOf(execution)].add(execution.duration);
        const auto figuresOf = [](const Distribution& time) {
            return QList<Nanos>{
                time.count, time.total, time.min, time.median, time.p99, time.max, qRound64(time.deviation)};
        };
        for (const LayerId layer : trace->layers.ids()) {
            std::vector<Nanos> durations;
            plain->forEachCovered(layer, [&](ExecutionId id) { durations.push_back(trace->executions[id].duration); });
            QVERIFY(durations.size() > 1000);
            QCOMPARE(trace->tallyOf(layer), tallies[layer]);
            const Distribution expected = distributionOf(durations);
            QCOMPARE(figuresOf(plain->layers[layer].time), figuresOf(expected));
            QCOMPARE(figuresOf(lean->layers[layer].time), figuresOf(expected));
            QCOMPARE(lean->layers[layer].time.total, expected.total);
        }
    }

    void matchesFiguresWorkedOutByHand()
    {
        std::vector<Nanos> durations{900, 200, 400, 400, 500, 700, 400, 500};
        const Distribution figures = distributionOf(durations);
        QCOMPARE(figures.total, 4000);
        QCOMPARE(figures.mean, 500.0);
        QCOMPARE(figures.median, 450);
        QCOMPARE(figures.upperQuartile, 550);
        QCOMPARE(figures.p95, 830);
        QCOMPARE(figures.deviation, std::sqrt(320000.0 / 7));
    }

    void quantilesEqualThoseOfASortedList()
    {
        std::mt19937 random(5);
        for (unsigned round = 0; round < 200; ++round) {
            std::vector<Nanos> durations(20 * (random() % 100) + 1);
            std::ranges::generate(durations, [&] { return static_cast<Nanos>(random() % (1 + round * round)); });
            std::vector<Nanos> sorted = durations;
            std::ranges::sort(sorted);
            const Distribution figures = distributionOf(durations);
            const std::size_t twentieth = sorted.size() / 20;
            QCOMPARE(figures.lowerQuartile, sorted[5 * twentieth]);
            QCOMPARE(figures.median, sorted[10 * twentieth]);
            QCOMPARE(figures.p95, sorted[19 * twentieth]);
        }
    }

    void leavesOutWarmUpIncompleteAndOutOfRange()
    {
        SmallNetwork stream;
        std::uint64_t start = 0;
        for (const std::uint64_t duration : {900, 10, 20, 30, 20, 20, 500})
            stream.run(std::exchange(start, start + 1000), duration);
        stream.writer.end(stream.writer.beginInference(stream.network, 9000), 9001);
        const TracePtr trace = traceOf(stream.bytes());

        const StatisticsPtr usual = computeStatistics(trace);
        QCOMPARE(usual->layers[1].time.total, 600);
        QCOMPARE(usual->layers[1].share, 1.0);
        QCOMPARE(usual->networks[0].time.median, 23);
        QCOMPARE(usual->networks[0].idleTotal, 18);
        QCOMPARE(usual->networks[0].slowestInference, InferenceId(6));
        QCOMPARE(usual->networks[0].outliers, 1);
        QCOMPARE(usual->describeCoverage(), u"6 of 8 inferences (1 warm-up and 1 incomplete left out)");
        QCOMPARE(computeStatistics(trace, {.warmUp = 0})->layers[1].time.total, 1500);
        QCOMPARE(computeStatistics(trace, {.range = TimeRange{1500, 3500}})->layers[1].time.total, 50);
    }

    void asyncInferencesAreEstimatedAndIncomplete()
    {
        const StatisticsPtr figures = computeStatistics(loadTrace("async.23.08.bin"));
        QVERIFY(figures->networks[0].estimated && figures->networks[0].onlyIncomplete);
        QCOMPARE(figures->networks[0].time.count, 0);
        const Inference& first = figures->trace->inferences[0];
        QCOMPARE(first.own.length(), 1803);
        QVERIFY(first.span().length() >= first.busy && first.busy > 100'000);
    }

    void formatsForPeople()
    {
        QCOMPARE(formatDuration(Nanos(59'489'948)), u"59.5 ms");
        QCOMPARE(formatDuration(Nanos(999'700)), u"1.00 ms");
        QCOMPARE(formatDuration(Nanos(7)), u"7 ns");
        QCOMPARE(formatInstant(12'345'678'901, 1000), u"12.345 678 s");
        QCOMPARE(printable(u"a\x1b[0m\n"_s), u"a\\x1b[0m\\x0a");
        QVERIFY(plainToolTip(u"<b>"_s).contains(u"&lt;b&gt;"));
    }

    void fusedLayersAndCopiesTakeTheScopeOfTheirTarget()
    {
        const auto named = [](const QString& name) {
            Layer layer{.name = name};
            armnn::describeByName(layer);
            return layer;
        };
        QCOMPARE(named(u"fused-x/gate-into-y/z/conv"_s).scope, u"y/z"_s);
        QCOMPARE(named(u"[ a/ceil (0) -> fused-b/gate-into-c/conv (0) ]"_s).scope, u"c"_s);
        QStringList parts;
        for (const LayerPart& part : named(u"fused-r-into-fused-n-into-c"_s).parts)
            parts << part.name;
        QCOMPARE(parts, (QStringList{u"r"_s, u"n"_s, u"c"_s}));
        QCOMPARE(named(u"fused-a-into-"_s.repeated(1000)).parts.size(), 1U);
        QCOMPARE(named(u"Conv2D:0:9"_s).scope, QString());
    }
};

NNSCOPE_SUITE(TestStatistics)
#include "tst_statistics.moc"
