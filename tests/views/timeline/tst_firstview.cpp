// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"

#include <QTest>
#include <QToolButton>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Where a run opens, what is folded there, and the toolbar.
class TestFirstView : public QObject {
    Q_OBJECT

    static bool isOn(const TimelineRig& rig, Maybe<InferenceId> inference)
    {
        const TimeRange span = rig.document.trace().inferences[*inference].span();
        const TimeRange visible = rig.view.visibleRange();
        return visible.contains(span.begin) && visible.contains(span.end) && visible.length() < span.length() * 11 / 10;
    }

    static Maybe<InferenceId> nearestOf(const TimelineRig& rig, Index network = 0)
    {
        return rig.document.statistics()->networks[NetworkId(network)].nearestInference;
    }

    static TracePtr unevenRun()
    {
        TinyRun run;
        for (const Nanos convTime : {850'000, 200'000, 700'000, 310'000, 290'000, 320'000})
            run.infer(convTime);
        return run.trace();
    }

private slots:
    void aFileOpensOnTheTypicalInference()
    {
        TimelineRig rig(unevenRun(), TimelineRig::AsItOpens);
        QVERIFY(isOn(rig, InferenceId(3)));
        QCOMPARE(rig.selected(), Selected());
        QVERIFY(rig.button(u"Typical Inference"_s)->isChecked());
        rig.press(Qt::Key_N);
        QVERIFY(isOn(rig, InferenceId(4)) && !rig.button(u"Typical Inference"_s)->isChecked());
        rig.press(Qt::Key_Home);
        QCOMPARE(rig.view.visibleRange(), rig.document.trace().extent);
    }

    void itStaysThereWhileTheFileLoadsUntilTheUserMoves()
    {
        TinyRun run(3);
        TimelineRig rig(run.trace(), TimelineRig::AsItOpens);
        const auto load = [&](int inferences, Nanos convTime) {
            for (int count = 0; count < inferences; ++count)
                run.infer(convTime);
            rig.update(run.trace());
        };
        load(20, 500'000);
        QVERIFY(nearestOf(rig) >= InferenceId(3) && isOn(rig, nearestOf(rig)));

        rig.wheel({500, 100}, {0, 120});
        const TimeRange chosen = rig.view.visibleRange();
        load(100, 700'000);
        QCOMPARE(rig.view.visibleRange(), chosen);

        rig.press(Qt::Key_Home);
        load(5, 700'000);
        QCOMPARE(rig.view.visibleRange(), rig.document.trace().extent);
    }

    void choosingANetworkGoesToItsInferenceButAClickDoesNot()
    {
        TimelineRig rig(loadTrace("three-threads.23.08.bin"), TimelineRig::AsItOpens);
        const Trace& trace = rig.document.trace();
        rig.document.selection().select(Selected::ofNetwork(NetworkId(1)), this);
        QVERIFY(isOn(rig, nearestOf(rig, 1)));
        const QStringList forms =
            rig.scene().names.ofSpan(*rig.scene().statistics, {SpanSort::Inference, nearestOf(rig, 1)});
        QVERIFY(forms.first().endsWith(trace.networks[1].label) && forms.last() == u"net 2");

        const TimeRange range = rig.view.visibleRange();
        const Index other = trace.inferences[*nearestOf(rig, 0)].thread;
        rig.click(rig.pointAt({RowKind::Inferences, other}, middleOf(range)));
        QCOMPARE(rig.selected().network, NetworkId(0));
        rig.document.selection().mark({LayerId(1)});
        QCOMPARE(rig.view.visibleRange(), range);
    }

    void theToolBarGoesPlacesAndSaysWhereItIs()
    {
        TimelineRig rig(unevenRun(), TimelineRig::AsItOpens);
        const QStringList places{u"Typical Inference"_s, u"Slowest Inference"_s, u"Whole Run"_s};
        const auto checkedAfter = [&](const QString& name) {
            QTest::mouseClick(rig.button(name), Qt::LeftButton);
            QStringList checked = places;
            checked.removeIf([&](const QString& place) { return !rig.button(place)->isChecked(); });
            return checked;
        };
        QCOMPARE(checkedAfter(places[1]), QStringList{places[1]});
        QVERIFY(isOn(rig, InferenceId(2)));
        QCOMPARE(checkedAfter(u"Previous Inference"_s), QStringList());
        QVERIFY(isOn(rig, InferenceId(1)));
        QCOMPARE(checkedAfter(places[2]), QStringList{places[2]});
        for (int click = 0; click < 2; ++click)
            QCOMPARE(checkedAfter(places[0]), QStringList{places[0]});
        QVERIFY(isOn(rig, InferenceId(3)));
    }

    void menusChooseColoursAndRows()
    {
        TimelineRig rig(unevenRun());
        rig.chooseFrom(u"Colour"_s, {u"By Backend"_s});
        QCOMPARE(rig.document.selection().colorMode(), ColorMode::Backend);
        QCOMPARE(rig.button(u"Colour"_s)->text().trimmed(), u"Colour: backend"_s);
        rig.chooseFrom(u"Rows"_s, {u"Arrange by Layer"_s});
        QCOMPARE(rig.view.arrangement(), Arrangement::ByLayer);
    }

    void theRuntimesStepsAreOneRowUntilUnfolded()
    {
        TimelineRig rig(loadTrace("blazeface-neon.23.08-aarch64.json"), TimelineRig::AsItOpens);
        const auto stepRows = [&] {
            return std::ranges::count_if(rig.scene().rows.all(), [](const Row& row) {
                return row.kind == RowKind::ActivitiesAbove || row.kind == RowKind::ActivitiesBelow;
            });
        };
        const RowKey steps{RowKind::Steps, 0};
        QCOMPARE(stepRows(), 0);
        QVERIFY(rig.scene().hitAt(rig.pointAt(steps, middleOf(rig.view.visibleRange()))).span);
        rig.click(rig.scene().foldRect(rig.row(steps)).center().toPoint());
        QVERIFY(stepRows() >= 2);
        rig.press(Qt::Key_Return);
        QCOMPARE(stepRows(), 0);
    }

    void theDevicesTracksAreOneRowUntilUnfolded()
    {
        TimelineRig rig(loadTrace("loaded-half-way.20.08.bin"), TimelineRig::AsItOpens);
        const auto tracks = [&] {
            return std::ranges::count_if(rig.scene().rows.all(), [](const Row& row) {
                return row.kind == RowKind::Counter && row.level == DeviceTracks;
            });
        };
        QCOMPARE(tracks(), 0);
        QVERIFY(rig.row({RowKind::Device}).text.contains(u"tracks: application, processor"));
        rig.click(rig.scene().rectOf(rig.row({RowKind::Device})).center().toPoint());
        QCOMPARE(tracks(), std::ssize(rig.document.trace().device));
    }

    void inferencesStayInSightWhileRowsScroll()
    {
        TimelineRig rig(loadTrace(SsdSample), TimelineRig::AsItOpens);
        rig.press(Qt::Key_2);
        const RowKey network{RowKind::Network, 0};
        rig.wheel({40, 200}, {0, -1234});
        QVERIFY(rig.scene().scroll > 500);
        const QPoint bar = rig.pointAt(network, middleOf(rig.view.visibleRange()));
        QVERIFY(bar.y() < TimelineScene::RulerHeight + 10);
        QCOMPARE(rig.colorAt(bar), Theme::current().inference);
        rig.click(bar);
        QCOMPARE(rig.selected().inference, nearestOf(rig));

        // Going up, no row is left under it.
        rig.click({40, 100});
        for (int step = 0; step < 6; ++step) {
            rig.press(Qt::Key_Up);
            QVERIFY(rig.scene().rectOf(*rig.scene().findCurrentRow()).top()
                    >= rig.scene().rectOf(rig.row(network)).bottom());
        }
    }

    void theThreadOfTheInferenceIsScrolledTo()
    {
        TimelineRig rig(loadTrace("three-threads.23.08.bin"), TimelineRig::AsItOpens);
        rig.view.resize(800, 260);
        QCoreApplication::processEvents();
        for (const Index network : {0, 2, 1, 0}) {
            if (network != rig.document.selection().network())
                rig.document.selection().select(Selected::ofNetwork(NetworkId(network)), this);
            const Index thread = rig.document.trace().inferences[*nearestOf(rig, network)].thread;
            for (const RowKind kind : {RowKind::Thread, RowKind::Inferences, RowKind::Executions}) {
                const QPointF middle = rig.scene().rectOf(rig.row({kind, thread})).center();
                const Row* seen = rig.scene().hitAt(middle).row;
                QVERIFY(middle.y() < rig.plot->height() && seen == &rig.row({kind, thread}));
            }
        }
    }

    void eachThreadsInferencesTakeTheirTurn()
    {
        TimelineRig rig(loadTrace("three-threads.23.08.bin"));
        rig.view.resize(800, 200);
        QCoreApplication::processEvents();
        std::set<RowKey> stuck;
        for (int notch = 0; notch < 20; ++notch) {
            rig.wheel({40, 100}, {0, -60});
            if (const Row* row = rig.scene().stuckRow())
                stuck.insert(*row);
        }
        QCOMPARE(std::ranges::count(stuck, RowKind::Inferences, &RowKey::kind), 3);
    }
};

NNSCOPE_SUITE(TestFirstView)
#include "tst_firstview.moc"
