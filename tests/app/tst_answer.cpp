// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/analysis/findings/leads.h"
#include "model/formats/inputs.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "views/charts/chartcanvas.h"
#include "views/common/networkchoice.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphview.h"
#include "views/inspector/factsview.h"
#include "views/inspector/inspector.h"
#include "views/panels/findingspanel.h"
#include "views/panels/layerspanel.h"
#include "views/panels/splitbar.h"
#include "views/timeline/timelineplot.h"

#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QTreeView>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// What the window says by itself, and the ways from there to a layer.
class TestAnswer : public WindowTest {
    Q_OBJECT

    static QStringList blazeFace()
    {
        return {dataPath("blazeface-neon.23.08-aarch64.bin"), dataPath("blazeface-neon.23.08-aarch64.json")};
    }

    template <typename Widget>
    Widget& view() const
    {
        return *m_window->currentTrace()->findChild<Widget*>();
    }
    Selection& selection() const { return m_window->currentTrace()->document().selection(); }
    QString selectedLabel() const { return trace().layers[*selection().current().layer].label; }
    QString inspected() const
    {
        return widgetNamed<FactsView>(*m_window, "Figures of the selection").toPlainText().simplified();
    }
    QLabel& leads() const { return widgetNamed<QLabel>(*m_window, "Look here first"); }
    bool hasTab(const char* name) const
    {
        return !m_window->findChild<QDockWidget*>(QString::fromLatin1(name))->isHidden();
    }

    void settle() const
    {
        const auto isSettled = [this] {
            TraceTab* tab = m_window->currentTrace();
            return tab->hasTrace() && tab->document().isSettled() && !view<GraphView>().isLayingOut()
                && !view<Inspector>().isBusy() && !view<FindingsPanel>().isBusy() && !view<LayersPanel>().isBusy();
        };
        QVERIFY(QTest::qWaitFor(isSettled, Patience));
        QCoreApplication::processEvents();
    }

    void open(const QStringList& paths) const
    {
        m_window->resize(1366, 768);
        dropFiles(paths);
        settle();
    }

    void clickLead(int line) const
    {
        const int height = leads().fontMetrics().lineSpacing();
        QTest::mouseClick(&leads(), Qt::LeftButton, {}, {15, line * height + height / 2});
        settle();
    }

    /// Types into the search, and chooses the first entry of its list that has this in it.
    void searchFor(const QString& typed, const QString& entry) const
    {
        press("Ctrl+F");
        QTest::keyClicks(&widgetNamed<QLineEdit>(*m_window, "Search"), typed);
        auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        QVERIFY(list);
        for (int row = 0; !list->currentIndex().data().toString().contains(entry); ++row) {
            QVERIFY2(row < list->model()->rowCount(), qPrintable(entry));
            QTest::keyClick(list, Qt::Key_Down);
        }
        QTest::keyClick(list, Qt::Key_Return);
        settle();
    }

    static QString leadsText(const QStringList& paths)
    {
        const StatisticsPtr statistics = computeStatistics(readInputs(paths));
        QStringList lines;
        for (const Lead& lead : leadsOf(*statistics, NetworkId(0), findingsOf(*statistics)))
            lines << lead.subject + u": "_s + lead.text;
        return lines.join(u'\n');
    }

private slots:
    void theHeaderGivesTheAnswerAndSaysOnceWhatItCovers()
    {
        open(blazeFace());
        QCOMPARE(widgetNamed<QLabel>(*m_window, "Typical inference").text(), u"332 ms"_s);
        QVERIFY(showsText(u"blazeface-neon.23.08-aarch64.bin · Arm NN 23.08 on CpuAcc")
                && showsText(u"under emulation"));
        QCOMPARE(view<SplitBar>().accessibleDescription(),
                 u"Convolution2d 244 ms, DepthwiseConvolution2d 50.5 ms, Activation 11.5 ms, The rest 26.8 ms"_s);
        QVERIFY(widgetNamed<QToolButton>(*m_window, "What the figures cover").text().contains(u"1 warm-up left out"));
        QVERIFY(!showsText(u"warm-up") && !inspected().contains(u"warm-up") && !inspected().contains(u"qemu"));
        QVERIFY(view<GraphCanvas>().camera().visible().contains(view<GraphCanvas>().scene()->bounds()));

        auto& table = widgetNamed<QTreeView>(*m_window, "Layers");
        QStringList columns;
        for (int column = 0; column < table.model()->columnCount(); ++column) {
            if (!table.isColumnHidden(column)
                && table.columnViewportPosition(column) + table.columnWidth(column) <= table.viewport()->width())
                columns << table.model()->headerData(column, Qt::Horizontal).toString();
        }
        QCOMPARE(columns.join(u'|'), u"Layer|Share|Per inference|To win (est.)|MAC/s|Block"_s);
    }

    void theHeaderSaysWhichProcessorsRan()
    {
        open({dataPath("cases/accelerators/npu-then-xnnpack.log")});
        QVERIFY(showsText(u"LiteRT on XNNPACK (CPU) and Neutron (NPU)"));
        QCOMPARE(view<SplitBar>().accessibleDescription(), u"CPU 85.0 ms, NPU 2.00 ms"_s);
    }

    void kindsOfOneFamilyDifferInTheHeader()
    {
        open({dataPath("cases/models/addmuladd.23.08.log")});
        selection().setColorMode(ColorMode::Kind);
        auto& bar = view<SplitBar>();
        const QStringList parts = bar.accessibleDescription().split(u", "_s);
        QVERIFY2(parts[1].startsWith(u"Addition") && parts[2].startsWith(u"Multiplication"),
                 qPrintable(parts.join(u'|')));
        const QImage picture = bar.grab().toImage();
        const QColor addition = picture.pixelColor(bar.width() / 2 + 4, 28);
        QCOMPARE(addition, Theme::current().family(OperatorFamily::Elementwise));
        const QColor multiplication = picture.pixelColor(4, 44);
        QVERIFY(std::abs(multiplication.lightness() - addition.lightness()) > 15);
        QVERIFY(std::abs(multiplication.hue() - addition.hue()) < 5);
    }

    void theHeaderGivesNoWorkThatItDoesNotKnow()
    {
        open({dataPath("cases/models/npu-compiled.tflite")});
        QCOMPARE(widgetNamed<QLabel>(*m_window, "Typical inference").text(), u"Unknown work"_s);
    }

    void aRealRunIsNotCalledEmulated()
    {
        open({dataPath("residual.23.08.bin")});
        QVERIFY(showsText(u"Arm NN 23.08 on CpuRef") && !showsText(u"emulation") && !showsText(u"ld-linux"));
        QVERIFY(!inspected().contains(u"ld-linux"));
    }

    void leadsStepThroughTheirLayersAndBackRetraces()
    {
        open(blazeFace());
        clickLead(0);
        QCOMPARE(selectedLabel(), u"Conv2D 2 + ReLU"_s);
        clickLead(1);
        QCOMPARE(selectedLabel(), u"Conv2D 17"_s);
        QVERIFY2(
            inspected().startsWith(u"Conv2D 17 Stage 64×64 › Block 2 · Convolution2d · CpuAcc 29.0 ms per inference"),
            qPrintable(inspected()));
        QVERIFY2(inspected().contains(u"about 5.09 ms less (an estimate)")
                     && inspected().contains(u"This layer Conv2D"),
                 qPrintable(inspected()));
        clickLead(1);
        QCOMPARE(selectedLabel(), u"Conv2D 36"_s);

        press("Alt+Left");
        QCOMPARE(selectedLabel(), u"Conv2D 17"_s);
        QTest::mouseClick(&widgetNamed<QToolButton>(*m_window, "Back"), Qt::LeftButton);
        QCOMPARE(selectedLabel(), u"Conv2D 2 + ReLU"_s);
        press("Alt+Right");
        QCOMPARE(selectedLabel(), u"Conv2D 17"_s);
        clickLead(0);
        QVERIFY(!widgetNamed<QToolButton>(*m_window, "Forward").isEnabled());
    }

    void aFindingLeadsToItsRowAndEmptyTabsAreHidden()
    {
        open(blazeFace());
        QVERIFY(!hasTab("Findings") && !hasTab("Problems"));
        press("Ctrl+6");
        QVERIFY(hasTab("Findings"));
        press("Ctrl+W");

        open({dataPath("neon-fallback.23.08-aarch64.bin")});
        QVERIFY(hasTab("Findings") && !hasTab("Problems") && view<LayersPanel>().isEnabled());
        clickLead(0);
        QCOMPARE(selectedLabel(), u"block1/ceil"_s);
        QVERIFY(view<FindingsPanel>().isEnabled() && view<FindingsPanel>().selectionModel()->isRowSelected(0));
    }

    void leadsSayOnlyWhatTheFiguresShow()
    {
        QCOMPARE(
            leadsText(blazeFace()),
            u"Conv2D 2 + ReLU: The most time: 58.1 ms (17.7%). Large, not slow\nConv2D 17, 36, 45: Slower than like layers: about 12.1 ms to win (estimate)"_s);
        // Without shapes nothing is known of rates, and a queueing time or a model ranks no layer.
        QCOMPARE(leadsText(blazeFace().first(1)), u"Conv2D 2 + ReLU: The most time: 58.1 ms (17.7%)"_s);
        QCOMPARE(leadsText({dataPath("small-int8.tflite")}), QString());
        QVERIFY(leadsText({dataPath("three-threads.23.08.bin")}).section(u'\n', 0, 0).endsWith(u"networks added up"));
        const StatisticsPtr several = computeStatistics(readInputs({dataPath("three-threads.23.08.bin")}));
        QCOMPARE(leadsOf(*several, NetworkId(0), {Finding()}).front().text, u"cost unknown"_s);
        auto queued = std::make_shared<Trace>(*readInputs(blazeFace()));
        queued->layers[layerNamed(*queued, "Conv2D:0:17")].timing = Timing::Queueing;
        QVERIFY(leadsOf(*computeStatistics(queued), NetworkId(0), {}).empty());
        QVERIFY(splitOfInference(*computeStatistics(queued), NetworkId(0), GroupBy::Kind, 4).empty());
    }

    void theSplitAddsUpToTheTypicalInference()
    {
        for (const char* file : {SsdSample, "residual.23.08.bin", "neon-fallback.23.08-aarch64.bin"}) {
            const StatisticsPtr statistics = computeStatistics(loadTrace(file));
            for (const GroupBy by : {GroupBy::Stage, GroupBy::Kind, GroupBy::Backend}) {
                Nanos sum = 0;
                for (const TimePart& part : splitOfInference(*statistics, NetworkId(0), by, 4))
                    sum += part.time;
                QCOMPARE(sum, statistics->networks[0].time.typical);
            }
        }
    }

    void pointingLightsTheOtherViews()
    {
        open(blazeFace());
        auto& table = widgetNamed<QTreeView>(*m_window, "Layers");
        const QList<QWidget*> others{table.viewport(), &view<GraphCanvas>(), &view<TimelinePlot>()};
        QList<QImage> before;
        for (QWidget* other : others)
            before << other->grab().toImage();
        QTest::mouseMove(m_window->windowHandle(), view<SplitBar>().mapTo(m_window.get(), QPoint(20, 5)));
        QVERIFY(selection().isHovered(layerNamed(trace(), "Conv2D:0:17")));
        for (QWidget* other : others)
            QVERIFY(other->grab().toImage() != before.takeFirst());
    }

    void aDraggedRangeShowsItsSumsUntilEscape()
    {
        open(blazeFace());
        auto& plot = view<TimelinePlot>();
        QTest::mousePress(&plot, Qt::LeftButton, {}, {plot.width() * 3 / 10, 60});
        QTest::mouseMove(&plot, {plot.width() / 2, 60});
        settle();
        for (const QStringView part : {u"Range of", u"By layer Conv2D", u"By block Block 2", u"By kind Convolution2d"})
            QVERIFY2(inspected().contains(part), qPrintable(inspected()));
        const RangeSums& sums = *m_window->currentTrace()->document().rangeSums();
        QVERIFY(sums.total <= sums.range.length() && sums.total > sums.range.length() * 9 / 10);
        QVERIFY(view<GraphCanvas>().looks().nodes.back().isDimmed);

        QTest::mouseRelease(&plot, Qt::LeftButton, {}, {plot.width() / 2, 60});
        QTest::keyClick(&plot, Qt::Key_Escape);
        settle();
        QVERIFY(inspected().startsWith(u"Overview") && !view<GraphCanvas>().looks().nodes.back().isDimmed);
    }

    void aSlowInferenceGetsItsRibbon()
    {
        open(blazeFace());
        const auto& ribbon = widgetNamed<ChartCanvas>(*m_window, "Against the typical inference");
        for (const auto& [key, isShown] : {std::pair(Qt::Key_X, true), {Qt::Key_C, false}}) {
            QTest::keyClick(&view<TimelinePlot>(), key);
            settle();
            QCOMPARE(ribbon.isVisible(), isShown);
        }
    }

    void searchFindsLayersKernelsKindsShapesAndCommands()
    {
        open(blazeFace());
        searchFor(u"conv2d 36"_s, u"layer"_s);
        QCOMPARE(selectedLabel(), u"Conv2D 36"_s);
        searchFor(u"block 7"_s, u"block"_s);
        QVERIFY2(inspected().startsWith(u"Block 7 9 layers 10.1 ms"), qPrintable(inspected()));
        searchFor(u"pooling"_s, u"kind"_s);
        QCOMPARE(selection().layers().size(), 3);
        searchFor(u"4x24"_s, u"kernel"_s);
        QVERIFY(selection().isSelected(layerNamed(trace(), "Conv2D:0:9")));
        searchFor(u"64x64x28"_s, u"shape"_s);
        QVERIFY(selection().isSelected(layerNamed(trace(), "Conv2D:0:17"))
                && !selection().isSelected(layerNamed(trace(), "Conv2D:0:9")));

        press("Ctrl+F");
        QTest::keyClicks(&widgetNamed<QLineEdit>(*m_window, "Search"), u"maxpool"_s);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QVERIFY2(selectedLabel().startsWith(u"MaxPool2D") && !QApplication::activePopupWidget(),
                 qPrintable(selectedLabel()));

        QVERIFY(!Theme::current().isDark);
        searchFor(u"dark theme"_s, u"Ctrl+T"_s);
        const bool isDark = Theme::current().isDark;
        Theme::apply(Theme::light());
        QVERIFY(isDark);
    }

    void oneNetworkPickerLeadsEveryView()
    {
        open({dataPath("three-threads.23.08.bin")});
        QCOMPARE(m_window->findChildren<NetworkChoice*>().size(), 1);
        const QString before = widgetNamed<QLabel>(*m_window, "Typical inference").text();
        QTest::keyClick(&view<NetworkChoice>(), Qt::Key_Down);
        settle();
        QVERIFY(widgetNamed<QLabel>(*m_window, "Typical inference").text() != before);
        QCOMPARE(view<GraphCanvas>().scene()->groups->network, NetworkId(1));
        QCOMPARE(widgetNamed<QTreeView>(*m_window, "Layers").model()->rowCount(), trace().networks[1].layers.size());
    }

    void kindsGiveTheColoursUntilTheUserChooses()
    {
        open(blazeFace());
        QCOMPARE(selection().colorMode(), ColorMode::Kind);
        press("Ctrl+W");
        open({dataPath(SsdSample)});
        QCOMPARE(selection().colorMode(), ColorMode::Time);
        selection().setColorMode(ColorMode::Backend);
        press("Ctrl+W");
        open(blazeFace());
        QCOMPARE(selection().colorMode(), ColorMode::Backend);
    }
};

NNSCOPE_SUITE(TestAnswer)
#include "tst_answer.moc"
