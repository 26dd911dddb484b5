// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/formats/armnn/report/reportfile.h"
#include "tests/model/report/reporttext.h"
#include "tests/support/fixtures.h"
#include "tests/support/streamwriter.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The ways in which Arm NN's own output departs from plain JSON.
class TestReportTraits : public QObject {
    Q_OBJECT

    using Times = QList<Nanos>;

    static QByteArray plain() { return documentText(plainRoot()); }
    static QByteArray firstPrint()
    {
        return documentText(inferenceRoot(1,
                                          {{"conv_NeonConvolution2dWorkload_Execute", {100}, {10'010}, {}, {}, "7"},
                                           {"relu_RefActivationWorkload_Execute", {20}, {10'200}}}));
    }

    static QByteArray row(const QByteArray& name, double duration, double start, const QByteArray& device = "Unknown")
    {
        QByteArray line = name.rightJustified(50) + ' ';
        for (const double value : {duration, start, start + duration})
            line += QByteArray::number(value, 'f', 6).rightJustified(20);
        return line + device.rightJustified(20) + '\n';
    }
    static QByteArray table(const QByteArray& rows)
    {
        return "Event Sequence - Name | Duration (ms) | Start (ms) | Stop (ms) | Device\n" + rows + '\n';
    }

private slots:
    void keepsNamesAsPrinted_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::newRow("like an escape") << QByteArray(R"(a\nb\t)");
        QTest::newRow("like a key") << QByteArray("x_#1\": { \"y");
        QTest::newRow("control characters") << QByteArray("a\tb\x01");
        QTest::newRow("line breaks") << QByteArray("one\ntwo\nthree");
    }

    void keepsNamesAsPrinted()
    {
        QFETCH(QByteArray, name);
        const TracePtr trace = readText(plain().replace("conv_", name + '_'));
        QCOMPARE(trace->layers.size(), 2U);
        QCOMPARE(trace->layers[0].name, QString::fromUtf8(name));
    }

    void neverAddsUpRepeats()
    {
        const QByteArray empty = documentText({"inference_measurements"});
        QCOMPARE(figuresOf(*readText(empty + empty + firstPrint() + plain() + plain())), figuresOf(*readText(plain())));
    }

    void tellsTwinNetworksApart()
    {
        const QByteArray twin = documentText(inferenceRoot(1,
                                                           {{"conv_NeonConvolution2dWorkload_Execute", {90}, {50'010}},
                                                            {"relu_RefActivationWorkload_Execute", {9}, {50'200}}},
                                                           50'000));
        const TracePtr trace = readText(firstPrint() + twin + plain());
        QCOMPARE(trace->networks.size(), 2U);
        QCOMPARE(trace->networks[0].tally.count, 2);
        QCOMPARE(trace->networks[1].tally.count, 1);
        QCOMPARE(trace->tallyOf(LayerId(2)).total, 90'000);
    }

    void passesOverOtherThreadsOutput()
    {
        QByteArray text = plain();
        text.replace("100.000000,\n", "100.000000Info: Execution time: 3.00 ms.\n,\n2023-01-01 12:00 tick\n[7] {x}\n");
        text.replace("\t\t\t\t\"relu", "{\"other\": 1}\n\x1b[33mWarning: \"hot\"\n\x1b[0m\t\t\t\t\"relu");
        QCOMPARE(figuresOf(*readText(text)), figuresOf(*readText(plain())) << u"report-interleaved-text"_s);
    }

    void readsTheDetailsOf2108()
    {
        const TracePtr trace = readText(documentText(plainRoot(),
                                                     "\"Name\": \"NeonConvolution2dWorkload_Construct\" {\n"
                                                     "\"GUID\": \"7\",\n"
                                                     "\"Input 0\": {\n"
                                                     "\"Shape\": \"[1,2]\",\n"
                                                     "},\n"
                                                     "\"BiasEnabled\" : \"true\",\n"
                                                     "},\n"));
        QCOMPARE(problemKinds(*trace), QStringList());
        QCOMPARE(trace->layers[0].details.tensors.at(0).shape, std::vector<std::int64_t>({1, 2}));
        QVERIFY(trace->layers[0].details.parameters.at(0) == Property({u"BiasEnabled"_s, u"true"_s}));
    }

    void readsFaultyDetails()
    {
        const TracePtr trace = readText(documentText(plainRoot(),
                                                     "\"Graph\": [\n"
                                                     "{\n"
                                                     "\"GUID\": \"7\"\n"
                                                     "\"Output 0\": {\n"
                                                     "\"Shape\": \"[,\n"
                                                     "\"DataType\": \"Boolean\"\n"
                                                     "},\n"
                                                     "\"TransposeX\" : \"true\",\n"
                                                     "\"TransposeX\" : \"false\"\n"
                                                     "}\n"
                                                     "],\n"));
        const LayerDetails& details = trace->layers[0].details;
        QVERIFY(details.tensors.at(0).shape.empty());
        QCOMPARE(details.tensors.at(0).dataType, u"Boolean"_s);
        QVERIFY(details.parameters
                == std::vector<Property>({{u"TransposeX"_s, u"true"_s}, {u"TransposeX"_s, u"false"_s}}));
    }

    void readsAnyLocale()
    {
        const QStringList expected = figuresOf(*readText(plain()));
        const QRegularExpression thousands(uR"((\d)(\d{3})\.(\d{6}))"_s);
        const QRegularExpression point(uR"(\t(\d+)\.(\d{6}))"_s);
        const QString text = QString::fromUtf8(plain());
        QCOMPARE(figuresOf(*readText(QString(text).replace(point, u"\t\\1,\\2"_s).toUtf8())), expected);
        QCOMPARE(figuresOf(*readText(QString(text).replace(thousands, u"\\1,\\2.\\3"_s).toUtf8())), expected);
        const QString german = QString(text).replace(thousands, u"\\1.\\2,\\3"_s).replace(point, u"\t\\1,\\2"_s);
        QCOMPARE(figuresOf(*readText(german.toUtf8())), expected);
    }

    void readsNumbersInQuotes()
    {
        QCOMPARE(durationsOf(*readText(plain().replace("\t20.000000", "\"20\"")), "relu"), Times({20'000, 30'000}));
    }

    void honoursUnits()
    {
        QCOMPARE(durationsOf(*readText(plain().replace("\"us\"", "\"ns\"")), "relu"), Times({20, 30}));
        QCOMPARE(durationsOf(*readText(plain().replace("\"us\"", "\"ms\"")), "relu"), Times({20'000'000, 30'000'000}));
    }

    void keepsWhatIsCompleteWhereverItIsCut()
    {
        const QByteArray text = plain();
        const qsizetype firstLayerEnd = text.indexOf("\"relu");
        for (qsizetype size = text.indexOf("\"Execute"); size < text.lastIndexOf("\t}"); size += 7) {
            const TracePtr trace = readText(text.left(size));
            QVERIFY(problemKinds(*trace).contains(u"report-cut-short"_s));
            QCOMPARE(trace->networks[0].tally.total, 2'000'000);
            if (size >= firstLayerEnd || !trace->layers.empty())
                QCOMPARE(durationsOf(*trace, "conv"), Times({100'000, 110'000}));
            if (trace->layers.size() == 2)
                QCOMPARE(durationsOf(*trace, "relu"), Times({20'000, 30'000}));
        }
    }

    void prefersAWholePrintToACutRepeat()
    {
        const TracePtr trace = readText(firstPrint() + plain().left(plain().indexOf("\"relu")));
        QCOMPARE(trace->networks.size(), 1U);
        QCOMPARE(durationsOf(*trace, "relu"), Times{20'000});
    }

    void readsTheFormOf2019()
    {
        const QByteArray workload = "\"RefConvolution2dFloat32Workload_Execute\": {\"raw\": [5, 6], \"unit\": \"us\"},";
        const TracePtr trace =
            readText("{\"ArmNN\": {\"inference_measurements\": {\"raw\": [100, 200], \"unit\": \"us\",\n"
                     "\"layer_measurements\": {\"raw\": [90, 190], \"unit\": \"us\","
                     + workload
                     + "\"NeonSoftmaxUint8Workload_Execute\": {\"raw\": [10, 20], \"unit\": \"us\",\n"
                       "\"NeonKernelTimer/: NEMax"
                     + "\xff" + "\": {\"raw\": [7, 8], \"unit\": \"us\"}}," + workload + "}}}}");
        QCOMPARE(trace->layers.size(), 3U);
        QCOMPARE(durationsOf(*trace, "Convolution2d #3"), Times({5000, 6000}));
        QCOMPARE(durationsOf(*trace, "Convolution2d #5"), Times({5000, 6000}));
        QCOMPARE(trace->layers[1].details.kernels.at(0).name, u"NEMax\ufffd"_s);
        QVERIFY(trace->networks[0].instantsEstimated());
        QCOMPARE(trace->executions[4].span(), TimeRange({106'000, 126'000}));
    }

    void placesSpansInOrderWhereTheClockWraps()
    {
        const TracePtr trace =
            readText(documentText(inferenceRoot(2, {{"a_RefPadWorkload_Execute", {5, 6}, {-2990, -990}}}, -3000)));
        QCOMPARE(problemKinds(*trace), QStringList{u"report-instants-estimated"_s});
        QCOMPARE(trace->executions[1].span(), TimeRange({1'000'000, 1'006'000}));
    }

    void takesAGuidOnlyWhereThereIsOne()
    {
        const TracePtr trace = readText(plain());
        QCOMPARE(trace->workloads[0].guid, 7U);
        QVERIFY(!trace->workloads[1].guid);
    }

    void recoversValuesThatShiftedIntoKernels()
    {
        // The second inference ran one kernel of 40 µs in a workload of 50 µs.
        const TestEvent shifted{"a_NeonPadWorkload_Execute",
                                {100, 12'010},
                                {10'010, 12'060},
                                {},
                                {{"NeonKernelTimer/0: prepare", {30, 40}}, {"NeonKernelTimer/1: run", {45, 50}}},
                                {},
                                {10'110}};
        const TracePtr trace = readText(documentText(inferenceRoot(2, {shifted})));
        QCOMPARE(problemKinds(*trace), QStringList{u"report-shifted-arrays"_s});
        QCOMPARE(durationsOf(*trace, "a"), Times({100'000, 50'000}));
        QCOMPARE(listOf(trace->layers[0].details.kernels.at(1).durations), Times{45'000});
    }

    void leavesOutArraysOfUnequalLength()
    {
        const TracePtr trace =
            readText(documentText(inferenceRoot(3,
                                                {{"a_RefPadWorkload_Execute", {1, 2, 3}, {10'000, 12'000, 14'000}},
                                                 {"b_RefPadWorkload_Execute", {4, 5}, {10'100, 14'100}}})));
        QCOMPARE(problemKinds(*trace), QStringList{u"report-unequal-arrays"_s});
        QCOMPARE(durationsOf(*trace, "a"), Times({1000, 2000, 3000}));
        QCOMPARE(durationsOf(*trace, "b"), Times{4000});
    }

    void leavesOutImpossibleDurations()
    {
        for (const char* value : {"-20.0", "nan", "null", "\"n/a\"", "1e300", "1e999"}) {
            const TracePtr trace = readText(plain().replace("\t20.000000", value));
            QVERIFY(problemKinds(*trace).contains(u"report-impossible-values"_s));
            QCOMPARE(durationsOf(*trace, "relu"), Times{30'000});
        }
    }

    void readsTheLog()
    {
        const QByteArray warning =
            "Warning: WARNING: Layer of type Floor is not supported on requested backend GpuAcc for "
            "input data type Float32 (reason: in f(): no), falling back to the next backend.\n";
        const TracePtr trace = readText("Info: ArmNN v25.0.0\n" + warning + warning
                                        + "Info: Network loading time: 67854.87 ms\n" + plain());
        QCOMPARE(trace->run.version, u"Arm NN 21.05"_s);
        QCOMPARE(trace->networks[0].loadTime, 67'854'870'000);
        QCOMPARE(trace->run.fallbacks.size(), 1U);
        const FallbackNote& note = trace->run.fallbacks[0];
        QCOMPARE(QStringList({note.layerType, note.backend, note.reason}).join(u'|'), u"Floor|GpuAcc|in f(): no"_s);
    }

    void readsTablesWhoseColumnsTouchAndWhoseInferencesDiffer()
    {
        constexpr double Late = 2e12;
        const TracePtr trace = readText(table(row("EnqueueWorkload", 100, Late) + row("Execute", 90, Late + 1)
                                              + row("b 1.000000_RefPadWorkload_Execute", 7, Late + 20, "CpuRef")
                                              + row("EnqueueWorkload", 100, Late + 200) + row("Execute", 90, Late + 201)
                                              + row("a_AcmePadWorkload_Execute", 3, Late + 210, "AcmeNpu")
                                              + row("b 1.000000_RefPadWorkload_Execute", 8, Late + 220, "CpuRef")));
        QCOMPARE(problemKinds(*trace), QStringList());
        QCOMPARE(durationsOf(*trace, "b 1.000000"), Times({7000, 8000}));
        QCOMPARE(durationsOf(*trace, "a"), Times{3000});
        QCOMPARE(trace->inferences[1].executionCount, 2U);
        QCOMPARE(trace->layers[layerNamed(*trace, "a")].backend, u"AcmeNpu"_s);
    }

    void readsTablesOfAsyncRuns()
    {
        const TracePtr trace =
            readText(table(row("PrepareInputs", 1, 100) + row("a_RefPadWorkload_Execute", 7, 102)
                           + row("PrepareInputs", 1, 200) + row("a_RefPadWorkload_Execute", 8, 202)));
        QCOMPARE(problemKinds(*trace), QStringList{u"report-async"_s});
        QCOMPARE(durationsOf(*trace, "a"), Times({7000, 8000}));
    }

    void saysWhyItIsEmpty()
    {
        QVERIFY(refusalOf(documentText({"inference_measurements"})).contains(u"ExecuteNetwork -e"));
        QVERIFY(refusalOf(documentText({"optimize_measurements", {5}, {1}})).contains(u"asynchronously"));
        QVERIFY(refusalOf("{\"ArmNN\": {\"Graph\": [{\"GUID\": \"1\"}]}}").contains(u"details-only"));
        QVERIFY(refusalOf("Cannot write profiling stats. Unexpected errors were found").contains(u"still open"));
        QVERIFY(refusalOf("Info: ArmNN v33.0.0\n").contains(u"no profiler report"));
        QVERIFY(refusalOf(plain().left(60)).contains(u"cut short"));
        QVERIFY(!readText("{\"name\": \"ArmNN\", \"ArmNN\": 1}"));
        QVERIFY(!readText({}));
    }

    void refusesDeepNesting()
    {
        QVERIFY(refusalOf("{\"ArmNN\": {" + QByteArray("\"a\": {").repeated(100'000)).contains(u"64 levels"));
        QVERIFY(refusalOf("{\"ArmNN\": {\"a\": " + QByteArray(100'000, '[')).contains(u"64 levels"));
    }

    void keepsWhatCameBeforeALimit()
    {
        const QByteArray deep = QByteArray("\"a\": {\n").repeated(100);
        const TracePtr json = readText(plain().replace("\"relu", deep + "\n\"relu"));
        QCOMPARE(problemKinds(*json), QStringList{u"limit"_s});
        QVERIFY(json->problems[0].message.contains(u"64 levels"));
        QCOMPARE(durationsOf(*json, "conv"), Times({100'000, 110'000}));

        const TracePtr rows = readText(table(row("EnqueueWorkload", 9, 1) + row("a", 9, 1).repeated(100)));
        QCOMPARE(problemKinds(*rows), QStringList{u"limit"_s});
        QCOMPARE(rows->networks[0].tally.total, 9000);
    }

    void keepsWhatCameBeforeMemoryRanOut()
    {
#ifdef NNSCOPE_SANITIZED
        QSKIP("A sanitizer cannot run under a limit of address space");
#endif
        const std::unique_ptr<Reader> reader = openReport();
        reader->feed(asBytes(plain().left(plain().indexOf("\"relu"))));
        const QByteArray large = QByteArray("\nInfo: Execution time: 1 ms").repeated(10'000'000);
        {
            const AddressSpaceLimit limit(100);
            reader->feed(asBytes(large));
        }
        const TracePtr trace = reader->finish();
        QCOMPARE(problemKinds(*trace).first(), u"out-of-memory");
        QCOMPARE(trace->layers.size(), 1U);
        QCOMPARE(durationsOf(*trace, "conv"), Times({100'000, 110'000}));
    }

    void takesNoMissingLayerForOverhead()
    {
        const auto hasOverhead = [](const QByteArray& text) {
            return std::ranges::count(findingsOf(*computeStatistics(readText(text))), FindingKind::Overhead,
                                      &Finding::kind)
                > 0;
        };
        QVERIFY(hasOverhead(plain()));
        QVERIFY(hasOverhead(plain().left(plain().lastIndexOf("\n\t}"))));
        QVERIFY(!hasOverhead(plain().left(plain().indexOf("\"relu"))));
    }
};

NNSCOPE_SUITE(TestReportTraits)
#include "tst_reporttraits.moc"
