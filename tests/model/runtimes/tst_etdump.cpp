// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/comparison.h"
#include "model/analysis/compare/ranking.h"
#include "model/analysis/provenance.h"
#include "model/formats/clockrate.h"
#include "model/formats/executorch/timeline.h"
#include "model/report/figuretext.h"
#include "tests/model/analysis/modelhelpers.h"
#include "tests/support/executorchwriter.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QtEndian>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestEtDump : public QObject {
    Q_OBJECT

    using Inferring = std::function<void(DumpWriter&)>;

    static TracePtr traceOf(const Inferring& inference) { return readContents({DumpWriter::of(inference)}); }
    static QByteArray sample() { return readFile(executorchFiles(u"partitions.xnnpack"_s).first()); }
    static void twoKernels(DumpWriter& dump)
    {
        dump.kernel("convolution", 400'000);
        dump.kernel("relu");
    }

    static std::vector<Nanos> lengthsOf(const Trace& trace, LayerId layer)
    {
        std::vector<Nanos> lengths;
        for (const Execution& execution : trace.executions) {
            if (trace.layerOf(execution) == layer)
                lengths.push_back(execution.span().length());
        }
        return lengths;
    }

    /// The Inspector's median, mean, least and greatest, in milliseconds.
    static bool agree(const QStringList& row, std::vector<Nanos> lengths)
    {
        std::ranges::sort(lengths);
        const auto count = std::ssize(lengths);
        const std::array own{double(lengths[(count - 1) / 2] + lengths[count / 2]) / 2,
                             double(std::accumulate(lengths.begin(), lengths.end(), Nanos(0))) / double(count),
                             double(lengths.front()), double(lengths.back())};
        return std::ranges::equal(own, row.mid(1), [](double time, const QString& cell) {
            return std::abs(time - cell.toDouble() * 1e6) < 0.01;
        });
    }

private slots:
    void cleanup() { giveClockRate(0); }

    void agreesWithTheInspector_data()
    {
        QTest::addColumn<QString>("stem");
        for (const char* stem : {"mobile.portable", "mobile.xnnpack", "mobile.xnnpack-int8", "partitions.xnnpack"})
            QTest::newRow(stem) << QString::fromLatin1(stem);
    }

    void agreesWithTheInspector()
    {
        QFETCH(QString, stem);
        const TracePtr trace = readInputs(executorchFiles(stem));
        QCOMPARE(problemKinds(*trace), QStringList());
        // The Inspector lists a call after its steps.
        std::vector<LayerId> order = trace->layers.ids().toVector();
        std::ranges::stable_sort(
            order, {}, [&](LayerId id) { return std::pair(trace->layers[id].instruction, !trace->layers[id].parent); });
        std::vector<Nanos> inferences;
        for (const InferenceId id : trace->inferences.ids())
            inferences.push_back(trace->inferences[id].own.length());

        auto layer = order.begin();
        const QString table =
            QString::fromUtf8(readFile(dataPath(u"expected/executorch/%1.inspector.tsv"_s.arg(stem))));
        for (const QString& line : table.split(u'\n', Qt::SkipEmptyParts).mid(1)) {
            const QStringList row = line.split(u'\t');
            if (row[0] == u"Method::init") {
                QVERIFY2(agree(row, {trace->activities[0].span().length()}), qPrintable(line));
            } else if (row[0] == u"Program::load_method") {
                QVERIFY2(agree(row, {trace->networks[0].loadTime.value_or(0)}), qPrintable(line));
            } else if (row[0] == u"Method::execute") {
                QVERIFY2(agree(row, inferences), qPrintable(line));
            } else {
                QVERIFY(layer != order.end());
                QVERIFY2(row[0] == u"OPERATOR_CALL" || trace->layers[*layer].name.startsWith(row[0] + u' '),
                         qPrintable(line));
                if (!row[0].startsWith(u"native_call_"))
                    QVERIFY2(agree(row, lengthsOf(*trace, *layer++)), qPrintable(line));
            }
        }
        QVERIFY(layer == order.end());

        const StatisticsPtr figures = computeStatistics(trace);
        const NetworkStatistics& network = figures->networks[0];
        QVERIFY(std::abs(network.layerTime + network.idle - network.time.typical) < std::ssize(order));
    }

    void onlyTheStartsOfStepsAreEstimates()
    {
        const TracePtr trace = readContents({sample()});
        QCOMPARE(std::ranges::count_if(trace->layers, &Layer::isPlacedInOrder), 12);
        for (const Execution& execution : trace->executions)
            QCOMPARE(trace->isPlacedInOrder(execution), trace->layers[*trace->layerOf(execution)].parent.hasValue());
    }

    void theUnitIsAssumedUntilAClockRateIsGiven()
    {
        QVERIFY(describeProvenance(*traceOf(twoKernels)).contains(u"nanoseconds are assumed"));
        giveClockRate(parseClockRate(u"250 MHz"_s));
        const TracePtr trace = traceOf(twoKernels);
        QCOMPARE(trace->inferences[InferenceId(0)].own.length(), 2'000'000);
        QCOMPARE(trace->tallyOf(LayerId(1)).max, 400'000);
        QCOMPARE(describeProvenance(*trace), u"Times are read as cycles at 250 MHz, the clock rate that was given."_s);
    }

    void clockRates()
    {
        for (const QString& text :
             {u"400MHz"_s, u" 400 mhz "_s, u"400M"_s, u"0.4GHz"_s, u"4e8"_s, u"400000000"_s, u"400000kHz"_s})
            QCOMPARE(parseClockRate(text), 400e6);
        for (const QString& text :
             {u"400"_s, u"-4MHz"_s, u"0"_s, u"fast"_s, u"1,5GHz"_s, u"1e99"_s, u"4.0.0M"_s, QString()})
            QVERIFY2(refusalOf([&] { parseClockRate(text); }).contains(u"such as 400MHz"), qPrintable(text));
    }

    void stepsThatCannotFitAreOnlyShares()
    {
        const TracePtr trace = traceOf([](DumpWriter& dump) {
            dump.call({{"add", 1'000'000}, {"conv\x1b", 3'000'000}}, 500'000);
            dump.call({{"fits"}});
            dump.call({{"small", 900}}, 100);
        });
        QCOMPARE(problemKinds(*trace), QStringList{u"steps-in-other-unit"_s});
        QVERIFY2(trace->problems[0].message.endsWith(u"(75.0%) and add (25.0%)."),
                 qPrintable(trace->problems[0].message));
        QVERIFY(!trace->problems[0].message.contains(u'\x1b'));
        QCOMPARE(trace->layers.size(), 4U);
        QCOMPARE(trace->layers[0].details.stepShares.back(), std::pair(u"add"_s, 0.25));
        QCOMPARE(computeStatistics(trace)->layers[0].time.typical, 500'000);
        QCOMPARE(trace->extent.length(), 6 * 1'500'100);
    }

    void roundingGivesNoFindingAndNoChange()
    {
        const auto tiny = [](Nanos second) {
            return traceOf([second](DumpWriter& dump) {
                dump.call({{"Copy (NC, X8) #1", 0},
                           {"Copy (NC, X8) #2", second},
                           {"Copy (NC, X8) #3", 0},
                           {"Copy (NC, X8) #4", 0}},
                          4'000);
            });
        };
        // Each step may have taken nearly a microsecond more, and the call next to nothing.
        for (const Nanos second : {0, 1000, 3000})
            QCOMPARE(findingsOf(*computeStatistics(tiny(second))).size(), 0U);
        const ComparisonPtr change = compareSides(pairSides({tiny(1000)}, {tiny(2000)}, {}), {.layer = 0.1});
        for (const LayerChange& row : change->networks[0].layers) {
            QCOMPARE(row.status, ChangeStatus::Same);
            QVERIFY(!row.relativeChange());
        }
        QVERIFY(change->verdict.gate != Gate::Failed);
        QCOMPARE(compareSides(pairSides({tiny(0)}, {tiny(3000)}, {}), {.layer = 0.1})
                     ->verdict.failures.join(u' ')
                     .section(u" by "_s, 1)
                     .left(7),
                 u"3.00 µs"_s);
    }

    void eachMethodIsANetwork()
    {
        int number = 0;
        const TracePtr trace = traceOf([&](DumpWriter& dump) {
            dump.kernel("convolution");
            if (number++ % 3 > 0)
                dump.kernel({});
        });
        QCOMPARE(trace->networks.size(), 2U);
        QCOMPARE(trace->networks[0].tally, (Tally{2, 200'000, 100'000, 100'000}));
        QCOMPARE(trace->networks[1].tally, (Tally{4, 800'000, 200'000, 200'000}));
        QCOMPARE(trace->layers.back().label, u"Kernel #1"_s);
    }

    void anInferenceThatFailedIsUnfinished()
    {
        DumpWriter dump;
        twoKernels(dump);
        dump.endInference();
        dump.kernel("convolution");
        dump.endBlock();
        const TracePtr trace = readContents({dump.bytes()});
        QCOMPARE(problemKinds(*trace), QStringList{u"unfinished-spans"_s});
        QCOMPARE(trace->networks.size(), 1U);
        QCOMPARE(trace->networks[0].tally.count, 1);
    }

    void aClockThatGoesBackCountsNothingTwice()
    {
        const TracePtr trace = traceOf([](DumpWriter& dump) {
            dump.now = 5'000;
            dump.call({{"step", 900'000}});
        });
        QCOMPARE(problemKinds(*trace), QStringList{u"clock-went-back"_s});
        QCOMPARE(trace->extent.length(), 6'000'000);
        QCOMPARE(computeStatistics(trace)->layers[0].time.max, 100'000);
    }

    void aDelegatesOwnEventsLieBelowItsCall()
    {
        const TracePtr trace = traceOf([](DumpWriter& dump) {
            dump.instruction = -1;
            dump.event({}, 0, 5, "while loading");
            dump.instruction = 0;
            dump.event("+EthosUBackend::execute()NPU", dump.now + 20, dump.now + 80);
            dump.event("EthosUBackend::execute()", dump.now + 10, dump.now + 90);
            dump.call({}, 100);
        });
        QCOMPARE(trace->layers.size(), 1U);
        QCOMPARE(trace->layers[0].label, u"Partition 1"_s);
        QCOMPARE(trace->threads[0].activitiesBelow.size(), 2U);
        QCOMPARE(trace->activities[trace->threads[0].activitiesBelow[1].at(0)].span().length(), 60);
    }

    void notDelegatedNamesTheKernelsAndThePartitions()
    {
        const auto evidenceOf = [](const TracePtr& trace) {
            return findingOfKind(*computeStatistics(trace), FindingKind::NotDelegated).value_or(Finding()).evidence;
        };
        QCOMPARE(
            evidenceOf(readContents({sample()})),
            u"The XNNPACK delegate left 2 layers to ExecuTorch: 887 µs per inference (29.1% of the layers' "
            "time). The input gives no reason. The operators are cumsum. That cuts the delegate's work into 3 partitions."_s);
        // One of its cuts is a view's, which has no kernel.
        QVERIFY(evidenceOf(readInputs(executorchFiles(u"mobile.xnnpack-int8"_s)))
                    .endsWith(u"into 2 parts, which it runs as 3 partitions."));
        QCOMPARE(evidenceOf(readInputs(executorchFiles(u"mobile.portable"_s))), QString());
        QCOMPARE(evidenceOf(traceOf([](DumpWriter& dump) {
                     dump.call({});
                     dump.call({});
                     dump.kernel("_softmax", 1'000);
                 })),
                 QString());
    }

    // In these runs, other programs took the core for 8 ms at a time.
    void stallsAreNoFaultOfTheLayers()
    {
        QVERIFY(
            !findingOfKind(*computeStatistics(readInputs(executorchFiles(u"mobile.xnnpack"_s))), FindingKind::HotSpot));
        const StatisticsPtr figures = computeStatistics(readContents({sample()}));
        QVERIFY(findingOfKind(*figures, FindingKind::Jitter)
                    .value_or(Finding())
                    .evidence.contains(u"the median is 1.47 ms"));
        for (const QString& stem : {u"mobile.xnnpack-int8"_s, u"partitions.xnnpack"_s})
            QVERIFY(!findingOfKind(*computeStatistics(readInputs(executorchFiles(stem))), FindingKind::Inefficient));
    }

    void stallsInTheTypicalInferenceAreSaidWithIt()
    {
        const auto noteOn = [](const TracePtr& trace) { return coverageNotes(*computeStatistics(trace), {}).first(); };
        const TracePtr inflated = readInputs(executorchFiles(u"mobile.xnnpack"_s));
        QCOMPARE(noteOn(inflated), u"Inflated by slow inferences (median 524 µs)"_s);
        QVERIFY(!computeStatistics(inflated)->allowsConclusions(NetworkId(0)));
        QCOMPARE(noteOn(readInputs(executorchFiles(u"mobile.xnnpack-int8"_s))),
                 u"Far slower than the fastest inference (22.2 ms)"_s);
        const RankingPtr ranking = readRanking(
            {executorchFiles(u"mobile.xnnpack"_s).first(), executorchFiles(u"mobile.portable"_s).first()}, {});
        QCOMPARE(ranking->notes.filter(u"The typical inference of"_s).size(), 1);

        // A single stall falls out, and inputs of several sizes are no stalls.
        const auto oneStall = [number = 0](DumpWriter& dump) mutable {
            dump.kernel("relu", ++number == 3 ? 90'000'000 : 1'000'000);
        };
        for (const TracePtr& even : {traceOf(oneStall), loadTrace("cases/accelerators/shapes-change.json")})
            QCOMPARE(computeStatistics(even)->describeUnevenness(NetworkId(0)), QString());
    }

    void aCutOrDamagedFileIsRefused()
    {
        const QByteArray whole = sample();
        QVERIFY(refusalOf([&] {
                    readContents({whole.chopped(1)});
                }).endsWith(u"is cut short: it has 18951 of its 18952 bytes."));
        QVERIFY(refusalOf([] { readContents({DumpWriter().bytes()}); }).contains(u"EXECUTORCH_ENABLE_EVENT_TRACER"));
        QCOMPARE(problemKinds(*readContents({whole + whole})), QStringList{u"second-run"_s});
        QCOMPARE(readContents({whole.sliced(4)})->executions.size(), 204U);
        QCOMPARE(readContents({whole + QByteArray(100, 0)})->executions.size(), 204U);

        const AddressSpaceLimit cap(256);
        int refused = 0;
        for (qsizetype at = 12; at < whole.size() - 4; at += 52) {
            QByteArray damaged = whole;
            qToLittleEndian<quint32>(0x7fff'fff0, damaged.data() + at);
            refused += refusalOf([&] {
                           executorch::traceOfDump(executorch::parseDump(damaged, [](std::int64_t) {}, {}), 0, {});
                       }).contains(u"damaged")
                ? 1
                : 0;
        }
        QVERIFY2(refused > 100, QByteArray::number(refused));
    }

    void aSmallFileCannotListEventsWithoutEnd()
    {
        FlatWriter file;
        const FlatWriter::Part event = file.table({{0, file.table({})}});
        const FlatWriter::Part block = file.table({{3, file.list(FlatWriter::Parts(50'000, event))}});
        const QByteArray bytes =
            file.finish(file.table({{1, file.list(FlatWriter::Parts(50'000, block))}}), "ED00", true);
        QVERIFY(refusalOf([&] { readContents({bytes}); }).contains(u"far more than a file of its size can hold"));
    }

    void cancellingKeepsTheInferencesSoFar()
    {
        const QTemporaryDir folder;
        const QStringList paths{folder.filePath(u"run.etdp"_s), folder.filePath(u"run.pte"_s)};
        writeFile(paths[0], DumpWriter::of([](DumpWriter& dump) { dump.kernel("relu"); }, 1000));
        ProgramWriter program;
        program.endMethod("forward", program.kernel("aten::relu", {program.input({8})}, program.tensor({8})));
        writeFile(paths[1], program.bytes());
        std::stop_source stop;
        std::vector<double> reports;
        const auto stopHalfWay = [&](double done) {
            reports.push_back(done);
            if (done >= executorch::ShareOfParsing / 2)
                stop.request_stop();
        };
        const TracePtr trace = readInputs(paths, stop.get_token(), stopHalfWay);
        QVERIFY(trace->has(Content::Model));
        QCOMPARE(trace->networks[0].tally.count, 500);
        QVERIFY(reports.size() > 20 && std::ranges::is_sorted(reports));
    }
};

NNSCOPE_SUITE(TestEtDump)
#include "tst_etdump.moc"
