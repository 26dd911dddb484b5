// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/runtime.h"
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "tests/views/graph/graphrig.h"
#include "views/export/charttable.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphoverview.h"
#include "views/graph/graphview.h"

#include <QFileInfo>
#include <QPushButton>
#include <QToolButton>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestGraphView : public QObject {
    Q_OBJECT

private slots:
    void opensWholeWithTheCostliestBlockInSight()
    {
        GraphRig rig(loadTrace(SsdSample));
        rig.view.resize(400, 600);
        rig.settle();
        QVERIFY(rig.showsWhole() && !rig.view.findChild<GraphOverview*>()->isVisible());
        const LayerId hottest = hottestGraphLayer(*rig.document.statistics(), NetworkId(0));
        const auto boxOfHottest = [&] { return rig.canvas.scene()->contents[*rig.graph().nodeOf(hottest)].name; };
        QCOMPARE(boxOfHottest(), u"expanded_conv_1"_s);

        rig.view.resize(1900, 1000);
        rig.settle();
        QVERIFY(rig.showsWhole() && rig.showsLegibly(hottest));
        QVERIFY(rig.canvas.scene()->layout.size.width() > 1000);
    }

    void foldsAgainAroundWhatIsSelectedUntilTheUserFolds()
    {
        GraphRig rig(loadTrace("blazeface.23.08.bin"));
        rig.view.resize(400, 700);
        const LayerId early = rig.layer("Conv2D:0:17");
        const LayerId late = rig.layer("Conv2D:0:100");
        for (const LayerId layer : {early, late}) {
            rig.select(layer);
            rig.settle();
            QVERIFY(rig.showsLegibly(layer) && rig.showsWhole());
        }
        QVERIFY(!rig.showsLegibly(early));

        QTest::mouseDClick(&rig.canvas, Qt::LeftButton, {}, rig.boxOf(rig.layer("Conv2D:0:91")).center());
        rig.settle();
        rig.select(early);
        rig.settle();
        QCOMPARE(rig.graph().nodes[*rig.graph().nodeOf(late)].layer, late);
        rig.press(u"Fit"_s);
        QVERIFY(rig.showsLegibly(early) && rig.showsWhole());
    }

    void aMeasuredRangeDimsWhatDidNotRunInIt()
    {
        GraphRig rig(chainTrace(unscopedNames(4)));
        const auto fillOf = [&](int layer) {
            return rig.canvas.grab().toImage().pixel(rig.boxOf(LayerId(layer)).topLeft() + QPoint(4, 4));
        };
        const QRgb usual = fillOf(3);
        const Nanos begin = rig.document.trace().extent.begin;
        rig.selection.measure(TimeRange{begin + 4000, begin + 6500});
        rig.settle();
        QCOMPARE(rig.document.rangeSums()->layers, (IdList<Nanos, LayerId>{1000, 1000, 500, 0}));
        QVERIFY(fillOf(2) == usual && fillOf(3) != usual);

        rig.type(Qt::Key_Escape);
        QVERIFY(!rig.document.rangeSums());
        QCOMPARE(fillOf(3), usual);
    }

    void goesToTheHottestLayerOnceThereAreFigures()
    {
        ArmnnWriter writer;
        addChain(writer, unscopedNames(300));
        GraphRig rig(writer.snapshot());
        rig.view.resize(400, 1000);
        runOnce(writer, LayerId(222), 9000);
        rig.document.update(writer.snapshot());
        rig.settle();
        QVERIFY(rig.showsLegibly(LayerId(222)));
    }

    void newFiguresKeepLayoutAndPosition()
    {
        ArmnnWriter writer;
        addChain(writer, unscopedNames(20));
        runOnce(writer, LayerId(3), 21'000);
        GraphRig rig(writer.snapshot());
        const GraphScenePtr scene = rig.canvas.scene();
        const QRect box = rig.boxOf(LayerId(3));
        QCOMPARE(rig.lookOf(LayerId(3)).share, 21 / 40.0);

        runOnce(writer, LayerId(15), 41'000);
        rig.document.update(writer.snapshot());
        rig.settle();
        QCOMPARE(rig.canvas.scene(), scene);
        QCOMPARE(rig.boxOf(LayerId(3)), box);
        QCOMPARE(rig.lookOf(LayerId(3)).share, 1 / 60.0);
    }

    void anotherTraceReplacesTheGraph()
    {
        GraphRig rig(chainTrace(unscopedNames(300), LayerId(299)));
        showTrace(rig.document, chainTrace(unscopedNames(2)));
        rig.settle();
        QCOMPARE(rig.graph().nodes.size(), 2);
    }

    void clicksAndArrowsSelect()
    {
        GraphRig rig(chainTrace(unscopedNames(30), LayerId(10)));
        rig.type(Qt::Key_3);
        QTest::mouseClick(&rig.canvas, Qt::LeftButton, {}, rig.boxOf(LayerId(11)).center());
        QCOMPARE(rig.selection.current().layer, LayerId(11));
        QVERIFY(rig.isRinged(LayerId(11), Theme::current().accent));
        for (int count = 0; count < 9; ++count)
            rig.type(Qt::Key_Down);
        rig.type(Qt::Key_Up);
        QCOMPARE(rig.selection.current().layer, LayerId(19));
        QVERIFY(rig.showsLegibly(LayerId(19)));
        rig.type(Qt::Key_H);
        QCOMPARE(rig.selection.current().layer, LayerId(10));
        rig.type(Qt::Key_Escape);
        QCOMPARE(rig.selection.current().layer, std::nullopt);
    }

    void revealsALayerInsideAFold()
    {
        GraphRig rig(chainTrace(unscopedNames(10'000)));
        rig.type(Qt::Key_Home);
        rig.select(LayerId(8765));
        rig.settle();
        QVERIFY(rig.showsLegibly(LayerId(8765)));
        QVERIFY(rig.graph().nodes.size() < 150);
    }

    void revealsALayerOfAnotherNetwork()
    {
        GraphRig rig(loadTrace("three-threads.23.08.bin"));
        rig.selection.select(Selected::ofNetwork(NetworkId(1)));
        rig.settle();
        QCOMPARE(rig.canvas.scene()->groups->network, NetworkId(1));
        rig.select(rig.layer("step_7"));
        rig.settle();
        QVERIFY(rig.showsLegibly(rig.layer("step_7")));
    }

    void paintsEveryPixelWithTilesAndWithout()
    {
        GraphRig rig(chainTrace(unscopedNames(60), LayerId(30)));
        rig.type(Qt::Key_3);
        const auto leavesAGap = [&] {
            const QRgb unpainted = qRgb(255, 0, 255);
            QImage image(rig.canvas.size(), QImage::Format_RGB32);
            image.fill(unpainted);
            rig.canvas.render(&image, {}, {}, {});
            const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / 4);
            return std::ranges::count(pixels, unpainted) > 0;
        };
        for (int step = 0; step < 12; ++step) {
            QVERIFY(!leavesAGap());
            rig.type(step % 2 ? Qt::Key_Down : Qt::Key_Left, Qt::ShiftModifier);
            QVERIFY(!leavesAGap());
            rig.type(Qt::Key_S);
        }
        QVERIFY(!rig.canvas.camera().showsText());
    }

    void pansAndZooms()
    {
        GraphRig rig(chainTrace(unscopedNames(60), LayerId(30)));
        rig.type(Qt::Key_3);
        const QPoint start = rig.boxOf(LayerId(30)).center();
        QTest::mousePress(&rig.canvas, Qt::LeftButton, {}, start);
        QTest::mouseMove(&rig.canvas, start + QPoint(0, 50));
        QTest::mouseRelease(&rig.canvas, Qt::LeftButton, {}, start + QPoint(0, 50));
        QCOMPARE(rig.boxOf(LayerId(30)).center(), start + QPoint(0, 50));
        QCOMPARE(rig.selection.current().layer, std::nullopt);

        rig.scroll(start, {0, -20}, -40, Qt::ScrollUpdate);
        rig.type(Qt::Key_Down, Qt::ShiftModifier);
        const QPoint pointer = rig.boxOf(LayerId(30)).center();
        QCOMPARE(pointer, start + QPoint(0, 50 - 20 - 60));

        rig.scroll(pointer, {}, 240, Qt::NoScrollPhase);
        QCOMPARE(rig.canvas.camera().zoom(), 1.25 * 1.25);
        QVERIFY((rig.boxOf(LayerId(30)).center() - pointer).manhattanLength() <= 4);
        rig.type(Qt::Key_S);
        QCOMPARE(rig.canvas.camera().zoom(), 1.25);

        auto* overview = rig.view.findChild<GraphOverview*>();
        const auto showsLastLayer = [&] {
            const QImage map = overview->grab().toImage();
            bool shows = false;
            for (int y = map.height() - 16; y < map.height(); ++y)
                shows |= map.pixel(map.width() / 2, y) == rig.lookOf(LayerId(59)).fill.rgb();
            return shows;
        };
        QTRY_VERIFY(showsLastLayer());
        QTest::mouseClick(overview, Qt::LeftButton, {}, {overview->width() / 2, overview->height() - 2});
        QVERIFY(rig.showsLegibly(LayerId(59)));

        rig.press(u"Fit"_s);
        QVERIFY(rig.canvas.rect().contains(rig.boxOf(LayerId(0)) | rig.boxOf(LayerId(59))));
        QVERIFY(!overview->isVisible());
        QCOMPARE(rig.canvas.grab().toImage().pixel(rig.boxOf(LayerId(30)).center()),
                 rig.lookOf(LayerId(30)).fill.rgb());
    }

    void tabReachesEveryTool()
    {
        GraphRig rig(chainTrace({u"a/1"_s, u"a/2"_s, u"b"_s}));
        rig.view.setFocus();
        QStringList stops;
        for (int count = 0; count < 6; ++count) {
            QTest::keyClick(rig.view.focusWidget(), Qt::Key_Tab);
            const auto* button = qobject_cast<QToolButton*>(rig.view.focusWidget());
            stops << (button ? button->text() : rig.view.focusWidget()->accessibleName());
        }
        QCOMPARE(stops.join(u'|'), u"Networks|Blocks|Layers|Workloads|Fit|Network graph"_s);
    }

    void foldsByMouseAndKeys()
    {
        GraphRig rig(chainTrace({u"a/1"_s, u"a/2"_s, u"b/1"_s, u"b/2"_s}));
        rig.foldAll();
        QCOMPARE(rig.graph().nodes.size(), 2);
        QCOMPARE(rig.lookOf(LayerId(0)).share, 0.75);
        QCOMPARE(rig.lookOf(LayerId(0)).time, 6000.0);

        rig.click(rig.boxOf(LayerId(2)).center());
        QTest::mouseDClick(&rig.canvas, Qt::LeftButton, {}, rig.boxOf(LayerId(2)).center());
        rig.settle();
        QCOMPARE(rig.graph().nodes.size(), 3);
        const QPointF title = rig.canvas.camera().transform().map(rig.canvas.scene()->frameTitle(0).center());
        QTest::mouseClick(&rig.canvas, Qt::LeftButton, {}, title.toPoint());
        rig.settle();
        QCOMPARE(rig.graph().nodes.size(), 2);

        rig.click(rig.boxOf(LayerId(2)).center());
        QCOMPARE(rig.selection.layers(), (std::vector{LayerId(2), LayerId(3)}));
        rig.type(Qt::Key_Up);
        rig.type(Qt::Key_Return);
        QVERIFY(rig.showsLegibly(LayerId(1)));
        rig.type(Qt::Key_Backspace);
        QCOMPARE(rig.graph().nodes.size(), 2);
        rig.press(u"Layers"_s);
        QCOMPARE(rig.graph().nodes.size(), 4);
    }

    void showsMarksAndSharesHover()
    {
        GraphRig rig(chainTrace({u"a/1"_s, u"a/2"_s, u"b/1"_s, u"b/2"_s, u"c"_s}));
        rig.foldAll();
        rig.selection.mark({LayerId(1)});
        QVERIFY(rig.isRinged(LayerId(1), Theme::current().mark));
        QVERIFY(!rig.isRinged(LayerId(2), Theme::current().mark));
        QTest::mouseMove(rig.view.windowHandle(), rig.canvas.mapTo(&rig.view, rig.boxOf(LayerId(3)).center()));
        QCOMPARE(rig.selection.hovered(), (std::vector{LayerId(2), LayerId(3)}));
        const QImage before = rig.canvas.grab(rig.boxOf(LayerId(4)).adjusted(-3, -3, 3, 3)).toImage();
        rig.selection.hover({LayerId(4)});
        QVERIFY(rig.canvas.grab(rig.boxOf(LayerId(4)).adjusted(-3, -3, 3, 3)).toImage() != before);
    }

    void coloursByBackendAlsoInsideFolds()
    {
        GraphRig rig(loadTrace("neon-fallback.23.08-aarch64.bin"));
        rig.selection.setColorMode(ColorMode::Backend);
        const LayerId ceil = rig.layer("block1/ceil");
        QCOMPARE(rig.lookOf(ceil).fill, Theme::current().backend(armnn::backendNamed(u"CpuRef"_s)));
        QVERIFY(rig.text(u"graphLegend"_s).contains(u"CpuRef"));
        rig.foldAll();
        const NodeLook& look = rig.lookOf(ceil);
        QCOMPARE(look.stripes.size(), 2);
        double onReference = 0;
        for (const LayerId layer : rig.graph().nodes[*rig.graph().nodeOf(ceil)].members) {
            if (rig.document.trace().backendOf(layer).isReference)
                onReference += rig.document.statistics()->layers[layer].share;
        }
        QCOMPARE(look.stripes.back().fraction, onReference / look.share);
    }

    void followsTheTheme()
    {
        GraphRig rig(chainTrace(unscopedNames(3)));
        Theme::apply(Theme::dark());
        rig.settle();
        const QColor fill = rig.lookOf(LayerId(0)).fill;
        Theme::apply(Theme::light());
        QCOMPARE(fill, Theme::dark().heat(1));
    }

    void anOverlayReplacesColoursHereAndInTheChart()
    {
        GraphRig rig(chainTrace({u"a/1"_s, u"a/2"_s, u"b/1"_s, u"b/2"_s, u"c"_s}));
        const Theme& theme = Theme::current();
        const auto ofGroup = [&](std::span<const LayerId> layers) {
            return layers.back() == LayerId(1) ? GraphOverlay::Mark{theme.slower, u"+40%"_s}
                                               : GraphOverlay::Mark{theme.neutral};
        };
        rig.view.setOverlay(GraphOverlay{[&](LayerId) { return GraphOverlay::Mark{theme.neutral}; },
                                         ofGroup,
                                         {{theme.slower, u"<b>slower"_s}},
                                         u"Change"_s});
        rig.settle();
        rig.foldAll();
        QCOMPARE(rig.lookOf(LayerId(0)).fill, theme.slower);
        QCOMPARE(rig.lookOf(LayerId(0)).caption, u"+40%"_s);
        QCOMPARE(rig.lookOf(LayerId(3)).fill, theme.neutral);
        QVERIFY(rig.text(u"graphLegend"_s).contains(u"&lt;b&gt;slower"));

        const ChartOffer offer = rig.view.charts().front();
        const Chart chart = makerOf(offer)({rig.document.statistics()}, offer.currentOptions(), {});
        QVERIFY(chart.title.startsWith(u"Change"));
        QVERIFY(chart.subtitle.contains(u"folded into 3 boxes"));
    }

    void aSelectedGroupIsOfferedByItself()
    {
        GraphRig rig(chainTrace({u"a/1"_s, u"a/2"_s, u"b/1"_s, u"b/2"_s, u"c"_s}));
        QCOMPARE(rig.view.charts().size(), 1);
        rig.foldAll();
        rig.click(rig.boxOf(LayerId(2)).center());
        const ChartOffer offer = rig.view.charts().back();
        QCOMPARE(offer.ownLabel, u"Graph of b"_s);
        QVERIFY(
            makerOf(offer)({rig.document.statistics()}, offer.currentOptions(), {}).subtitle.startsWith(u"2 layers."));
    }

    void foldingWaitsForANewLevel()
    {
        GraphRig rig(chainTrace({u"a/1"_s, u"a/2"_s, u"b/1"_s, u"b/2"_s, u"c"_s}));
        rig.foldAll();
        rig.click(rig.boxOf(LayerId(2)).center());
        auto* canvas = rig.view.findChild<GraphCanvas*>();
        QTest::keyClick(canvas, Qt::Key_3);
        QTest::keyClick(canvas, Qt::Key_Return);
        rig.settle();
        QCOMPARE(rig.graph().nodes.size(), 5);
    }

    void aLevelChosenDuringTheFirstLayoutIsShown()
    {
        GraphRig rig(chainTrace(unscopedNames(300)));
        rig.type(Qt::Key_1);
        QTest::keyClick(&rig.canvas, Qt::Key_2);
        QVERIFY(rig.view.isLayingOut() && !rig.canvas.scene());
        rig.press(u"Layers"_s);
        QCOMPARE(rig.canvas.scene()->level, GraphLevel::Layer);
    }

    void anOfferOutlastsItsTrace()
    {
        GraphRig rig(chainTrace(unscopedNames(300)));
        const ChartOffer offer = rig.view.charts().front();
        const Chart chart = makerOf(offer)({computeStatistics(chainTrace(unscopedNames(2)))}, {}, {});
        QVERIFY2(chart.subtitle.startsWith(u"2 layers."), qPrintable(chart.subtitle));
    }

    void saysThatAReportGivesOnlyTheOrder()
    {
        const GraphRig rig(loadTrace("residual.23.08.json"));
        QCOMPARE(rig.graph().edges.size(), rig.graph().nodes.size() - 1);
        QVERIFY(rig.text(u"graphNote"_s).contains(u"execution order"));
    }

    void saysHowToInstallDotAndTriesAgain()
    {
        std::optional<StandInDot> missing(std::in_place, QByteArray());
        const GraphRig rig(forkedTrace());
        QVERIFY(rig.text(u"graphMessage"_s).contains(u"apt install graphviz"));
        missing.reset();
        QTest::mouseClick(rig.view.findChild<QPushButton*>(), Qt::LeftButton);
        rig.settle();
        QCOMPARE(rig.graph().nodes.size(), 4);
    }

    void cancellingOrClosingEndsDot_data()
    {
        QTest::addColumn<bool>("closes");
        QTest::newRow("cancel") << false;
        QTest::newRow("close") << true;
    }

    void cancellingOrClosingEndsDot()
    {
        QFETCH(bool, closes);
        const StandInDot dot(R"(echo $$ > "$0.note"; exec sleep 900)");
        auto rig = std::make_unique<GraphRig>();
        showTrace(rig->document, forkedTrace());
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(dot.notePath()).size() > 0, GraphPatience);
        const QString process = u"/proc/"_s + QString::fromLatin1(readFile(dot.notePath()).trimmed());
        QVERIFY(QFileInfo::exists(process));
        if (closes) {
            rig.reset();
            QVERIFY(!QFileInfo::exists(process));
        } else {
            auto* cancel = rig->view.findChild<QPushButton*>();
            QTRY_VERIFY_WITH_TIMEOUT(cancel->isVisible(), GraphPatience);
            QTest::mouseClick(cancel, Qt::LeftButton);
            QVERIFY(rig->text(u"graphMessage"_s).contains(u"cancelled"));
        }
        QTRY_VERIFY_WITH_TIMEOUT(!QFileInfo::exists(process), GraphPatience);
    }
};

NNSCOPE_SUITE(TestGraphView)
#include "tst_graphview.moc"
