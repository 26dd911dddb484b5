// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/runtime.h"
#include "model/readers/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "views/export/chartwriter.h"
#include "views/graph/graphchart.h"
#include "views/graph/graphcolumns.h"

#include <QImage>
#include <QSet>
#include <QXmlStreamReader>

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
        QXmlStreamReader reader(readFile(folder.filePath(u"graph.svg"_s)));
        QSet<QString> texts;
        while (!reader.atEnd()) {
            if (reader.readNext() != QXmlStreamReader::StartElement)
                continue;
            if (reader.name() == u"image")
                return {};
            if (reader.name() == u"text")
                texts.insert(reader.readElementText());
        }
        return reader.hasError() ? QSet<QString>() : texts;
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

    void aHugeNetworkIsFoldedAroundItsHottestLayer()
    {
        const Chart chart = graphChart(computeStatistics(chainTrace(unscopedNames(10'000), 4321)), {});
        QVERIFY(chart.subtitle.startsWith(u"10,000 layers, folded into 64 nodes"));
        QVERIFY(svgTexts(chart).contains(u"Conv2D:0:4321"_s));
    }

    void theFoldedSampleFitsAPage()
    {
        const Chart chart = foldedGraphChart(computeStatistics(loadTrace(SsdSample)), {});
        QVERIFY(chart.subtitle.startsWith(u"473 layers, folded into"));
        QVERIFY(chart.bodySize.width() < 2500 && chart.bodySize.height() < 2000);
        const QSet<QString> texts = svgTexts(chart);
        QVERIFY(texts.contains(u"7.1%"_s));
        QVERIFY(texts.contains(u"Continued in the next column"_s));
    }

    void columnsHoldEachNodeWholeAndOnce()
    {
        const GraphScenePtr scene = makeGraphScene({.trace = loadTrace(SsdSample)});
        const GraphColumns columns = columnsToFill(*scene, {1600, 600});
        QVERIFY(columns.pieces.size() >= 3);
        for (const QRectF& node : scene->layout.nodes) {
            const auto holds = [&](const QRectF& piece) { return piece.adjusted(-1, -1, 1, 1).contains(node); };
            QCOMPARE(std::ranges::count_if(columns.pieces, holds), 1);
        }
        QCOMPARE(columnsToFill(*scene, scene->layout.size).pieces.size(), 1);
        QCOMPARE(columnsToFill(*makeGraphScene({.trace = chainTrace({u"alone"_s})}), {50, 10}).pieces.size(), 1);
    }

    void optionsChooseNetworkColoursAndSize()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace("three-threads.23.08.bin"));
        ChartOptions options;
        options.network = 2;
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
        QVERIFY(picture({.layer = 1}) != picture({}));
    }

    void withoutLayersItSaysWhy()
    {
        QVERIFY_THROWS_EXCEPTION(Error, graphChart(computeStatistics(TraceWriter().snapshot()), {}));
    }
};

NNSCOPE_SUITE(TestGraphChart)
#include "tst_graphchart.moc"
