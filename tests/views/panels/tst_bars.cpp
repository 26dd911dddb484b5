// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/companion/problems.h"
#include "tests/support/fixtures.h"
#include "tests/support/menus.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "tests/views/panels/smallrun.h"
#include "views/panels/coveragebar.h"
#include "views/panels/problemspanel.h"
#include "views/panels/searchbar.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QSpinBox>
#include <QToolButton>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestBars : public QObject {
    Q_OBJECT

private slots:
    void searchMarksAndSteps()
    {
        SmallRun run;
        Document document;
        showTrace(document, run.writer.snapshot());
        const Selection& selection = document.selection();
        SearchBar bar(document);
        bar.show();
        bar.activate();
        auto* edit = qobject_cast<QLineEdit*>(bar.focusWidget());
        QVERIFY(edit);
        const QLabel& count = widgetNamed<QLabel>(bar, "Matches");

        QTest::keyClicks(edit, u"BODY"_s);
        QCOMPARE(selection.marked(), (std::vector<LayerId>{SmallRun::Conv, SmallRun::Relu}));
        QCOMPARE(count.text(), u"2 matches"_s);
        for (const LayerId expected : {SmallRun::Conv, SmallRun::Relu, SmallRun::Conv}) {
            QTest::keyClick(edit, Qt::Key_Return);
            QCOMPARE(selection.current().layer, expected);
        }
        QTest::keyClick(edit, Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(count.text(), u"2 of 2"_s);
        QTest::keyClick(edit, Qt::Key_Up);
        QCOMPARE(selection.current().layer, SmallRun::Conv);

        run.writer.addLayer(NetworkId(0), 60, u"body/late"_s);
        document.update(run.writer.snapshot());
        waitForFigures(document);
        QCOMPARE(count.text(), u"1 of 3"_s);
        showTrace(document, run.writer.snapshot());
        QCOMPARE(selection.marked().size(), 3U);

        QTest::keyClicks(edit, u"?"_s);
        QCOMPARE(count.text(), u"No layer"_s);
        QTest::keyClick(edit, Qt::Key_Escape);
        QVERIFY(edit->text().isEmpty() && selection.marked().empty() && count.isHidden());
    }

    void coverageSetsWarmUpAndRange()
    {
        SmallRun run;
        run.addFiveInferences();
        Document document;
        CoverageBar bar(document);
        bar.show();
        showTrace(document, run.writer.snapshot());
        const auto convTotal = [&] {
            waitForFigures(document);
            return document.statistics()->layers[SmallRun::Conv].time.total;
        };
        bar.resize(900, 30);
        const QToolButton& covered = widgetNamed<QToolButton>(bar, "What the figures cover");
        QCOMPARE(covered.text(), u"4 of 5 inferences (1 warm-up left out)"_s);
        QTest::keyClick(&widgetNamed<QSpinBox>(bar, "Warm-up inferences"), Qt::Key_Up);
        QCOMPARE(convTotal(), 10'000'000);
        QCOMPARE(covered.text(), u"5 inferences"_s);

        const auto choose = [&](const QString& entry) {
            covered.menu()->popup({});
            chooseEntry(covered.menu(), entry);
        };
        document.selection().measure(TimeRange{1'500'000'000, 3'500'000'000});
        QCOMPARE(convTotal(), 10'000'000);
        choose(u"Only the Measured"_s);
        QCOMPARE(convTotal(), 500'000);
        QVERIFY2(covered.text().contains(u"from 1.50 s to 3.50 s"), qPrintable(covered.text()));
        choose(u"The Whole"_s);
        QCOMPARE(convTotal(), 10'000'000);
    }

    void problemsAreListedAndCounted()
    {
        Document document;
        ProblemsPanel panel(document);
        const QSignalSpy counts(&panel, &ProblemsPanel::countChanged);
        const ProseTable& table = panel;
        SmallRun run;
        run.writer.trace().problems = {{problem::Limit, 1200, {u"Some <b>inferences</b> are missing."_s}, 4096}};
        showTrace(document, run.writer.snapshot());
        const QString message = run.writer.trace().problems[0].message;
        QVERIFY(message.contains(u"<b>inferences</b>"));
        QCOMPARE(cellAt(*table.model(), 0, 1), message);
        QCOMPARE(cellAt(*table.model(), 0, 2), u"1,200"_s);
        QCOMPARE(cellAt(*table.model(), 0, 3), u"4,096"_s);

        document.setSourceProblems({{problem::EndLost, 1, {u"The link dropped."_s}}});
        QCOMPARE(table.rowCount(), 2);
        panel.actions().first()->trigger();
        QCOMPARE(QGuiApplication::clipboard()->text(), u"end-lost: The link dropped.\nlimit: "_s + message);
        document.setSourceProblems({});
        showTrace(document, SmallRun().writer.snapshot());
        QCOMPARE(table.rowCount(), 0);
        QCOMPARE(static_cast<const QList<QVariantList>&>(counts), (QList<QVariantList>{{1}, {2}, {1}, {0}}));
    }

    void theLastOfManyRowsWrapsToo()
    {
        Document document;
        ProblemsPanel panel(document);
        panel.resize(900, 300);
        panel.show();
        document.setSourceProblems(std::vector<Problem>(70, {problem::EndLost, 1, {u"It dropped. "_s.repeated(15)}}));
        QTRY_VERIFY(panel.rowHeight(69) > 2 * panel.fontMetrics().height());
        const int wide = panel.rowHeight(69);
        panel.resize(400, 300);
        QTRY_VERIFY(panel.rowHeight(69) > wide);
    }
};

NNSCOPE_SUITE(TestBars)
#include "tst_bars.moc"
