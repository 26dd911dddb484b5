// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/livecontroller.h"
#include "app/window/mainwindow.h"
#include "app/window/tracetab.h"
#include "harness.h"
#include "model/sources/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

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
        emit window.findChild<QToolBar*>()->findChild<QTabBar*>()->tabCloseRequested(0);
    }

    static void listen(MainWindow& window)
    {
        window.show();
        window.live().listenAction()->trigger();
        EVENTUALLY(window.live().statusWidget()->findChild<QLabel*>()->text().startsWith(u"Waiting"));
    }

private slots:
    void eachApplicationGetsATabThatGrows()
    {
        MainWindow window;
        listen(window);
        const QTabBar* tabs = window.findChild<QToolBar*>()->findChild<QTabBar*>();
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

        window.live().listenAction()->trigger();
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
