// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"
#include "views/charts/chartcanvas.h"
#include "views/compare/compareview.h"
#include "views/export/exportdialog.h"
#include "views/trend/trendview.h"

#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestTrendView : public WindowTest {
    Q_OBJECT

    TrendView* openTrend()
    {
        m_window->openFiles(
            {folderOfRuns(m_runs.filePath(u"nightly"_s), noisyRuns("same", 1, 7) + noisyRuns("slow", 1, 5))});
        auto* view = m_window->findChild<TrendView*>();
        if (!view || !QTest::qWaitFor([view] { return view->trend() != nullptr; }, Patience))
            qFatal("No trend is shown");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        view->grab();
        return view;
    }

    bool showsComparison(QStringView title) const
    {
        const auto isReady = [&] {
            const auto* view = m_window->findChild<CompareView*>();
            return view && view->pair() && !view->isBusy();
        };
        return QTest::qWaitFor(isReady, Patience) && m_window->windowTitle().startsWith(title);
    }

    QTemporaryDir m_runs;

private slots:
    void clickingTwoRunsComparesThem()
    {
        auto* canvas = openTrend()->findChild<ChartCanvas*>();
        QVERIFY(showsText(u"1 lasting change in 12 runs"));
        QCOMPARE(canvas->targets().size(), 12U);
        QVERIFY(canvas->targets()[7].description.contains(u"block2/conv_a: 5"));
        QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->targets()[9].area.center().toPoint());
        QVERIFY(showsText(u"Run 10 is chosen"));
        QTest::mouseClick(canvas, Qt::LeftButton, {}, canvas->targets()[1].area.center().toPoint());
        QVERIFY(showsComparison(u"2.bin → 10.bin"));
    }

    void keysChooseTwoRuns()
    {
        auto* canvas = openTrend()->findChild<ChartCanvas*>();
        for (const Qt::Key key :
             {Qt::Key_Right, Qt::Key_Space, Qt::Key_Escape, Qt::Key_End, Qt::Key_Space, Qt::Key_Left, Qt::Key_Return})
            QTest::keyClick(canvas, key);
        QVERIFY(showsComparison(u"11.bin → 12.bin"));
    }

    void aChangeOpensTheRunsAroundIt()
    {
        auto* table = openTrend()->findChild<QTreeView*>();
        QCOMPARE(table->model()->rowCount(), 1);
        QCOMPARE(table->model()->index(0, 0).data().toString(), NoisySlowLayer);
        table->setCurrentIndex(table->model()->index(0, 0));
        QTest::keyClick(table, Qt::Key_Return);
        QVERIFY(showsComparison(u"7.bin → 8.bin"));
    }

    void theChartIsExported()
    {
        TrendView* view = openTrend();
        QVERIFY(!actionNamed(u"Page to Share…")->isEnabled());
        actionNamed(u"Chart…")->trigger();
        const QString path = m_runs.filePath(u"trend.svg"_s);
        view->findChild<ExportDialog*>()->saveAs(path);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path), Patience);
        QVERIFY(readFile(path).contains("block2/conv_a"));
    }

    void readingCanBeCancelledAndBegunAgain()
    {
        TrendView* view = openTrend();
        view->reload();
        clickButton(u"Cancel");
        QTRY_VERIFY_WITH_TIMEOUT(!view->isBusy(), Patience);
        QVERIFY(!view->trend() && showsText(u"cancelled"));
        actionNamed(u"Reload")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(view->trend(), Patience);
    }

    void twoFoldersAreComparedWithAVerdict()
    {
        const QString after = folderOfRuns(m_runs.filePath(u"after"_s), noisyRuns("slow", 1, 5));
        writeFile(after + u"/README"_s, "Hello");
        m_window->openFiles({noisyFolder("same"), after});
        QVERIFY(showsComparison(u"same → after"));
        QVERIFY(showsText(u"Verdict: slower. The change lies between"));
        QVERIFY(showsText(u"README"));
        auto* view = m_window->findChild<CompareView*>();
        QCOMPARE(view->pair()->comparison.after.count, 5 * 19);
        view->document().setCoverage({.warmUp = 4});
        QTRY_VERIFY_WITH_TIMEOUT(view->pair() && view->pair()->comparison.after.count == 5 * 16, Patience);
    }
};

NNSCOPE_SUITE(TestTrendView)
#include "tst_trendview.moc"
