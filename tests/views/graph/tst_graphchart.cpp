// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/runtime.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "views/export/chartwriter.h"
#include "views/graph/graphchart.h"
#include "views/graph/graphlooks.h"

#include <QImage>
#include <QProcess>
#include <QSet>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestGraphChart : public QObject {
    Q_OBJECT

    /// Empty unless the SVG is well formed and has no bitmap.
    static QSet<QString> svgTexts(const Chart& chart)
    {
        const QTemporaryDir folder;
        writeChart(chart, {}, folder.filePath(u"graph.svg"_s));
        const QByteArray svg = readFile(folder.filePath(u"graph.svg"_s));
        const QStringList texts = svg.contains("<image") ? QStringList() : textsOfSvg(svg);
        return QSet<QString>(texts.begin(), texts.end());
    }

private slots:
    void everyLayerHasItsFullName()
    {
        for (const char* file : {SsdSample, "odd-names.23.08.bin", "blazeface.23.08.bin"}) {
            const TracePtr trace = loadTrace(file);
            const QSet<QString> texts = svgTexts(graphChart(computeStatistics(trace), {}));
            for (const Layer& layer : trace->layers)
                QVERIFY2(texts.contains(layer.displayName), qPrintable(layer.displayName));
        }
    }

    void nodesGiveBackendTimeAndShare()
    {
        const QSet<QString> texts = svgTexts(graphChart(computeStatistics(chainTrace(unscopedNames(4))), {}));
        QVERIFY(texts.contains(u"62.5%"_s));
        QVERIFY(texts.contains(u"12.5%"_s));
        QVERIFY(texts.contains(u"CpuAcc · 5.00 µs"_s));
    }

    void aJoinedReportPutsShapesOnTheEdges()
    {
        const TracePtr trace = readInputs({dataPath("blazeface.23.08.bin"), dataPath("blazeface.23.08.json")});
        QVERIFY(svgTexts(graphChart(computeStatistics(trace), {})).contains(u"1×64×64×24"_s));
    }

    void nodesGiveLabelKindKernelAndShape()
    {
        const TracePtr trace = readInputs({dataPath("blazeface.23.08.bin"), dataPath("blazeface.23.08.json")});
        const QSet<QString> texts = svgTexts(graphChart(computeStatistics(trace), {.colorMode = ColorMode::Kind}));
        QVERIFY(texts.contains(u"Conv2D 2"_s));
        QVERIFY(texts.contains(u"Convolution2d 5×5 → 1×64×64×24"_s));
        QVERIFY(texts.contains(u"Depthwise convolution"_s));
    }

    void withoutTimesNodesGiveTheirWork()
    {
        const StatisticsPtr statistics = computeStatistics(modelTrace({1e6, 3e6, 0}, {u"Mine"_s, u"Mine"_s}));
        const Chart chart = graphChart(statistics, {});
        QVERIFY(chart.title.startsWith(u"Work by layer"));
        QVERIFY(svgTexts(chart).contains(QSet{u"CpuAcc · 3.00 MMAC"_s, u"75.0%"_s, u"Mine"_s, u"4.00 MMAC"_s}));
        QCOMPARE(hottestGraphLayer(*statistics, NetworkId(0)), 1);
    }

    void aFoldedBlockHasRoomForItsWork()
    {
        const StatisticsPtr statistics = computeStatistics(readInputs({dataPath("small-int8.tflite")}));
        const QStringList texts = svgTexts(graphChart(statistics, {.level = GraphLevel::Block})).values();
        QVERIFY(texts.filter(u"kMAC"_s).size() > 1);
        QCOMPARE(texts.filter(u"…"_s), QStringList());
    }

    void theNetworkLevelHasEveryNetwork()
    {
        ArmnnWriter writer;
        addChain(writer, unscopedNames(4));
        runOnce(writer, LayerId(0), 5000);
        writer.addNetwork(std::nullopt);
        const TracePtr trace = writer.snapshot();
        for (const ColorMode mode : {ColorMode::Time, ColorMode::Backend, ColorMode::Kind}) {
            const Chart chart = graphChart(computeStatistics(trace), {.colorMode = mode, .level = GraphLevel::Network});
            QVERIFY(svgTexts(chart).contains(
                QSet{trace->networks[0].label, u"4 layers on CpuAcc"_s, u"1 inference · typically 8.00 µs"_s,
                     formatPercent(1), trace->networks[1].label, u"Its layers are not known"_s, u"0 inferences"_s}));
        }
    }

    void theWorkloadLevelHasGuidsCountsAndKernels()
    {
        const TracePtr trace =
            readInputs({dataPath("neon-fallback.23.08-aarch64.bin"), dataPath("neon-fallback.23.08-aarch64.log")});
        const QSet<QString> texts = svgTexts(graphChart(computeStatistics(trace), {.level = GraphLevel::Workload}));
        int counted = 0;
        int kernels = 0;
        for (const Workload& workload : trace->workloads) {
            counted += workload.instances > 1 ? 1 : 0;
            const QString text = workload.instances > 1 ? countOf(workload.instances, "workload")
                                                        : u"%1 · GUID %2"_s.arg(workload.backend).arg(*workload.guid);
            QVERIFY2(texts.contains(text), qPrintable(text));
            for (const Kernel& kernel : trace->layers[*workload.layer].details.kernels) {
                QVERIFY2(texts.contains(kernel.name), qPrintable(kernel.name));
                ++kernels;
            }
        }
        QVERIFY(counted > 0 && kernels > 0);
    }

    void manyWorkloadsAndKernelsAreSummedUp()
    {
        ArmnnWriter writer;
        addChain(writer, {u"busy"_s});
        for (int count = 0; count < 500; ++count) {
            writer.addWorkload(LayerId(0), count, u"CpuAcc"_s);
            writer.trace().layers[0].details.kernels.push_back({.name = u"kernel"_s});
        }
        const Chart chart = graphChart(computeStatistics(writer.snapshot()), {.level = GraphLevel::Workload});
        QVERIFY(svgTexts(chart).contains(QSet{u"and more workloads"_s, u"491 other kernels"_s}));
        QVERIFY(chart.bodySize.height() < 1000);
    }

    void graphvizReadsTheDotFileAndKeepsNamesAsText()
    {
        const QStringList names{u"a/\"]; x -> y"_s, u"a/\\N &lt; <b>\\"_s, u"b"_s};
        const StatisticsPtr statistics = computeStatistics(chainTrace(names));
        const QTemporaryDir folder;
        for (const GraphLevel level : {GraphLevel::Network, GraphLevel::Layer, GraphLevel::Workload}) {
            writeChart(graphChart(statistics, {.level = level}), {}, folder.filePath(u"graph.dot"_s));
            QProcess dot;
            dot.start(u"dot"_s, {u"-Tsvg"_s, folder.filePath(u"graph.dot"_s)});
            QVERIFY(dot.waitForFinished(120'000));
            QCOMPARE(dot.exitCode(), 0);
            const QByteArray svg = dot.readAllStandardOutput();
            QCOMPARE(svg.count("class=\"edge\""), level == GraphLevel::Network ? 0 : 2);
            QCOMPARE(svg.contains("Workload"), level == GraphLevel::Workload);
            QCOMPARE(svg.contains(names[1].toHtmlEscaped().toUtf8()), level != GraphLevel::Network);
        }
    }

    void aHugeNetworkIsFoldedAroundItsHottestLayer()
    {
        const Chart chart = graphChart(computeStatistics(chainTrace(unscopedNames(10'000), LayerId(4321))), {});
        QVERIFY(chart.subtitle.startsWith(u"10,000 layers, folded into "));
        QVERIFY(svgTexts(chart).contains(u"Conv2D:0:4321"_s));
    }

    void theFoldedSampleFitsASlide()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace(SsdSample));
        const Chart chart = foldedGraphChart(statistics, {});
        QVERIFY(chart.subtitle.startsWith(u"473 layers, folded into"));
        QVERIFY(chart.bodySize.width() < 1600 && chart.bodySize.height() < 800);
        const QSet<QString> texts = svgTexts(chart);
        QVERIFY(texts.contains(formatPercent(std::ranges::max(statistics->layers, {}, &LayerStatistics::share).share)));
    }

    void theBlockLevelHasEveryBlockAndNoLayer()
    {
        const TracePtr trace = readInputs({dataPath("blazeface.23.08.bin"), dataPath("blazeface.23.08.json")});
        const QSet<QString> texts = svgTexts(graphChart(computeStatistics(trace), {.level = GraphLevel::Block}));
        QVERIFY(texts.contains(QSet{u"Stage 16×16"_s, u"Stem"_s, u"Block 1"_s, u"Block 16"_s, u"Heads"_s}));
        QVERIFY(!texts.contains(u"Conv2D 17"_s));
    }

    void optionsChooseNetworkColoursAndSize()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace("three-threads.23.08.bin"));
        ChartOptions options;
        options.network = NetworkId(2);
        options.colorMode = ColorMode::Backend;
        options.dark = true;
        options.size = QSize(800, 600);
        const Chart chart = graphChart(statistics, options);
        QVERIFY(svgTexts(chart).contains(u"step_7"_s));

        const QImage image = renderChart(chart, options);
        QCOMPARE(image.size(), QSize(800, 600));
        int filled = 0;
        for (int x = 0; x < image.width(); ++x) {
            for (int y = 100; y < 500; y += 10)
                filled += image.pixel(x, y) == Theme::dark().backend(armnn::backendNamed(u"CpuRef"_s)).rgb() ? 1 : 0;
        }
        QVERIFY(filled > 1000);
    }

    void theChosenLayerIsRinged()
    {
        const StatisticsPtr statistics = computeStatistics(chainTrace(unscopedNames(4)));
        const auto picture = [&](const ChartOptions& options) {
            return renderChart(graphChart(statistics, options), options);
        };
        QVERIFY(picture({.layer = LayerId(1)}) != picture({}));
    }

    void withoutLayersItSaysWhy()
    {
        QVERIFY_THROWS_EXCEPTION(Error, graphChart(computeStatistics(TraceWriter().snapshot()), {}));
    }
};

NNSCOPE_SUITE(TestGraphChart)
#include "tst_graphchart.moc"
