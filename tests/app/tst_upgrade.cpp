// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/connectdialog.h"
#include "app/window/settings.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/timeline/timelineview.h"

#include <QAbstractButton>
#include <QDir>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The first start in a home that 0.1.0 has left. The suite `workspace` has its docks.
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
