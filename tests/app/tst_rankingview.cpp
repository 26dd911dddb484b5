// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "views/charts/chartcanvas.h"
#include "views/compare/compareview.h"
#include "views/trend/rankingview.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestRankingView : public WindowTest {
    Q_OBJECT

    RankingView& openRanking()
    {
        m_window->openFiles(m_sides);
        auto* view = m_window->findChild<RankingView*>();
        if (!view || !QTest::qWaitFor([view] { return view->ranking() != nullptr; }, Patience))
            qFatal("No ranking is shown");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        view->grab();
        return *view;
    }

    static void clickRow(QTreeView& table, int row)
    {
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(row, 0)).center());
    }

    QTemporaryDir m_runs;
    QStringList m_sides;

private slots:
    void initTestCase()
    {
        m_sides = {folderOfRuns(m_runs.filePath(u"large"_s), {dataPath("blazeface.23.08.bin")}),
                   folderOfRuns(m_runs.filePath(u"fast"_s), {dataPath("residual.23.08.bin")}),
                   folderOfRuns(m_runs.filePath(u"<b>slower"_s), {dataPath("residual-slower.23.08.bin")})};
    }

    void everyOutputHasTheSameAnswer()
    {
        const RankingView& view = openRanking();
        const QString headline = view.ranking()->headline();
        QVERIFY(headline.startsWith(u"fast is the fastest") && showsText(headline));
        QVERIFY(widgetNamed<QLabel>(view, "Why").text().contains(u"&lt;b&gt;slower"));
        QCOMPARE(view.findChild<ChartCanvas*>()->targets().size(), 3U);

        const auto outputOf = [&](const QString& options) { return runNnscope(options.split(u' ') + m_sides).output; };
        QVERIFY(outputOf(u"compare"_s).startsWith(headline.toUtf8()));
        QVERIFY(outputOf(u"compare --chart ranking --format svg -o -"_s).contains("fast is the fastest"));
        const QByteArray page = outputOf(u"report -o -"_s);
        QVERIFY(page.contains("fast is the fastest") && page.contains("&lt;b&gt;slower")
                && !page.contains("<b>slower"));
        const QJsonValue last = QJsonDocument::fromJson(outputOf(u"compare --json"_s))[u"sides"][2];
        QCOMPARE(last[u"path"].toString(), m_sides.first());
        QCOMPARE(last[u"typical_ns"].toInteger(), view.ranking()->sides[2].typical);
        QCOMPARE(last[u"verdict"].toString(), u"slower"_s);
        QCOMPARE(runNnscope(u"compare --fail-over 5"_s.split(u' ') + m_sides).status, 2);
    }

    void twoRowsOpenTheirComparison()
    {
        auto& table = widgetNamed<QTreeView>(openRanking(), "Ranked sides");
        clickRow(table, 1);
        QVERIFY(showsText(u"slower is chosen"));
        clickRow(table, 0);
        QTRY_VERIFY_WITH_TIMEOUT(m_window->findChild<CompareView*>(), Patience);
        QVERIFY(m_window->windowTitle().startsWith(u"fast → <b>slower"));
    }

    void enterOpensARowsRun()
    {
        auto& table = widgetNamed<QTreeView>(openRanking(), "Ranked sides");
        table.setCurrentIndex(table.model()->index(1, 0));
        QTest::keyClick(&table, Qt::Key_Return);
        QVERIFY(m_window->currentTrace());
        QCOMPARE(m_window->currentTrace()->loader().paths(), QStringList(m_sides.last() + u"/1.bin"_s));
    }
};

NNSCOPE_SUITE(TestRankingView)
#include "tst_rankingview.moc"
