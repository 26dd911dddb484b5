// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"
#include "model/formats/armnn/report/workloadname.h"
#include "tests/model/report/reporttext.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestReportFigures : public QObject {
    Q_OBJECT

    static QList<Nanos> figures(const Tally& tally) { return {tally.count, tally.total, tally.min, tally.max}; }
    static QList<Nanos> figures(const QJsonValue& row)
    {
        return {row[u"count"].toInteger(), row[u"total_ns"].toInteger(), row[u"min_ns"].toInteger(),
                row[u"max_ns"].toInteger()};
    }

    static QByteArray gpuRun(double kernelTime)
    {
        return documentText(inferenceRoot(
            1,
            {{"CopyMemGeneric_Execute", {10}, {10'000}, {{"Synchronize buffers", {4}, {10'001}}}},
             {"ClConvolution2dWorkload_Execute",
              {5},
              {10'010},
              {},
              {{"OpenClKernelTimer/0: gemm GWS[8,1,1]", {kernelTime * 7}}}},
             {"ClActivationWorkload_Execute", {25}, {10'020}, {}, {{"OpenClKernelTimer/0: relu", {kernelTime}}}},
             {"CopyMemGeneric_Execute", {900}, {10'050}, {{"Synchronize buffers", {880}, {10'051}}}}}));
    }

private slots:
    void matchesTheIndependentReader_data()
    {
        QTest::addColumn<QString>("file");
        for (const char* file : {"blazeface-neon.23.08-aarch64.json", "blazeface.23.08.json",
                                 "neon-fallback.23.08-aarch64.log", "residual.20.08.json", "residual.23.08.json"})
            QTest::newRow(file) << QString::fromUtf8(file);
    }

    void matchesTheIndependentReader()
    {
        QFETCH(QString, file);
        const TracePtr trace = readText(readFile(dataPath(file)));
        const QJsonDocument expected = QJsonDocument::fromJson(readFile(dataPath(u"expected/"_s + file + u".json"_s)));
        QCOMPARE(problemKinds(*trace), QStringList());
        QCOMPARE(qint64(trace->executions.size()), expected[u"executions"].toInteger());
        QCOMPARE(trace->networks.size(), 1U);
        QVERIFY(!trace->networks[0].connectionsKnown());
        QCOMPARE(figures(trace->networks[0].tally), figures(expected[u"networks"][0][u"inferences"]));

        const QJsonArray layers = expected[u"networks"][0][u"layers"].toArray();
        QCOMPARE(qsizetype(trace->layers.size()), layers.size());
        const StatisticsPtr statistics = computeStatistics(trace, {0});
        for (const LayerId layer : trace->layers.ids()) {
            QCOMPARE(figures(trace->tallyOf(layer)), figures(layers.at(layer)));
            QCOMPARE(statistics->layers[layer].kernelTotal, layers.at(layer)[u"kernel_ns"].toInteger());
        }
    }

    void readsUnescapedNames()
    {
        const TracePtr trace = loadTrace("odd-names.23.08.json");
        QStringList names;
        for (const Layer& layer : trace->layers)
            names.append(layer.name);
        QCOMPARE(names.join(u'|'),
                 u"|<b>bold</b> & \"quoted\"|=SUM(A1:A9)|a,b;c\\d||twin|twin|100% {0} %s %1|-> subgraph \\N|"_s);
        QCOMPARE(trace->networks[0].tally.count, 3);
        QCOMPARE(trace->layers[4].displayName, u"Activation #22"_s);
    }

    void readsTheTextTables()
    {
        const TracePtr trace = loadTrace("residual-tables.23.08.txt");
        QCOMPARE(problemKinds(*trace), QStringList());
        QCOMPARE(trace->networks.size(), 1U);
        // As in the file's own statistics table.
        QCOMPARE(figures(trace->networks[0].tally), QList<Nanos>({3, 511'968, 127'198, 256'951}));
        QCOMPARE(trace->layers.size(), 8U);
        QCOMPARE(trace->tallyOf(LayerId(0)).total + trace->tallyOf(LayerId(7)).total, 18'673);
        QCOMPARE(durationsOf(*trace, "block0/conv_a").first(), 86'261);
        QCOMPARE(trace->networks[0].optimiseTime, 456'655);
        QCOMPARE(trace->networks[0].loadTime, 206'036);
    }

    void describesLayers()
    {
        const TracePtr trace = loadTrace("blazeface-neon.23.08-aarch64.json");
        const auto firstOf = [&](QStringView kind) -> const Layer& {
            return *std::find_if(trace->layers.begin(), trace->layers.end(),
                                 [&](const Layer& layer) { return layer.details.kind == kind; });
        };
        const LayerDetails& convolution = firstOf(u"Convolution2d").details;
        QCOMPARE(convolution.convolutionMethod, u"GEMM"_s);
        QCOMPARE(convolution.tensors[0].shape, std::vector<std::int64_t>({1, 128, 128, 3}));
        QCOMPARE(convolution.tensors[0].dataType, u"Float32"_s);
        QVERIFY(convolution.parameters[1] == Property({u"Stride(X,Y)"_s, u"(2,2)"_s}));
        QCOMPARE(convolution.multiplyAccumulates, 64.0 * 64 * 24 * 5 * 5 * 3);
        QCOMPARE(firstOf(u"DepthwiseConvolution2d").details.multiplyAccumulates, 64.0 * 64 * 24 * 3 * 3);
        QVERIFY(!firstOf(u"Pad").details.multiplyAccumulates);
        QCOMPARE(firstOf(u"Constant").role, LayerRole::Constant);
    }

    void countsMultiplyAccumulates_data()
    {
        QTest::addColumn<QByteArray>("kind");
        QTest::addColumn<QByteArrayList>("facts");
        QTest::addColumn<double>("expected");
        const auto add = [](const char* kind, const QByteArrayList& facts, double expected) {
            QTest::newRow(kind) << QByteArray(kind) << facts << expected;
        };
        add("FullyConnected", {"[2,100]", "[10,100]", "[2,10]", ""}, 2 * 10 * 100);
        add("Convolution2d", {"[1,3,8,8]", "[5,3,3,3]", "[1,5,6,6]", "NCHW"}, 5 * 6 * 6 * 27);
        add("TransposeConvolution2d", {"[1,4,4,3]", "[5,2,2,3]", "[1,8,8,5]", "NHWC"}, 4 * 4 * 3 * 20);
    }

    void countsMultiplyAccumulates()
    {
        QFETCH(QByteArray, kind);
        QFETCH(QByteArrayList, facts);
        QFETCH(double, expected);
        const QByteArray details = "\"Graph\": [{\"GUID\": \"7\", \"Input 0\": {\"Shape\": \"" + facts[0]
            + "\"}, \"Input 1\": {\"Shape\": \"" + facts[1] + "\"}, \"Output 0\": {\"Shape\": \"" + facts[2]
            + "\"}, \"DataLayout\": \"" + facts[3] + "\"}],\n";
        const TestEvent workload{"Neon" + kind + "Workload_Execute", {5}, {10'000}, {}, {}, "7"};
        QCOMPARE(readText(documentText(inferenceRoot(1, {workload}), details))->layers[0].details.multiplyAccumulates,
                 expected);
    }

    void onlyAWideFilterIsAdvisedToShrink()
    {
        const auto isAdvised = [](const QByteArray& weights) {
            const QByteArray details =
                "\"Graph\": [{\"GUID\": \"7\", \"Input 0\": {\"Shape\": \"[1,16,8,8]\"}, \"Input 1\": {\"Shape\": \""
                + weights + "\"}, \"DataLayout\": \"NCHW\"}],\n";
            const TestEvent workload{"NeonDepthwiseConvolution2dWorkload_Execute", {5}, {10'000}, {}, {}, "7"};
            return readText(documentText(inferenceRoot(1, {workload}), details))
                ->advice(Topic::SpeedUpLayer, LayerId(0))
                .contains(u"a smaller");
        };
        QVERIFY(isAdvised("[1,3,3,16]"));
        QVERIFY(!isAdvised("[1,1,1,16]"));
    }

    void placesKernelsBelowTheirWorkloads()
    {
        const TracePtr trace = readText(documentText(plainRoot()));
        const Track& kernels = trace->threads[0].cpuKernels;
        QCOMPARE(kernels.size(), 2U);
        const Activity& kernel = trace->activities[kernels.at(1)];
        QCOMPARE(trace->names[kernel.name], u"Gemm/a64_hybrid"_s);
        QCOMPARE(kernel.span(), TimeRange({12'010'000, 12'080'000}));
        QVERIFY(kernel.kind == Activity::KernelRun && kernel.estimated);
        QCOMPARE(trace->executions[*kernel.execution].span(), TimeRange({12'010'000, 12'120'000}));
    }

    void attributesGpuTimeToTheKernels()
    {
        const TracePtr trace = readText(gpuRun(100));
        const StatisticsPtr statistics = computeStatistics(trace);
        QList<Nanos> times;
        for (const LayerStatistics& layer : statistics->layers)
            times.append(layer.time.total);
        QCOMPARE(times, QList<Nanos>({10'000, 700'000, 100'000, 20'000}));
        QCOMPARE(statistics->networks[0].gpuWait, 880'000);
        QCOMPARE(trace->layers[1].displayName, u"Convolution2d #5"_s);
        QCOMPARE(trace->layers[1].details.kernels.at(0).name, u"gemm"_s);
    }

    void namesGpuTimersThatAreAllZero()
    {
        const TracePtr trace = readText(gpuRun(0));
        QCOMPARE(problemKinds(*trace), QStringList{u"gpu-timers-zero"_s});
        QVERIFY(trace->layers[1].details.kernels.empty());
        QCOMPARE(trace->timingOf(LayerId(1)), Timing::Queueing);
        QCOMPARE(listOf(trace->layers[3].details.gpuWaits), QList<Nanos>{880'000});
    }

    void parsesWorkloadNames_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("a_b_RefPadWorkload_Execute") << u"a_b|CpuRef|Pad"_s;
        QTest::newRow("_NeonL2NormalizationFloatWorkload_Execute") << u"|CpuAcc|L2Normalization"_s;
        QTest::newRow("ClDepthwiseConvolutionWorkload_Execute") << u"|GpuAcc|DepthwiseConvolution2d"_s;
        QTest::newRow("RefConvolution2dFloat32Workload_Execute") << u"|CpuRef|Convolution2d"_s;
        QTest::newRow("RefQLstmWorkload_Execute") << u"|CpuRef|QLstm"_s;
        QTest::newRow("EthosNMockWorkload_Execute") << u"|EthosN|Mock"_s;
        QTest::newRow("AlnpuPreCompiledWorkload_Execute") << u"|Alnpu|PreCompiled"_s;
        QTest::newRow("ClarityAddWorkload_Execute") << u"|Clarity|Add"_s;
        QTest::newRow("CopyMemGeneric_Execute") << u"||MemCopy"_s;
        QTest::newRow("my own event") << u"my own event||"_s;
    }

    void parsesWorkloadNames()
    {
        const WorkloadName name = parseWorkloadName(QString::fromUtf8(QTest::currentDataTag()));
        QTEST(QStringList({name.layer, name.backend, name.kind}).join(u'|'), "expected");
    }
};

NNSCOPE_SUITE(TestReportFigures)
#include "tst_reportfigures.moc"
