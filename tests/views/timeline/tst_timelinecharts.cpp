// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/base/error.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"
#include "tests/support/contrast.h"
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/export/charttable.h"
#include "views/timeline/rowarranger.h"
#include "views/timeline/timelinecharts.h"

#include <QSvgGenerator>

#include <set>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestTimelineCharts : public QObject {
    Q_OBJECT

    struct Drawing {
        QStringList texts;
        int images = 0;
        int elements = 0;
        std::vector<ChartTarget> targets;
    };

    static Drawing drawnAsSvg(const Chart& chart)
    {
        QBuffer buffer;
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        QCPPainter painter(&generator);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
        Drawing drawing;
        drawing.targets = chart.paintBody(painter, chart.bodySize, true);
        painter.end();

        for (QXmlStreamReader reader(buffer.data()); !reader.atEnd();) {
            if (reader.readNext() != QXmlStreamReader::StartElement)
                continue;
            ++drawing.elements;
            drawing.images += reader.name() == u"image" ? 1 : 0;
            if (reader.name() == u"text")
                drawing.texts << reader.readElementText();
        }
        return drawing;
    }

    static StatisticsPtr blazeFace()
    {
        return computeStatistics(
            readInputs({dataPath("blazeface-neon.23.08-aarch64.bin"), dataPath("blazeface-neon.23.08-aarch64.json")}));
    }

private slots:
    void barsAreNamedTargets()
    {
        const StatisticsPtr statistics = blazeFace();
        const Maybe<InferenceId> inference = statistics->networks[0].nearestInference;
        const Drawing drawing = drawnAsSvg(timelineChart(statistics, {.inference = inference}));
        const LayerGroups& groups = statistics->groupsOf(NetworkId(0));
        const LayerGroup& block = groups.groups[groups.blocks[2]];
        QVERIFY(drawing.texts.contains(block.name)
                && drawing.texts.contains(groups.stageOf(block.layers.back())->name));
        QVERIFY(drawing.texts.filter(u"…"_s).isEmpty());
        const auto target = std::ranges::find(drawing.targets, block.layers, &ChartTarget::layers);
        QVERIFY(target != drawing.targets.end() && target->description.startsWith(block.name));
        QVERIFY(std::ranges::count(drawing.targets, inference, &ChartTarget::inference) == 1);

        const Drawing whole = drawnAsSvg(timelineChart(computeStatistics(TinyRun(20'000).trace()), {}));
        QVERIFY(!whole.targets.empty() && whole.targets.size() <= 600);
    }

    void noRowIsEmptyAndNoneFolds()
    {
        const StatisticsPtr statistics = computeStatistics(TinyRun(5).trace());
        const TimeRange ofConv{TinyRun::Origin + 50'000, TinyRun::Origin + 250'000};
        const Drawing drawing =
            drawnAsSvg(timelineChart(statistics, {.arrangement = Arrangement::ByLayer, .range = ofConv}));
        QVERIFY(drawing.texts.contains(u"<b>conv</b> %1"_s));
        QVERIFY(!drawing.texts.contains(u"relu"_s) && !drawing.texts.contains(u"Inference rate"_s));

        const StatisticsPtr real = blazeFace();
        for (const Arrangement arrangement : {Arrangement::ByThread, Arrangement::ByLayer}) {
            const TimelineRows rows = arrangeRows(*real, {.arrangement = arrangement, .pictured = real->trace->extent});
            QVERIFY(rows.all().size() > 5);
            for (const Row& row : rows.all())
                QVERIFY(row.fold == Row::Fixed && row.lanes > 0);
        }
    }

    void topKeepsTheCostliestLayers()
    {
        const Chart chart =
            timelineChart(computeStatistics(TinyRun(5).trace()), {.arrangement = Arrangement::ByLayer, .top = 1});
        const QStringList texts = drawnAsSvg(chart).texts;
        QVERIFY(texts.contains(u"<b>conv</b> %1"_s) && !texts.contains(u"relu"_s));
        QVERIFY2(chart.subtitle.contains(u"the costliest 1 of 2 layers"), qPrintable(chart.subtitle));
    }

    void textStandsOutFromItsBar()
    {
        // So large that the strokes of letters have their full colour.
        constexpr int Scale = 3;
        const StatisticsPtr statistics = blazeFace();
        for (const bool dark : {false, true}) {
            for (const ColorMode mode : {ColorMode::Time, ColorMode::Backend, ColorMode::Kind}) {
                const Chart chart = timelineChart(
                    statistics,
                    {.dark = dark, .colorMode = mode, .inference = statistics->networks[0].nearestInference});
                QImage image(chart.bodySize * Scale, QImage::Format_RGB32);
                QCPPainter painter(&image);
                painter.scale(Scale, Scale);
                int labelled = 0;
                for (const ChartTarget& bar : chart.paintBody(painter, chart.bodySize, false)) {
                    const QRect inside =
                        QTransform::fromScale(Scale, Scale).mapRect(bar.area.adjusted(2, 2, -3, -2)).toRect();
                    if (bar.area.width() < 20)
                        continue;
                    std::set<QRgb> colors;
                    for (int y = inside.top(); y < inside.bottom(); ++y) {
                        for (int x = inside.left(); x < std::min(inside.right(), inside.left() + 100); ++x)
                            colors.insert(image.pixel(x, y));
                    }
                    double best = 1;
                    for (const QRgb color : colors)
                        best = std::max(best, contrastOf(color, image.pixelColor(inside.topLeft())));
                    labelled += colors.size() > 1 ? 1 : 0;
                    QVERIFY2(colors.size() == 1 || best >= 4.5,
                             qPrintable(bar.description + u' ' + QString::number(best)));
                }
                QVERIFY(labelled > 25);
            }
        }
    }

    void timelineIsShapesAndText()
    {
        const StatisticsPtr statistics = computeStatistics(TinyRun(20'000).trace());
        for (const Arrangement arrangement : {Arrangement::ByThread, Arrangement::ByLayer}) {
            const Drawing whole = drawnAsSvg(timelineChart(statistics, {.arrangement = arrangement}));
            QCOMPARE(whole.images, 0);
            QVERIFY2(whole.elements < 5000, qPrintable(QString::number(whole.elements)));
            const Drawing one =
                drawnAsSvg(timelineChart(statistics, {.arrangement = arrangement, .inference = InferenceId(41)}));
            for (const QString& text : {u"<b>conv</b> %1"_s, u"300 µs"_s, u"Inference 42"_s})
                QVERIFY2(one.texts.contains(text), qPrintable(text));
            QVERIFY(!one.texts.contains(u"Inference 43"_s));
        }
    }

    void aNetworkKeepsOnlyItsThreads()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace("three-threads.23.08.bin"));
        QCOMPARE(drawnAsSvg(timelineChart(statistics, {})).texts.count(u"Layers"_s), 3);
        QCOMPARE(drawnAsSvg(timelineChart(statistics, {.network = NetworkId(1)})).texts.count(u"Layers"_s), 1);
    }

    void inferencesHaveAxesAndTheTypicalOne()
    {
        TinyRun run(4);
        run.infer(600'000);
        const Chart chart = inferencesChart(computeStatistics(run.trace()), {});
        QVERIFY2(chart.subtitle.contains(u"typical inference, 420 µs"), qPrintable(chart.subtitle));
        const QStringList texts = drawnAsSvg(chart).texts;
        QCOMPARE(texts.count(u"420 µs"_s), 4);
        QVERIFY(texts.contains(u"720 µs"_s) && texts.contains(u"Duration"_s) && texts.contains(u"5"_s));
        QCOMPARE(chart.legend.back().label, u"Warm-up"_s);

        const TimeRange last{TinyRun::Origin + 3 * TinyRun::Period, run.next};
        QCOMPARE(drawnAsSvg(inferencesChart(computeStatistics(run.trace()), {.range = last})).texts.count(u"420 µs"_s),
                 1);
    }

    void countersAreNamed()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace("live-counters.23.08.bin"));
        const QStringList texts = drawnAsSvg(countersChart(statistics, {})).texts;
        QVERIFY(texts.contains(u"Inferences run"_s));
        QVERIFY(!texts.contains(u"Layers"_s));
    }

    void nothingToDrawIsAnError()
    {
        const StatisticsPtr empty = computeStatistics(TinyRun().trace());
        QVERIFY_THROWS_EXCEPTION(Error, timelineChart(empty, {}));
        QVERIFY_THROWS_EXCEPTION(Error, inferencesChart(empty, {}));
        QVERIFY_THROWS_EXCEPTION(Error, countersChart(empty, {}));
        QVERIFY_THROWS_EXCEPTION(Error,
                                 timelineChart(computeStatistics(TinyRun(1).trace()), {.range = TimeRange{0, 5}}));
    }

    void theViewOffersWhatIsOnScreen()
    {
        TimelineRig rig(TinyRun(5).trace(), TimelineRig::AsItOpens);
        const ChartOptions opening = rig.view.charts().front().currentOptions();
        QVERIFY(opening.inference == rig.document.statistics()->networks[0].nearestInference && !opening.range);
        const TimeRange range{TinyRun::Origin + 1000, TinyRun::Origin + 9000};
        rig.view.setVisibleRange(range);
        rig.view.setArrangement(Arrangement::ByLayer);
        const ChartOffer offer = rig.view.charts().front();
        QCOMPARE(offer.currentOptions().range, range);
        QCOMPARE(offer.currentOptions().arrangement, Arrangement::ByLayer);
        QCOMPARE(makerOf(offer)({rig.document.statistics()}, offer.currentOptions(), {}).title, u"Timeline"_s);
    }
};

NNSCOPE_SUITE(TestTimelineCharts)
#include "tst_timelinecharts.moc"
