// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/connectdialog.h"
#include "app/live/countersdialog.h"
#include "app/live/livecontroller.h"
#include "harness.h"
#include "model/formats/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QtWidgets>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

namespace {

/// The least that a window does with the controller.
struct Host : QWidget {
    Host()
    {
        auto* layout = new QVBoxLayout(this);
        layout->setSizeConstraint(QLayout::SetNoConstraint);
        resize(900, 600);
        layout->addWidget(live->waitingPage());
        layout->addWidget(live->statusWidget());
        connect(live, &LiveController::waitingChanged, live->waitingPage(), &QWidget::setVisible);
        connect(live, &LiveController::recordingAdded, this, [this](LiveRecording* added) { recordings << added; });
        show();
    }

    QString status() const { return live->statusWidget()->findChild<QLabel*>()->text(); }
    QString page() const { return live->waitingPage()->findChild<QLabel*>(u"steps"_s)->text(); }

    QMessageBox* question() const
    {
        const auto boxes = findChildren<QMessageBox*>();
        return boxes.isEmpty() || !boxes.last()->isVisible() ? nullptr : boxes.last();
    }

    bool answer(const QString& text) const
    {
        for (QAbstractButton* button : question() ? question()->buttons() : QList<QAbstractButton*>()) {
            if (button->text().remove(u'&') == text) {
                QTest::mouseClick(button, Qt::LeftButton);
                return true;
            }
        }
        return false;
    }

    LiveController* live = new LiveController(this);
    QList<QPointer<LiveRecording>> recordings;
};

} // namespace

class TestController : public LiveTest {
    Q_OBJECT

private slots:
    void aClosedTabLeavesNoFileAndAHealthyApplication()
    {
        Host host;
        host.live->connectTo({});
        EVENTUALLY(host.page().contains(u"Waiting for an application on this machine"));
        QVERIFY(host.live->waitingPage()->isVisible());
        Producer producer({u"--capture"_s, path("own.bin")});
        EVENTUALLY(host.recordings.size() == 1 && host.recordings[0]->state().size > 10'000);
        QVERIFY(!host.live->waitingPage()->isVisible());
        EVENTUALLY(host.status().contains(u"Recording") && host.status().contains(u"/s"));

        const QString file = host.recordings[0]->path();
        const qint64 size = host.recordings[0]->state().size;
        host.recordings[0]->saveAs(path("kept.bin"));
        host.recordings[0]->close();
        EVENTUALLY(!host.recordings[0] && host.status().startsWith(u"Waiting"));
        QVERIFY(!QFile::exists(file) && !QFile::exists(file + u".nnscope"_s));
        QVERIFY(!readInputs({path("kept.bin")})->device.empty());
        QVERIFY(producer.runs(20));
        QCOMPARE(producer.finish(), 0);
        QCOMPARE(readFile(path("kept.bin")), readFile(path("own.bin")).left(size));
        QVERIFY(readInputs({path("own.bin")})->networks[0].tally.count < producer.inferences() - 10);
    }

    void resumingWarnsFirst()
    {
        Host host;
        host.live->connectTo({});
        EVENTUALLY(host.status().startsWith(u"Waiting"));
        Producer producer;
        QVERIFY(producer.runs(2));
        EVENTUALLY(host.recordings.size() == 1);
        QVERIFY(!host.live->resumeAction()->isEnabled());
        host.live->stopAction()->trigger();
        EVENTUALLY(host.status().startsWith(u"Stopped"));
        QVERIFY(!host.recordings[0]->isLive());

        host.live->resumeAction()->trigger();
        QVERIFY(host.question() && host.question()->text().contains(u"can fail an inference"));
        QVERIFY(host.answer(u"Cancel"_s));
        QVERIFY(host.status().startsWith(u"Stopped"));
        host.live->resumeAction()->trigger();
        QVERIFY(host.answer(u"Resume"_s));
        EVENTUALLY(host.recordings.size() == 2 && readInputs({host.recordings[1]->path()})->inferences.size() > 5);
        QCOMPARE(layerNamesOf(*readInputs({host.recordings[1]->path()})), producerLayers());
        QCOMPARE(producer.finish(), 0);
    }

    void anUndescribedNetworkBringsTheOfferToResume()
    {
        Host host;
        host.live->connectTo({});
        EVENTUALLY(host.status().startsWith(u"Waiting"));
        FakeRuntime runtime;
        QVERIFY(runtime.send(metadataOf(readFile(dataPath(SsdSample)))));
        EVENTUALLY(host.recordings.size() == 1);
        Document document;
        host.live->bind(*host.recordings[0], document);
        auto trace = std::make_shared<Trace>();
        trace->networks.emplace_back().completeness = Completeness::Undescribed;
        showTrace(document, trace);
        QVERIFY(host.status().contains(u"never described"));
        QVERIFY(host.live->statusWidget()->findChild<QToolButton*>()->isVisible());
        QVERIFY(host.live->resumeAction()->isEnabled());
    }

    void aFailureStaysOnThePage()
    {
        relay::Descriptor gatord = relay::listenOn(relay::RuntimeSocketName);
        Host host;
        host.live->connectTo({});
        EVENTUALLY(host.page().contains(u"held by gatord"));
        QVERIFY(host.live->waitingPage()->isVisible());
        gatord.close();
        for (QPushButton* button : host.live->waitingPage()->findChildren<QPushButton*>()) {
            if (button->text() == u"Try Again")
                QTest::mouseClick(button, Qt::LeftButton);
        }
        EVENTUALLY(host.page().contains(u"Waiting for an application"));
    }

    void theNextStartOffersWhatAKillLeft()
    {
        QProcess window;
        window.start(programPath("nnscope"), {u"--listen"_s});
        EVENTUALLY(readFile(u"/proc/net/unix"_s).contains("@gatord_namespace"));
        Producer producer;
        QVERIFY(producer.runs(1));
        EVENTUALLY(QDirIterator(RecordingStore::defaultRoot(), {u"*.bin"_s}, QDir::Files, QDirIterator::Subdirectories)
                       .hasNext());
        QVERIFY(producer.runs(20));
        QVERIFY(RecordingStore().abandoned().isEmpty());
        window.kill();
        QVERIFY(window.waitForFinished(PatienceMs));
        QVERIFY(producer.runs(3));
        QCOMPARE(producer.finish(), 0);
        {
            Host host;
            host.live->offerRecoveredRecordings();
            QVERIFY(host.answer(u"Later"_s));
            host.live->offerRecoveredRecordings();
            QVERIFY(host.answer(u"Open"_s));
            QCOMPARE(host.recordings.size(), 1);
            QVERIFY(host.recordings[0]->isUnsaved());
            QVERIFY(!readInputs({host.recordings[0]->path()})->device.empty());
            QCOMPARE(layerNamesOf(*readInputs({host.recordings[0]->path()})), producerLayers());
        }
        QVERIFY(RecordingStore().abandoned().isEmpty());
        QVERIFY(QDir(RecordingStore::defaultRoot()).isEmpty());
    }

    void everyAbandonedRecordingIsOfferedBeforeAnyIsDeleted()
    {
        const QDir folder(RecordingStore::defaultRoot() + u"/run-dead"_s);
        QVERIFY(folder.mkpath(u"."_s));
        for (int i = 0; i < 30; ++i) {
            writeFile(folder.filePath(u"run%1.bin"_s.arg(i)), "data");
            writeFile(folder.filePath(u"run%1.bin.nnscope"_s.arg(i)), "more");
        }
        QFile oldest(folder.filePath(u"run0.bin"_s));
        QVERIFY(oldest.open(QIODevice::ReadOnly));
        QVERIFY(oldest.setFileTime(QDateTime::currentDateTime().addYears(-1), QFile::FileModificationTime));

        Host host;
        host.live->offerRecoveredRecordings();
        QVERIFY(host.question()->text().contains(u"30 recordings"));
        QVERIFY(host.question()->detailedText().contains(u"run0,"));
        QVERIFY(host.answer(u"Later"_s));
        QCOMPARE(folder.entryList(QDir::Files).size(), 60);
        host.live->offerRecoveredRecordings();
        QVERIFY(host.answer(u"Delete"_s));
        QVERIFY(QDir(folder.path()).isEmpty());
        QVERIFY(RecordingStore().abandoned().isEmpty());
    }

    void aCopyThatFailsInItsLastBytesKeepsBothFiles()
    {
        const QByteArray capture = readFile(dataPath("residual.23.08.bin"));
        writeFile(path("recording.bin"), capture);
        writeFile(path("kept.bin"), "old");
        LiveRecording recording({.path = path("recording.bin"), .size = capture.size(), .hasEnded = true}, nullptr);
        QString failure;
        connect(&recording, &LiveRecording::saveFailed, this, [&](const QString& message) { failure = message; });
        {
            const FileSizeLimit limit(capture.size() - 3);
            recording.saveAs(path("kept.bin"));
            EVENTUALLY(!failure.isEmpty());
        }
        QVERIFY2(failure.contains(u"File too large"), qPrintable(failure));
        QVERIFY(recording.isUnsaved());
        QCOMPARE(readFile(path("kept.bin")), "old");
    }

    void theDialogChecksAndRemembers()
    {
        ConnectDialog dialog;
        dialog.show();
        QLineEdit* ssh = dialog.findChild<QComboBox*>()->lineEdit();
        QTest::keyClicks(ssh, u"-x"_s);
        QVERIFY(dialog.findChild<QLabel*>(u"note"_s)->text().contains(u"refused"));
        QTest::keyClick(&dialog, Qt::Key_Return);
        QVERIFY(dialog.isVisible());
        ssh->clear();
        QTest::keyClicks(ssh, u"pi@board:22"_s);
        QTest::keyClick(&dialog, Qt::Key_Return);
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QCOMPARE(ConnectDialog().source(), (Source{Source::Ssh, u"pi@board:22"_s}));
    }

    void countersCanBeChosen()
    {
        QCOMPARE(CountersDialog({}, {u"A"_s}).choice().warning(), QString());
        CountersDialog dialog({.all = true}, {u"A"_s, u"B"_s});
        dialog.show();
        QVERIFY(dialog.findChild<QLabel*>()->text().contains(u"can abort"));
        QTest::keyClick(dialog.findChild<QCheckBox*>(), Qt::Key_Space);
        auto* list = dialog.findChild<QListWidget*>();
        list->setCurrentRow(0);
        QTest::keyClick(list, Qt::Key_Space);
        QTest::keyClick(dialog.findChild<QSpinBox*>(), Qt::Key_Up);
        QCOMPARE(dialog.choice(), (CounterChoice{false, {u"B"_s}, 110}));
    }
};

NNSCOPE_SUITE(TestController)
#include "tst_controller.moc"
