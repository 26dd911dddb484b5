// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/connectdialog.h"
#include "app/window/fileplaces.h"
#include "app/window/settings.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/formats/inputs.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/timeline/timelineview.h"

#include <QAbstractButton>
#include <QCryptographicHash>
#include <QDir>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The first start in a home that an earlier release has left. The suite `workspace` has its docks.
class TestUpgrade : public WindowTest {
    Q_OBJECT

    static void leave(const char* released, QStandardPaths::StandardLocation location, const QString& name)
    {
        const QFileInfo file(QStandardPaths::writableLocation(location) + u'/' + name);
        QVERIFY(QDir().mkpath(file.path()));
        writeFile(file.filePath(), readFile(dataPath(released)));
    }

private slots:
    void everySettingHolds()
    {
        m_window.reset();
        QSettings().sync();
        leave("0.1.0/nnscope.conf", QStandardPaths::GenericConfigLocation, u"nnscope/nnscope.conf"_s);
        QSettings().sync();

        QVERIFY(settings::darkTheme());
        const QList<QStringList> recent = settings::recentInputs();
        QCOMPARE(recent.size(), 4);
        QCOMPARE(recent[0], QStringList({u"/tmp/runs/residual.23.08.bin"_s, u"/tmp/runs/residual.23.08.json"_s}));
        const Source source = ConnectDialog().source();
        QCOMPARE(source.kind, Source::Ssh);
        QCOMPARE(source.address, u"pi@board"_s);
        QVERIFY(source.allUsers);

        m_window = std::make_unique<MainWindow>();
        m_window->showAsLastTime();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get(), Patience));
        QCOMPARE(m_window->size(), QSize(770, 610));
        m_window->openFiles({dataPath("0.1.0/recording.bin")});
        QVERIFY(waitForExecutions(60));
        QCOMPARE(m_window->currentTrace()->workspace().timeline().arrangement(), Arrangement::ByLayer);
        QCOMPARE(m_window->currentTrace()->document().selection().colorMode(), ColorMode::Backend);

        press("Ctrl+E");
        clickButton(u"&Save…");
        const auto* files = m_window->findChild<QFileDialog*>();
        QVERIFY(files);
        QCOMPARE(files->directory().path(), u"/tmp"_s);
    }

    void aFileReopensAsItWasLeft()
    {
        // The settings know a file by digests of its path, which was this one.
        const QString pathThen = u"/tmp/runs/recording.bin"_s;
        const QString path = QFileInfo(dataPath("0.2.0/recording.bin")).canonicalFilePath();
        const TracePtr now = readInputs({path});
        Trace then = *now;
        then.origin.path = pathThen;
        const auto digestOf = [](const QString& text) {
            return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha1).toHex();
        };
        m_window.reset();
        QSettings().sync();
        QVERIFY(QDir().mkpath(QFileInfo(QSettings().fileName()).path()));
        writeFile(QSettings().fileName(),
                  readFile(dataPath("0.2.0/nnscope.conf"))
                      .replace(placeKeyOf(then).toLatin1(), placeKeyOf(*now).toLatin1())
                      .replace(digestOf(pathThen), digestOf(path)));
        QSettings().sync();
        QVERIFY(settings::darkTheme());
        QCOMPARE(settings::recentInputs(), QList<QStringList>{{pathThen}});

        startWindow();
        m_window->openFiles({path});
        QVERIFY(waitForExecutions(175));
        const TimelineView& timeline = m_window->currentTrace()->workspace().timeline();
        const Nanos beginning = trace().extent.begin;
        QTRY_COMPARE_WITH_TIMEOUT(timeline.visibleRange(),
                                  (TimeRange{beginning + 884'719'191, beginning + 884'862'677}), Patience);
        QCOMPARE(m_window->currentTrace()->document().selection().current().layer, layerNamed(trace(), "sigmoid"));
        QCOMPARE(trace().networks.front().label, u"Detector"_s);
        QVERIFY(timeline.rowChoices().pinned == (std::vector<RowKey>{{RowKind::Inferences, 0U}}));
        QCOMPARE(timeline.rowChoices().hidden.size(), 1U);
        QCOMPARE(trace().device.at(timeline.rowChoices().hidden.begin()->subject.valueOr(1)).series.name,
                 u"Resident memory"_s);
        QCOMPARE(trace().notes.size(), 2U);
        QCOMPARE(trace().notes.back().text, u"The <fan> & heat"_s);
    }

    void anUnsavedRecordingIsRecoveredWhole()
    {
        leave("0.1.0/recording.bin", QStandardPaths::GenericDataLocation,
              u"nnscope/recordings/run-DuVVfE/armnn-producer-30291.bin"_s);
        m_window->live().offerRecoveredRecordings();
        const auto* question = m_window->findChild<QMessageBox*>();
        QVERIFY(question);
        QTest::mouseClick(question->button(QMessageBox::Open), Qt::LeftButton);
        QVERIFY(waitForExecutions(60));
        QCOMPARE(problemKinds(trace()), QStringList());
    }
};

NNSCOPE_SUITE(TestUpgrade)
#include "tst_upgrade.moc"
