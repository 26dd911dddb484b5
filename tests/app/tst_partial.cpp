// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/loadingwait.h"
#include "app/window/statusbar.h"
#include "app/window/tracetab.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/compare/compareview.h"
#include "views/export/exportdialog.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QPointer>
#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// Comparing and exporting less than a whole run.
class TestPartial : public WindowTest {
    Q_OBJECT

    static constexpr const char* Capture = "residual.23.08.bin";
    QTemporaryDir m_folder;

    /// Loading cannot end before the event loop has had a turn.
    void openAndReload()
    {
        m_window->openFiles({dataPath(Capture)});
        QVERIFY(waitForExecutions(600));
        m_window->currentTrace()->loader().reload();
    }

    void openCancelled()
    {
        m_window->openFiles({dataPath(Capture)});
        QVERIFY(waitForExecutions(600));
        showAsCancelled();
    }

    QByteArray savedChart()
    {
        actionNamed(u"Chart…")->trigger();
        const QString path = m_folder.filePath(u"chart.svg"_s);
        if (!QTest::qWaitFor([this] { return m_window->findChild<ExportDialog*>() != nullptr; }, Patience))
            return {};
        const QPointer dialog = m_window->findChild<ExportDialog*>();
        dialog->saveAs(path);
        return QTest::qWaitFor([&] { return !dialog; }, Patience) ? readFile(path) : QByteArray();
    }

private slots:
    void aChartWaitsForTheRest()
    {
        openAndReload();
        actionNamed(u"Chart…")->trigger();
        QVERIFY(showsText(u"Waiting for the rest of residual.23.08.bin"));
        QVERIFY(!m_window->findChild<ExportDialog*>());
        QTRY_VERIFY_WITH_TIMEOUT(m_window->findChild<ExportDialog*>(), Patience);
        QVERIFY(!showsText(u"Waiting for the rest"));
        QCOMPARE(m_window->currentTrace()->document().whyPartial(), QString());
    }

    void cancelDropsTheExportAndLoadingGoesOn()
    {
        openAndReload();
        actionNamed(u"Layers as CSV…")->trigger();
        const QPointer dialog = m_window->findChild<QDialog*>();
        QVERIFY(dialog && dialog->findChild<QProgressBar*>());
        clickButton(u"Cancel");
        QVERIFY(waitForExecutions(600));
        QTRY_VERIFY_WITH_TIMEOUT(!dialog, Patience);
        QVERIFY(!m_window->findChild<QFileDialog*>());
    }

    void aComparisonWaitsForTheOtherTab()
    {
        m_window->openFiles({dataPath(Capture)});
        QVERIFY(waitForExecutions(600));
        TraceTab* before = m_window->currentTrace();
        m_window->openFiles({dataPath("residual-slower.23.08.bin")});
        QVERIFY(waitForExecutions(600));
        before->loader().reload();
        compareWithTheOtherTab();
        QVERIFY(!m_window->findChild<CompareView*>());
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"1 slower"), Patience);
        QVERIFY(!showsText(u"artial"));
    }

    void readingTheOtherRunCanBeCancelled()
    {
        QList<std::size_t> executions;
        const auto read = [&](const QString& path) {
            readWithProgress({QStringList{path}}, {}, *m_window, *m_window->findChild<StatusBar*>(),
                             [&](const QList<Side>& runs) { executions << runs[0].trace->executions.size(); });
            return QPointer(m_window->findChild<QProgressDialog*>());
        };
        QPointer<QProgressDialog> dialog = read(dataPath(Capture));
        dialog->findChild<QPushButton*>()->click();
        QTRY_VERIFY_WITH_TIMEOUT(!dialog, Patience);
        dialog = read(m_folder.filePath(u"absent.bin"_s));
        QTRY_VERIFY_WITH_TIMEOUT(!dialog, Patience);
        QVERIFY(executions.isEmpty());
        dialog = read(dataPath(Capture));
        QTRY_VERIFY_WITH_TIMEOUT(!dialog, Patience);
        QCOMPARE(executions, QList<std::size_t>{600});
    }

    void onlyAPartialChartIsMarked()
    {
        m_window->openFiles({dataPath(Capture)});
        QVERIFY(waitForExecutions(600));
        const QByteArray whole = savedChart();
        QVERIFY(!whole.isEmpty() && !whole.contains("artial"));
        m_window->currentTrace()->document().setLive(true);
        const QByteArray live = savedChart();
        QVERIFY(live.contains("(partial)") && live.contains("Partial run: it was still being recorded."));
    }

    void aComparisonAndItsChartsAreMarked()
    {
        openCancelled();
        m_window->openFiles({dataPath("residual-slower.23.08.bin")});
        QVERIFY(waitForExecutions(600));
        compareWithTheOtherTab();
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"1 slower"), Patience);
        QVERIFY(showsText(u"Partial run before: loading was cancelled.") && showsText(u"(partial)"));
        QVERIFY(savedChart().contains("Partial run before"));
    }

    void thePreviousRunStaysPartial()
    {
        Document document;
        showTrace(document, loadTrace(Capture));
        document.setUnread(true);
        document.replace(loadTrace(Capture));
        document.setUnread(false);
        QCOMPARE(document.whyPartial(), u"not all of it had been read"_s);
        waitForFigures(document);
        QCOMPARE(document.whyPartial(), QString());
        QCOMPARE(document.whyPreviousPartial(), u"not all of it had been read"_s);
    }

    void dataIsMarked()
    {
        openCancelled();
        for (const QStringView entry : {u"Layers as CSV…", u"Chrome Trace JSON…"}) {
            const QString path = m_folder.filePath(entry.left(6).toString());
            QString offered;
            QTimer::singleShot(0, this, [&] {
                auto* files = m_window->findChild<QFileDialog*>();
                offered = files->selectedFiles().value(0);
                files->findChild<QLineEdit*>(u"fileNameEdit"_s)->setText(path);
                static_cast<QDialog*>(files)->accept();
            });
            actionNamed(entry)->trigger();
            QVERIFY2(offered.contains(u"-partial-"), qPrintable(offered));
            QTRY_VERIFY_WITH_TIMEOUT(actionNamed(entry)->isEnabled(), Patience);
            QVERIFY(readFile(path).contains("Partial run: loading was cancelled."));
        }
    }
};

NNSCOPE_SUITE(TestPartial)
#include "tst_partial.moc"
