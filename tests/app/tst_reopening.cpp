// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/liverecording.h"
#include "app/window/fileplaces.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/formats/companion/notefile.h"
#include "model/formats/inputs.h"
#include "model/live/companionwriter.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/timeline/timelineplot.h"
#include "views/timeline/timelineview.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// What outlasts a tab: its place in the settings, and its notes.
class TestReopening : public WindowTest {
    Q_OBJECT

    static QString copyInto(const QTemporaryDir& folder, const char* name)
    {
        const QString path = folder.filePath(u"run.bin"_s);
        writeFile(path, readFile(dataPath(name)));
        return path;
    }

    TimelineView& timeline() const { return m_window->currentTrace()->workspace().timeline(); }
    const Selection& selection() const { return m_window->currentTrace()->document().selection(); }

    void openAnew(const QString& path)
    {
        startWindow();
        m_window->openFiles({path});
        QVERIFY(waitForExecutions(readInputs({path})->executions.size()));
        for (int turn = 0; turn < 3; ++turn)
            QCoreApplication::processEvents();
    }

private slots:
    void zoomSelectionAndRowsComeBackForTheSameFileOnly()
    {
        const QTemporaryDir folder;
        const QString path = copyInto(folder, "residual.23.08.bin");
        openAnew(path);
        auto* plot = timeline().findChild<TimelinePlot*>();
        QTest::keyClick(plot, Qt::Key_X);
        for (int row = 0; row < 3 && !selection().current().execution; ++row)
            QTest::keyClick(plot, Qt::Key_Down);
        for (const Qt::Key key : {Qt::Key_K, Qt::Key_W})
            QTest::keyClick(plot, key);
        const TimeRange range = timeline().visibleRange();
        const Selected selected = selection().current();
        const RowChoices rows = timeline().rowChoices();
        QVERIFY(range != trace().extent && selected.execution && rows.pinned.size() == 1);

        openAnew(path);
        QTRY_COMPARE_WITH_TIMEOUT(timeline().visibleRange(), range, Patience);
        QCOMPARE(selection().current(), selected);
        QVERIFY(timeline().rowChoices() == rows);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{u"run.bin"_s});

        m_window.reset();
        openAnew(copyInto(folder, "residual-slower.23.08.bin"));
        QVERIFY(!timeline().hasMoved() && timeline().visibleRange() != trace().extent);
        QVERIFY(selection().current() == Selected() && timeline().rowChoices() == RowChoices());
    }

    void theWholeRunIsAPlaceToo()
    {
        const QString path = dataPath("residual.23.08.bin");
        openAnew(path);
        openAnew(path);
        QVERIFY(storedPlace(placeKeyOf(trace())) == FilePlace());
        QTest::keyClick(timeline().findChild<TimelinePlot*>(), Qt::Key_Home);
        openAnew(path);
        QTRY_COMPARE_WITH_TIMEOUT(timeline().visibleRange(), trace().extent, Patience);
    }

    // Release 0.1.0 stored no rows. These are the numbers of 0.2.0, with its Durations (6) and list of layers (16).
    void rowsOfAnEarlierReleaseKeepTheirMeaning()
    {
        const QString path = dataPath("loaded-half-way.20.08.bin");
        QSettings().setValue("files/places",
                             uR"([{"file":"%1","pinned":[[12,3,0],[6,0,0],[18,0,1],[1,0,0]],
                 "hidden":[[6,0,0],[16,4294967295,0],[17,0,2],[11,4294967295,0],[7,0,0]]}])"_s.arg(
                                 placeKeyOf(*readInputs({path}))));
        openAnew(path);
        const RowChoices expected{{{RowKind::Layer, 3}, {RowKind::Counter, 0, DeviceTracks}, {RowKind::Inferences, 0}},
                                  {{RowKind::CounterGroup, 0, InferenceRate}, {RowKind::Lives}, {RowKind::Gpu, 0}}};
        QTRY_VERIFY_WITH_TIMEOUT(timeline().rowChoices() == expected, Patience);
        QCOMPARE(timeline().visibleRange(), trace().extent);

        auto* plot = timeline().findChild<TimelinePlot*>();
        const TimelineScene& scene = plot->scene();
        QTest::mouseClick(plot, Qt::LeftButton, {},
                          scene.foldRect(*scene.rows.find({RowKind::Device})).center().toPoint());
        QCOMPARE(scene.rows.find({RowKind::Device})->fold, Row::Open);
        QVERIFY(!scene.rows.find({RowKind::Counter, 0, InferenceRate}));
    }

    void aPlaceThatMakesNoSenseIsPassedOver()
    {
        const QString path = dataPath("residual.23.08.bin");
        storePlace(placeKeyOf(*readInputs({path})),
                   {TimeRange{5, Nanos(1) << 59},
                    {.layer = LayerId(9999), .execution = ExecutionId(99'999'999)},
                    {LayerId(9999), LayerId(99'999)},
                    {{{RowKind::Layer, 9999},
                      {static_cast<RowKind>(99), 0},
                      {RowKind::ActivitiesBelow, 0, 7},
                      {RowKind::Executions, 0}},
                     {{RowKind::Counter, 9999, DeviceTracks}}}});
        openAnew(path);
        QTRY_COMPARE_WITH_TIMEOUT(timeline().rowChoices().pinned.size(), 1U, Patience);
        QVERIFY(timeline().rowChoices().hidden.empty() && selection().current() == Selected());
        QCOMPARE(timeline().visibleRange(), trace().extent);
    }

    void theSettingsStayBounded()
    {
        FilePlace place{.layers = std::vector<LayerId>(LayerId(10'000), LayerId(1))};
        for (int file = 0; file <= MostStoredPlaces; ++file)
            storePlace(QString::number(file), place);
        QVERIFY(storedPlace(u"0"_s) == FilePlace());
        QCOMPARE(storedPlace(u"1"_s).layers.size(), 200U);
    }

    void notesReachTheCommands()
    {
        const QTemporaryDir folder;
        const QString path = copyInto(folder, "residual.23.08.bin");
        QCOMPARE(QJsonDocument::fromJson(runNnscope({u"summary"_s, u"--json"_s, path}).output)[u"notes"],
                 QJsonValue(QJsonArray()));
        const TracePtr run = readInputs({path});
        const QString text = u"<b>hot</b> & \x1b[31m"_s;
        storeNote(run->origin, {1, text, {run->extent.begin + 1000, run->extent.begin + 9'000'000}});

        const QJsonObject expected{{u"text"_s, text}, {u"start_ns"_s, 1000}, {u"end_ns"_s, 9'000'000}};
        QCOMPARE(QJsonDocument::fromJson(runNnscope({u"summary"_s, u"--json"_s, path}).output)[u"notes"][0],
                 QJsonValue(expected));
        const QByteArray summary = runNnscope({u"summary"_s, path}).output;
        QVERIFY(summary.contains("<b>hot</b>") && !summary.contains('\x1b'));
        const QByteArray picture =
            runNnscope({u"export"_s, path, u"--chart=timeline"_s, u"--format=svg"_s, u"-o-"_s}).output;
        QVERIFY(picture.contains("&lt;b&gt;hot") && !picture.contains('\x1b'));
        const QJsonArray events =
            QJsonDocument::fromJson(runNnscope({u"export"_s, path, u"--data=trace"_s, u"-o-"_s}).output)[u"traceEvents"]
                .toArray();
        QCOMPARE(events.last()[u"name"].toString(), text);
        QCOMPARE(events.last()[u"ts"].toDouble(), 9000.0);
    }

    void savingARecordingCarriesItsNotes_data()
    {
        QTest::addColumn<bool>("hasCompanion");
        QTest::newRow("with a companion file") << true;
        QTest::newRow("without") << false;
    }

    void savingARecordingCarriesItsNotes()
    {
        QFETCH(bool, hasCompanion);
        const QTemporaryDir folder;
        const QString path = copyInto(folder, "residual.23.08.bin");
        RecordingState state{.path = path, .size = QFileInfo(path).size(), .hasEnded = true};
        if (hasCompanion) {
            CompanionWriter writer(path);
            writer.noteRecorded(readFile(path).toStdString());
            state.companionSize = writer.size();
        }
        LiveRecording recording(state, nullptr);
        const TracePtr run = readInputs({path});
        storeNote(run->origin, {1, u"kept"_s, run->extent});

        QSignalSpy saved(&recording, &LiveRecording::saved);
        recording.saveAs(folder.filePath(u"saved.bin"_s));
        QVERIFY(saved.wait(Patience) && !recording.isUnsaved());
        const TracePtr copy = readInputs({folder.filePath(u"saved.bin"_s)});
        QCOMPARE(copy->notes, (std::vector{Note{1, u"kept"_s, run->extent}}));
        QCOMPARE(problemKinds(*copy), QStringList());
        recording.countEdit();
        QVERIFY(recording.isUnsaved());
    }
};

NNSCOPE_SUITE(TestReopening)
#include "tst_reopening.moc"
