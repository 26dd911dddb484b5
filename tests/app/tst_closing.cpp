// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"
#include "views/export/exportdialog.h"
#include "views/graph/graphview.h"

#include <QDir>
#include <QTemporaryDir>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// Closing a tab or quitting while work is under way. A hang fails by the suite's time limit.
class TestClosing : public WindowTest {
    Q_OBJECT

    static constexpr int Layers = 1500;
    static constexpr int Inferences = 40;
    static constexpr std::size_t Executions = std::size_t(Layers) * Inferences;

    QTemporaryDir m_folder;
    QString m_capture = m_folder.filePath(u"run.bin"_s);

    /// Returns in the turn in which the document changed, so what the views have started on it is still under way.
    void openUntil(const std::function<bool()>& isReached)
    {
        m_window->openFiles({m_capture});
        QEventLoop loop;
        connect(&m_window->currentTrace()->document(), &Document::changed, &loop, [&] {
            if (isReached())
                loop.quit();
        });
        loop.exec();
    }

    void closeTabOrQuit()
    {
        QFETCH_GLOBAL(bool, quits);
        const QPointer<TraceTab> tab = m_window->currentTrace();
        if (quits) {
            QVERIFY(m_window->close());
            m_window.reset();
        } else {
            actionNamed(u"Close Tab")->trigger();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            QVERIFY(showsText(u"Make a capture"));
        }
        QVERIFY(!tab);
        QTest::qWait(50); // Whatever the work had posted arrives now.
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("quits");
        QTest::newRow("close the tab") << false;
        QTest::newRow("quit") << true;
    }

    void initTestCase() { writeFile(m_capture, SyntheticRun{SyntheticRun::chain(Layers), Inferences}.bytes()); }

    void beforeTheFirstData()
    {
        m_window->openFiles({m_capture});
        QVERIFY(m_window->currentTrace()->loader().isLoading());
        closeTabOrQuit();
    }

    void atTheFirstData()
    {
        openUntil([] { return true; });
        closeTabOrQuit();
    }

    void duringALayout()
    {
        openUntil([this] { return m_window->findChild<GraphView*>()->isLayingOut(); });
        closeTabOrQuit();
    }

    void withTheChartDialogOpen()
    {
        m_window->openFiles({m_capture});
        QVERIFY(waitForExecutions(Executions));
        press("Ctrl+3");
        press("Ctrl+E");
        const QPointer dialog = m_window->findChild<ExportDialog*>();
        const QString path = m_folder.filePath(u"histogram.svg"_s);
        writeFile(path, "old");
        dialog->saveAs(path);
        closeTabOrQuit();
        QVERIFY(!dialog);
        QCOMPARE(readFile(path), "old");
    }

    void duringAnExport()
    {
        m_window->openFiles({m_capture});
        QVERIFY(waitForExecutions(Executions));
        const QTemporaryDir target;
        const QString path = target.filePath(u"executions.csv"_s);
        writeFile(path, "old");
        m_window->findChild<Exporter*>()->writeData(m_window->currentTrace()->document().statistics(),
                                                    DataKind::Executions, path);
        QVERIFY(!actionNamed(u"Layers as CSV…")->isEnabled());
        closeTabOrQuit();

        // It outlasts its tab. Quitting cancels it, unless it has just finished.
        if (m_window)
            QTRY_VERIFY_WITH_TIMEOUT(!m_window->findChild<Exporter*>()->isBusy(), Patience);
        const QByteArray content = readFile(path);
        if (m_window || content != "old")
            QCOMPARE(content.count('\n'), qsizetype(Executions) + 1);
        QCOMPARE(QDir(target.path()).entryList(QDir::Files | QDir::Hidden), QStringList(u"executions.csv"_s));
    }
};

NNSCOPE_SUITE(TestClosing)
#include "tst_closing.moc"
