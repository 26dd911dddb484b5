// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/livecontroller.h"
#include "app/window/mainwindow.h"
#include "app/window/tablistdialog.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "harness.h"
#include "model/formats/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/panels/layerspanel.h"

#include <QDirIterator>
#include <QPushButton>
#include <QTreeView>
#include <QtWidgets>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestLiveWindow : public LiveTest {
    Q_OBJECT

    static void answerNextQuestion(MainWindow& window, QMessageBox::StandardButton answer)
    {
        QTimer::singleShot(0, &window, [answer] {
            if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
                box->button(answer)->click();
        });
    }

    static void closeFirstTab(MainWindow& window, QMessageBox::StandardButton answer)
    {
        answerNextQuestion(window, answer);
        emit window.menuWidget()->findChild<QTabBar*>()->tabCloseRequested(0);
    }

    static void listen(MainWindow& window)
    {
        window.show();
        window.live().connectTo({});
        EVENTUALLY(window.live().statusWidget()->findChild<QLabel*>()->text().startsWith(u"Waiting"));
    }

private slots:
    void eachApplicationGetsATabThatGrows()
    {
        MainWindow window;
        listen(window);
        const QTabBar* tabs = window.menuWidget()->findChild<QTabBar*>();
        const QLabel* status = window.live().statusWidget()->findChild<QLabel*>();
        QCOMPARE(tabs->tabText(0), u"Live"_s);

        Producer first;
        EVENTUALLY(window.currentTrace() && window.currentTrace()->document().trace().inferences.size() > 2);
        const Document& document = window.currentTrace()->document();
        QCOMPARE(tabs->count(), 1);
        QVERIFY(document.isLive());
        const std::size_t shown = document.trace().inferences.size();
        EVENTUALLY(document.trace().inferences.size() > shown);

        Producer second({u"--prefix"_s, u"b-"_s, u"--inferences"_s, u"3"_s});
        QCOMPARE(second.finish(), 0);
        EVENTUALLY(tabs->count() == 2 && !window.currentTrace()->document().isLive()
                   && window.currentTrace()->document().trace().executions.size() == 15);
        QCOMPARE(layerNamesOf(window.currentTrace()->document().trace()), producerLayers(u"b-"_s));

        closeFirstTab(window, QMessageBox::Cancel);
        QCOMPARE(tabs->count(), 2);
        closeFirstTab(window, QMessageBox::Discard);
        QCOMPARE(tabs->count(), 1);
        EVENTUALLY(status->text().startsWith(u"Waiting"));
        QVERIFY(first.runs(3));
        QCOMPARE(first.finish(), 0);

        window.live().connectTo({});
        QVERIFY(window.live().waitingPage()->isVisible());
    }

    void aTabThatIsSavedMidCaptureClosesOnceTheCopyIsWhole()
    {
        MainWindow window;
        listen(window);
        Producer producer;
        EVENTUALLY(window.currentTrace() && window.currentTrace()->document().trace().inferences.size() > 2);

        QTimer chooser;
        connect(&chooser, &QTimer::timeout, this, [this] {
            if (auto* files = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                files->findChild<QLineEdit*>()->setText(path("kept.bin"));
                static_cast<QDialog*>(files)->accept();
            }
        });
        chooser.start(10);
        closeFirstTab(window, QMessageBox::Save);
        EVENTUALLY(!window.currentTrace());
        QCOMPARE(layerNamesOf(*readInputs({path("kept.bin")})), producerLayers());
        QVERIFY(producer.runs(3));
        QCOMPARE(producer.finish(), 0);
    }

    void aLoopOfApplicationsLeavesTabsThatHoldNothing()
    {
        constexpr int Runs = 150;
        const auto entriesIn = [](const char* folder) { return QDir(QString::fromLatin1(folder)).count(); };
        preparePoolForWindow();
        MainWindow window;
        listen(window);
        const QTabBar* tabs = window.menuWidget()->findChild<QTabBar*>();
        QCOMPARE(Producer({u"--capture"_s, path("own.bin"), u"--inferences"_s, u"3"_s}).finish(), 0);
        const auto showsARun = [&] {
            const TraceTab* tab = window.currentTrace();
            return tab && window.currentTrace()->document().trace().executions.size() == 15
                && !window.currentTrace()->document().isLive();
        };
        EVENTUALLY(showsARun());
        QWidget* first = window.currentTrace();
        const auto descriptors = entriesIn("/proc/self/fd");
        const auto threads = entriesIn("/proc/self/task");

        for (int run = 2; run <= Runs; ++run) {
            QVERIFY(FakeRuntime().send(readFile(path("own.bin"))));
            QVERIFY(QTest::qWaitFor([&] { return tabs->count() == run; }, PatienceMs));
        }
        for (int step = 0; step < 15; ++step) {
            window.findChild<TabStack*>()->bar()->setCurrentIndex(20 + step);
            EVENTUALLY(showsARun());
        }
        EVENTUALLY(entriesIn("/proc/self/fd") <= descriptors + 2 && entriesIn("/proc/self/task") <= threads + 2);
        QVERIFY(window.findChildren<Workspace*>().size() <= 10);

        // A tab that has given up its views gets them back.
        QVERIFY(!first->findChild<Workspace*>());
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window, PatienceMs));
        QTest::keySequence(&window, QKeySequence(u"Ctrl+Shift+A"_s));
        auto* dialog = window.findChild<TabListDialog*>();
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), u"finished"_s);
        QCOMPARE(dialog->findChild<QTreeView*>()->model()->rowCount(), Runs);
        QTest::keyClick(dialog->findChild<QTreeView*>(), Qt::Key_End);
        QTest::keyClick(dialog, Qt::Key_Return);
        QCOMPARE(window.currentTrace(), first);
        EVENTUALLY(first->findChild<LayersPanel*>()->findChild<QTreeView*>()->model()->rowCount() == 5);

        EVENTUALLY(!window.findChild<TabListDialog*>());
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window, PatienceMs));
        QTest::keySequence(&window, QKeySequence(u"Ctrl+Shift+A"_s));
        answerNextQuestion(window, QMessageBox::Discard);
        for (QPushButton* button : window.findChild<TabListDialog*>()->findChildren<QPushButton*>()) {
            if (button->text().contains(u"All Listed"))
                button->click();
        }
        QCOMPARE(tabs->count(), 0);
        QVERIFY(!QDirIterator(RecordingStore::defaultRoot(), {u"*.bin*"_s}, QDir::Files, QDirIterator::Subdirectories)
                     .hasNext());
    }

    void runningOutOfDescriptorsGivesAMessage()
    {
        MainWindow window;
        listen(window);
        Producer producer({u"--inferences"_s, u"40"_s});
        EVENTUALLY(window.currentTrace() && window.currentTrace()->hasTrace());
        QCOMPARE(producer.finish(), 0);

        rlimit before{};
        getrlimit(RLIMIT_NOFILE, &before);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_NOFILE, &before); });
        const rlimit tight{rlim_t(QDir(u"/proc/self/fd"_s).count() + 10), before.rlim_max};
        QCOMPARE(setrlimit(RLIMIT_NOFILE, &tight), 0);
        QVERIFY(FakeRuntime().send(readFile(dataPath("residual.20.08.bin"))));
        EVENTUALLY(window.findChild<QMessageBox*>());
        QVERIFY(window.findChild<QMessageBox*>()->text().contains(u"too many open files"));
    }

    void quittingMidCaptureAsksAndHarmsNothing()
    {
        auto window = std::make_unique<MainWindow>();
        listen(*window);
        Producer producer;
        EVENTUALLY(window->currentTrace() && window->currentTrace()->hasTrace());
        answerNextQuestion(*window, QMessageBox::Cancel);
        QVERIFY(!window->close());
        answerNextQuestion(*window, QMessageBox::Discard);
        QVERIFY(window->close());
        window.reset();
        QVERIFY(QDir(RecordingStore::defaultRoot()).isEmpty());
        QVERIFY(producer.runs(3));
        QCOMPARE(producer.finish(), 0);
    }
};

NNSCOPE_SUITE(TestLiveWindow)
#include "tst_livewindow.moc"
