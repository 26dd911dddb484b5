// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/formats/armnn/join/reportjoin.h"
#include "tests/model/report/reporttext.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// What users bring instead of a clean capture of many inferences.
class TestCases : public QObject {
    Q_OBJECT

    static QByteArray textOf(const char* name) { return readFile(dataPath(u"cases/"_s + QString::fromLatin1(name))); }
    static StatisticsPtr figuresOf(const QByteArray& text) { return computeStatistics(readText(text)); }

    static Nanos typicalOf(const Statistics& figures, const char* layer)
    {
        return figures.layers[layerNamed(*figures.trace, layer)].time.typical;
    }

    static QStringList keysOf(const QByteArray& text)
    {
        QStringList keys;
        for (const Finding& finding : findingsOf(*figuresOf(text)))
            keys << keyOf(finding.kind);
        return keys;
    }

    /// Every problem and finding.
    static QString toldOf(const TracePtr& trace)
    {
        QString told;
        for (const Problem& problem : trace->problems)
            told += problem.message + u'\n';
        for (const Finding& finding : findingsOf(*computeStatistics(trace)))
            told += finding.message() + u'\n';
        return told;
    }

private slots:
    void tellsTheRightThings_data()
    {
        QTest::addColumn<QString>("findings");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("unwanted");
        const auto row = [](const char* file, const char* findings, const char* wanted, const char* unwanted) {
            QTest::newRow(file) << QString::fromUtf8(findings) << QString::fromUtf8(wanted)
                                << QString::fromUtf8(unwanted);
        };
        row("two-iterations.json", "hot-spot warm-up", "stem alone takes 6.00 ms per inference (75.0%", "head alone");
        row("one-iteration.json", "cold-run", "40.0 ms of the 41.0 ms in head is a one-off preparation", "Start there");
        row("delegate-partitions.log", "not-delegated slow-load",
            "GATHER (invented reason) stayed in LiteRT|3 partitions|about 3.09 ms of the logged 23.2 ms", " -e");
        row("delegate-load-times.log", "fallback slow-load", "85.9 ms to optimise and 9.11 s to load", "stayed in");
        row("log-only-times.log", "fallback slow-load warm-up",
            "took 90.0 ms, 3.0 times the typical 30.0 ms|12.0 ms to optimise and 9.00 s to load|Softmax is not "
            "supported "
            "on GpuAcc|ExecuteNetwork -e",
            "workloads");
        row("log-only-delegate.log", "cold-run not-delegated", "GATHER|23.2 ms|enable-internal-profiling=1", " -e");
        row("log-only-connection-refused.log", "cold-run", "Nobody was listening|3.00 s|Start nnscope first|-j FILE",
            " -e");
        row("fallback-gpu-to-cpuacc.log", "fallback",
            "pick fell back from GpuAcc to CpuAcc|900 µs there, and 600 µs in the 2 copies|invented reason", "CpuRef");
        row("npu-without-events.json", "unreported-work",
            "No layer that computes has any time|Synchronize buffers|VsiNpu", "Moving data");
        row("overhead-outside-execute.json", "overhead", "(300 µs)|298 µs of that lies outside Execute", "fewer");
        row("stats-table-only.txt", "hot-spot", "stem alone takes 700 µs", " -e");
    }

    void tellsTheRightThings()
    {
        QFETCH(const QString, wanted);
        QFETCH(const QString, unwanted);
        const QByteArray text = textOf(QTest::currentDataTag());
        QTEST(keysOf(text).join(u' '), "findings");
        const QString told = toldOf(readText(text));
        for (const QString& part : wanted.split(u'|'))
            QVERIFY2(told.contains(part), qPrintable(part + u" in: "_s + told));
        QVERIFY2(!told.contains(unwanted), qPrintable(told));
    }

    void theFirstOfTwoIsWarmUp()
    {
        const StatisticsPtr figures = figuresOf(textOf("two-iterations.json"));
        QCOMPARE(figures->networks[0].time.median, 8'006'000);
        QCOMPARE(typicalOf(*figures, "head"), 1'000'000);
    }

    void aColdRunIsJudgedByTheKernelsThatRecur()
    {
        const auto withKernel = [](const char* name, double time, const char* kernel) {
            return TestEvent{name, {time}, {}, {}, {{kernel, {time}}}};
        };
        TestEvent head =
            withKernel("head_NeonFullyConnectedWorkload_Execute", 41'000, "NeonKernelTimer/0: pretranspose_B_array");
        const QByteArray text = documentText(
            inferenceRoot(1,
                          {withKernel("stem_NeonConvolution2dWorkload_Execute", 6000, "NeonKernelTimer/0: gemmlowp"),
                           withKernel("pool_NeonPooling2dWorkload_Execute", 1000, "NeonKernelTimer/0: pool"), head}));
        const QString told = toldOf(readText(text));
        QVERIFY2(told.contains(u"stem alone takes 6.00 ms") && !told.contains(u"head alone"), qPrintable(told));
        QVERIFY2(!told.contains(u"FP16") && !told.contains(u"quantised"), qPrintable(told));
    }

    void eachPartitionGetsItsOwnLoad()
    {
        const TracePtr trace = readText(textOf("delegate-partitions.log"));
        QCOMPARE(trace->networks[1].optimiseTime, 900'000'000);
        QCOMPARE(trace->networks[1].loadTime, 2'000'000);
    }

    void aWhollyDelegatedModelIsNoFinding()
    {
        // One backend may refuse what the next one takes.
        const QByteArray log =
            "WARNING: GATHER: not supported by armnn: no\n"
            "INFO: Replacing 9 out of 9 node(s) with delegate (TfLiteArmNnDelegate) node, yielding 1 partitions for "
            "the whole graph.\n"
            "INFO: Replacing 2 node(s) with delegate (TfLiteXNNPackDelegate) node, yielding 3 partitions.\n";
        QVERIFY(!keysOf(log + documentText(plainRoot())).contains(u"not-delegated"));
        const QByteArray applied = "INFO: Explicitly applied EXTERNAL delegate, and the model graph will be ";
        QVERIFY(!keysOf(log + applied + "completely executed by the delegate.\n" + documentText(plainRoot()))
                     .contains(u"not-delegated"));
        const QString told = toldOf(readText(
            log + applied
            + "partially executed by the delegate w/ 3 delegate kernels.\n"
              "INFO: Inference timings in us: Init: 5, First inference: 9, Warmup (avg): 9, Inference (avg): 12477.7\n"
            + documentText(plainRoot())));
        QVERIFY2(told.contains(u"3 partitions") && told.contains(u"of the logged 12.5 ms"), qPrintable(told));
    }

    void aDelegatesPartitionsTakeTurnsInALog()
    {
        const QByteArray load = "Info: Load ArmnnSubgraph time: 3.00 ms\n";
        const TracePtr trace = readText(
            load + load + QByteArray("Info: Execution time: 2.00 ms.\nInfo: Execution time: 7,50 ms.\n").repeated(3));
        QCOMPARE(trace->networks.size(), 2U);
        QCOMPARE(trace->networks[1].tally.total, 22'500'000);
    }

    void aBenchmarkToolsMeanIsTakenAsTotals()
    {
        const StatisticsPtr figures = figuresOf(
            "INFO: TfLiteArmnnDelegate: Created TfLite ArmNN delegate.\n"
            "INFO: count=2 first=90 curr=70 min=70 max=90 avg=80 std=10\nINFO: count=50 first=9 curr=9 min=9 max=16 "
            "avg=12.5 std=2\n"
            "INFO: Inference timings in us: Init: 5, First inference: 90, Warmup (avg): 80, Inference (avg): 12.5\n");
        QCOMPARE(figures->networks[0].time.total, 625'000);
        QVERIFY(!figures->networks[0].time.hasSpread);
    }

    void anotherProgramsLogIsNotTakenForArmnns()
    {
        QVERIFY(!readText("Inference time: 5.00 ms\nExecution time: 9 ms\n{\n\"a_#1\": {\n}\n}\n"));
    }

    void aLogLendsItsFactsToACapture()
    {
        const TracePtr trace = joinReports(*loadTrace("residual.23.08.bin"), {readText(textOf("log-only-times.log"))});
        QCOMPARE(trace->networks.size(), 1U);
        QCOMPARE(trace->networks[0].loadTime, 9'000'000'000);
        QCOMPARE(problemKinds(*trace), QStringList());
    }

    void totalsAreTakenAsTotals()
    {
        for (const QByteArray& text : {textOf("stats-table-only.txt"), textOf("stats-table-only.txt").trimmed()}) {
            const StatisticsPtr figures = figuresOf(text);
            QVERIFY(!figures->trace->has(Content::Timeline) && !figures->networks[0].time.hasSpread);
            QCOMPARE(figures->networks[0].time.count, 3);
            QCOMPARE(typicalOf(*figures, "stem"), 700'000);
            QCOMPARE(problemKinds(*figures->trace), QStringList());
        }
        const QByteArray text = textOf("stats-table-only.txt");
        QCOMPARE(problemKinds(*readText(text.left(text.indexOf("stem")).trimmed())), QStringList{u"report-excerpt"_s});
    }

    void aVendorHasOneName()
    {
        const auto namesIn = [](const QByteArray& text) {
            const TracePtr trace = readText(text);
            QStringList names;
            for (const Layer& layer : trace->layers)
                names << layer.backend + u':' + layer.details.kind;
            return names.join(u' ');
        };
        const QByteArray text = textOf("vendor-prefix.json");
        QCOMPARE(namesIn(text), u"Acme:Constant Acme:NXFused CpuRef:Softmax");
        QCOMPARE(namesIn(QByteArray(text).replace("Acme", "VsiNpu")), u"VsiNpu:Constant VsiNpu:NXFused CpuRef:Softmax");
        QCOMPARE(namesIn(QByteArray(text).replace("Acme", "VsiNpu").replace("Constant", "Pooling2d")),
                 u"VsiNpu:Pooling2d VsiNpu:NXFused CpuRef:Softmax");
    }

    void aCopyThatDoesNotWaitIsStillBlamed()
    {
        const TestEvent copy{"CopyMemGeneric_Execute", {900, 900}, {}, {{"Synchronize buffers", {2, 2}}}};
        TestEvent waiting = copy;
        waiting.children[0].durations = {890, 890};
        const TestEvent softmax{"a_NeonSoftmaxWorkload_Execute", {50, 50}};
        QCOMPARE(keysOf(documentText(inferenceRoot(2, {softmax, copy}))).filter(u"copies").size(), 1);
        const QStringList keys = keysOf(documentText(inferenceRoot(2, {softmax, waiting})));
        QVERIFY(keys.first() == u"unreported-work" && !keys.contains(u"copies"));
    }

    void spansOnASecondClockAreKeptAsEstimates()
    {
        const TracePtr trace = loadTrace("cases/ethosn-realtime.bin");
        QCOMPARE(problemKinds(*trace), QStringList{u"second-clock"_s});
        QList<Nanos> starts;
        for (const Activity& activity : trace->activities) {
            if (activity.kind == Activity::Vendor && activity.estimated && activity.duration == 50'000)
                starts << activity.start;
        }
        QCOMPARE(starts.size(), 3);
        QCOMPARE(starts[2] - starts[0], 200'000);
        QVERIFY(trace->extent.length() < loadTrace("residual.23.08.bin")->extent.length() + 1'000'000);
    }
};

NNSCOPE_SUITE(TestCases)
#include "tst_cases.moc"
