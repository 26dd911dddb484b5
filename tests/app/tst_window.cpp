// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/banner.h"
#include "app/window/mainwindow.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/compare/compareview.h"
#include "views/timeline/timelineview.h"

#include <QtWidgets>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestWindow : public QObject {
    Q_OBJECT

    static constexpr int Patience = 120'000;

    std::unique_ptr<MainWindow> m_window;

    const Trace& trace() const { return m_window->currentTrace()->document().trace(); }
    void press(const char* keys) const { QTest::keySequence(m_window.get(), QKeySequence(QString::fromLatin1(keys))); }

    bool waitForExecutions(std::size_t count) const
    {
        const TraceTab* tab = m_window->currentTrace();
        return tab
            && QTest::qWaitFor(
                   [&] { return trace().executions.size() == count && !m_window->currentTrace()->document().isBusy(); },
                   Patience);
    }

    bool showsText(QStringView part) const
    {
        return std::ranges::any_of(m_window->findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(part);
        });
    }

    void clickButton(QStringView text) const
    {
        for (QPushButton* button : m_window->findChildren<QPushButton*>()) {
            if (button->isVisible() && button->text() == text)
                return QTest::mouseClick(button, Qt::LeftButton);
        }
        QFAIL("There is no such button");
    }

    void startWindow()
    {
        m_window.reset();
        m_window = std::make_unique<MainWindow>();
        m_window->resize(1280, 720);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get(), Patience));
    }

private slots:
    void init()
    {
        QSettings().clear();
        startWindow();
    }

    void cleanup() { m_window.reset(); }

    void aSampleOpensFromTheStartPageAndFitsASmallScreen()
    {
        clickButton(u"SSD MobileNet V3");
        QTRY_VERIFY_WITH_TIMEOUT(m_window->currentTrace(), Patience);
        QVERIFY(waitForExecutions(2365));
        QVERIFY(showsText(u"473 layers"));
        QCOMPARE(m_window->size(), QSize(1280, 720));
        press("Ctrl+W");
        QVERIFY(!m_window->currentTrace());
        QVERIFY(showsText(u"Make a capture"));
    }

    void aSearchSelectsInEveryView()
    {
        m_window->openFiles({dataPath("residual.23.08.bin")});
        QVERIFY(waitForExecutions(600));
        press("Ctrl+F");
        QTest::keyClicks(QApplication::focusWidget(), u"block2/gate"_s);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QCOMPARE(m_window->currentTrace()->document().selection().current().layer, layerNamed(trace(), "block2/gate"));
        for (const QString& panel : {u"Layers"_s, u"Structure"_s}) {
            auto* dock = m_window->findChild<QDockWidget*>(panel);
            m_window->currentTrace()->workspace().activate(dock);
            QTRY_COMPARE_WITH_TIMEOUT(
                dock->findChild<QTreeView*>()->currentIndex().siblingAtColumn(0).data().toString(), u"block2/gate",
                Patience);
        }
    }

    void droppedFilesGetATabEach()
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(dataPath("residual.23.08.bin")),
                      QUrl::fromLocalFile(dataPath("odd-names.23.08.bin"))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_window.get(), &enter);
        QApplication::sendEvent(m_window.get(), &drop);
        QVERIFY(waitForExecutions(30));
        press("Ctrl+PgUp");
        QVERIFY(waitForExecutions(600));
    }

    void theReportBesideACaptureIsOffered()
    {
        m_window->openFiles({dataPath("residual.23.08.bin")});
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"residual.23.08.json lies beside"), Patience);
        clickButton(u"Open Them Together");
        QTRY_VERIFY_WITH_TIMEOUT(trace().run.hasReport, Patience);
        QCOMPARE(trace().layers[layerNamed(trace(), "block0/conv_a")].details.kind, u"Convolution2d");
    }

    void aPastedReportOpens()
    {
        QGuiApplication::clipboard()->setText(QString::fromUtf8(readFile(dataPath("neon-fallback.23.08-aarch64.log"))));
        press("Ctrl+V");
        QVERIFY(waitForExecutions(210));
    }

    void oneClickComparesAfterAReload()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"run.bin"_s);
        writeFile(path, readFile(dataPath("residual.20.08.bin")));
        m_window->openFiles({path});
        QVERIFY(waitForExecutions(420));
        writeFile(path, readFile(dataPath("residual.23.08.bin")));
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"changed on disk"), Patience);
        press("F5");
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"Reloaded"), Patience);
        clickButton(u"Compare with the Previous Run");
        QVERIFY(m_window->findChild<CompareView*>()->isVisible());
    }

    void wrongFilesSayWhy()
    {
        m_window->openFiles({dataPath("commands-only.23.08.bin")});
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"incoming capture file"), Patience);
        m_window->openFiles({dataPath("timeline-off.23.08.bin")});
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"--timeline-profiling"), Patience);
    }

    void theLayoutAndRecentFilesComeBack()
    {
        const QString path = dataPath("three-threads.23.08.bin");
        m_window->openFiles({path});
        QTRY_COMPARE_WITH_TIMEOUT(settings::recentInputs(), QList<QStringList>{{path}}, Patience);
        m_window->findChild<QDockWidget*>(u"Inspector"_s)->close();
        m_window->currentTrace()->workspace().timeline().setArrangement(Arrangement::ByLayer);
        m_window->close();

        startWindow();
        clickButton(u"three-threads.23.08.bin");
        QTRY_VERIFY_WITH_TIMEOUT(m_window->currentTrace(), Patience);
        QVERIFY(waitForExecutions(930));
        QVERIFY(m_window->findChild<QDockWidget*>(u"Graph"_s)->isVisible());
        QVERIFY(!m_window->findChild<QDockWidget*>(u"Inspector"_s)->isVisible());
        QCOMPARE(m_window->currentTrace()->workspace().timeline().arrangement(), Arrangement::ByLayer);
    }
};

NNSCOPE_SUITE(TestWindow)
#include "tst_window.moc"
