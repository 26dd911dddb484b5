// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/provenance.h"
#include "model/analysis/statistics.h"
#include "model/formats/armnn/join/reportjoin.h"
#include "tests/model/report/reporttext.h"
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestJoin : public QObject {
    Q_OBJECT

    static QString mismatchOf(const char* capture, const char* report)
    {
        return refusalOf([&] { joinReports(*loadTrace(capture), {loadTrace(report)}); });
    }

    static constexpr int Lengths[] = {100, 700, 300, 850, 150, 500, 900, 250, 600};

    /// Inference k runs one Neon layer for Lengths[k] µs, with a kernel of 10 + k µs.
    static TracePtr reportOf(std::size_t first, std::size_t count)
    {
        TestEvent conv{"conv_NeonPadWorkload_Execute", {}, {}, {}, {{"NeonKernelTimer/0: pad", {}}}, "7"};
        for (std::size_t number = first; number < first + count; ++number) {
            const auto k = static_cast<double>(number);
            conv.durations.push_back(Lengths[number]);
            conv.starts.push_back(10'010 + 2000 * k);
            conv.kernels[0].second.push_back(10 + k);
        }
        return readText(documentText(inferenceRoot(count, {conv}, 10'000 + 2000 * static_cast<double>(first))));
    }

    /// Some of the same inferences, on a clock that is a second ahead. They end with their work, well before the
    /// report's.
    static void addNetwork(TraceWriter& writer, const std::vector<Nanos>& numbers)
    {
        const NetworkId network = writer.addNetwork(1);
        const WorkloadId workload = writer.addWorkload(writer.addLayer(network, 2, u"conv"_s), 7, u"CpuAcc"_s);
        for (const Nanos k : numbers) {
            const Nanos start = 1'010'000'000 + 2'000'000 * k;
            const InferenceId inference = writer.addInference(100 + k);
            writer.assignInference(inference, network);
            writer.startInference(inference, start, writer.thread(1));
            writer.addExecution({start + 9000, start + 11'000 + Nanos(1000) * Lengths[k]}, writer.thread(1), workload,
                                inference);
            writer.finishInference(inference, start + 20'000 + Nanos(1000) * Lengths[k]);
        }
    }

    static TracePtr captureOf(const std::vector<Nanos>& numbers, const std::vector<Nanos>& ofTwin = {})
    {
        ArmnnWriter writer;
        addNetwork(writer, numbers);
        if (!ofTwin.empty())
            addNetwork(writer, ofTwin);
        writer.settle();
        return writer.snapshot();
    }

private slots:
    void joinsAnyNumberOfReportsInAnyOrder()
    {
        const TracePtr early = reportOf(0, 4);
        const TracePtr late = reportOf(4, 5);
        for (const std::vector<TracePtr>& reports : {std::vector{early, late}, std::vector{late, early}}) {
            const TracePtr trace = joinReports(*captureOf({0, 1, 2, 3}, {4, 5, 6, 7, 8}), reports);
            QCOMPARE(problemKinds(*trace), QStringList());
            QCOMPARE(trace->kernelTimeOf(trace->executions[0]), 10'000);
            QCOMPARE(trace->kernelTimeOf(trace->executions[8]), 18'000);
        }
    }

    void joinsEveryPair_data()
    {
        QTest::addColumn<QByteArray>("reportFile");
        QTest::addColumn<QString>("key");
        const auto add = [](const char* capture, const char* report, const QString& key) {
            QTest::newRow(capture) << QByteArray(report) << key;
        };
        add("blazeface.23.08.bin", "blazeface.23.08.json", u"GUID"_s);
        add("blazeface-neon.23.08-aarch64.bin", "blazeface-neon.23.08-aarch64.json", u"GUID"_s);
        add("neon-fallback.23.08-aarch64.bin", "neon-fallback.23.08-aarch64.log", u"GUID"_s);
        add("odd-names.23.08.bin", "odd-names.23.08.json", u"GUID"_s);
        add("residual.23.08.bin", "residual.23.08.json", u"GUID"_s);
        add("residual.20.08.bin", "residual.20.08.json", u"order"_s);
    }

    void joinsEveryPair()
    {
        QFETCH(QByteArray, reportFile);
        QFETCH(QString, key);
        const TracePtr capture = loadTrace(QTest::currentDataTag());
        const TracePtr report = loadTrace(reportFile.constData());
        const TracePtr trace = joinReports(*capture, {report});
        QVERIFY2(describeProvenance(*trace).contains(key), qPrintable(describeProvenance(*trace)));
        QCOMPARE(problemKinds(*trace), problemKinds(*capture));
        QCOMPARE(trace->networks[0].connections, capture->networks[0].connections);
        QCOMPARE(trace->activities.size(), capture->activities.size() + report->activities.size());
        QCOMPARE(trace->run.fallbacks.size(), report->run.fallbacks.size());

        const StatisticsPtr figures = computeStatistics(trace, {0});
        const StatisticsPtr reported = computeStatistics(report, {0});
        for (Index position = 0; position < report->layers.size(); ++position) {
            const LayerId layer = *trace->layerOf(trace->executions[ExecutionId(position)]);
            QCOMPARE(trace->tallyOf(layer), capture->tallyOf(layer));
            QCOMPARE(trace->layers[layer].details.kind, report->layers[LayerId(position)].details.kind);
            QCOMPARE(trace->layers[layer].details.tensors.size(),
                     report->layers[LayerId(position)].details.tensors.size());
            QCOMPARE(figures->layers[layer].kernelTime, reported->layers[LayerId(position)].kernelTime);
        }
        for (const Activity& activity : trace->activities) {
            if (activity.execution)
                QVERIFY(trace->executions[*activity.execution].span().contains(activity.start));
        }
    }

    void alignsByTimeWhereOneLacksInferences()
    {
        const auto kernelTimes = [](const TracePtr& trace) {
            return listOf(trace->layers[0].details.kernels.at(0).durations);
        };
        QCOMPARE(kernelTimes(joinReports(*captureOf({2, 3, 6, 7}), {reportOf(0, 9)})),
                 QList<Nanos>({12'000, 13'000, 16'000, 17'000}));

        const TracePtr lateReport = joinReports(*captureOf({0, 1, 2, 3, 4}), {reportOf(2, 3)});
        QCOMPARE(kernelTimes(lateReport), QList<Nanos>({0, 0, 12'000, 13'000, 14'000}));
        QCOMPARE(problemKinds(*lateReport), QStringList{u"report-lacks-inferences"_s});
    }

    void anotherRunLendsNoTimes_data()
    {
        QTest::addColumn<QByteArray>("report");
        QTest::newRow("residual-slower.23.08.bin") << QByteArray("residual.23.08.json");
        QTest::newRow("residual.23.08-armhf.bin") << QByteArray("residual.23.08.json");
        QTest::newRow("residual.20.08.bin") << QByteArray("residual.23.08.json");
        QTest::newRow("blazeface.23.08.bin") << QByteArray("blazeface-neon.23.08-aarch64.json");
    }

    void anotherRunLendsNoTimes()
    {
        QFETCH(QByteArray, report);
        const TracePtr capture = loadTrace(QTest::currentDataTag());
        const TracePtr trace = joinReports(*capture, {loadTrace(report.constData())});
        QVERIFY(describeProvenance(*trace).contains(u"another run"));
        QCOMPARE(trace->activities.size(), capture->activities.size());
        int convolutions = 0;
        for (const Layer& layer : trace->layers) {
            QVERIFY(layer.details.kernels.empty());
            if (layer.name.startsWith(u"Conv2D") || layer.name.endsWith(u"/conv_a")) {
                QCOMPARE(layer.details.kind, u"Convolution2d"_s);
                QVERIFY(layer.details.multiplyAccumulates);
                ++convolutions;
            }
        }
        QVERIFY(convolutions >= 3);
    }

    void saysWhatDidNotMatch()
    {
        QVERIFY(mismatchOf("residual.23.08.bin", "blazeface.23.08.json").contains(u"only the capture has 12 layers"));
        QVERIFY(mismatchOf("residual.23.08.bin", "neon-fallback.23.08-aarch64.log").contains(u"\"block1/ceil\""));
        QVERIFY(mismatchOf("residual.23.08.bin", "residual.20.08.json").contains(u"14 workloads"));
        QVERIFY(mismatchOf("residual.20.05.bin", "residual.20.08.json").contains(u"no layer names"));
    }
};

NNSCOPE_SUITE(TestJoin)
#include "tst_join.moc"
