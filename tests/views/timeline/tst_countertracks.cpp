// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/pictures.h"
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/timeline/countertext.h"
#include "views/timeline/countertrack.h"

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// The curves under the spans.
class TestCounterTracks : public QObject {
    Q_OBJECT

    static constexpr Nanos Origin = TinyRun::Origin;
    static constexpr Nanos Period = TinyRun::Period;

    static QPolygonF curveOf(const Counter& counter, const TimeScale& scale)
    {
        QPolygonF curve;
        for (const QCPGraphData& point : counterCurve(counter, scale))
            curve << QPointF(point.key * scale.pixelsPerNano(), point.value);
        return curve;
    }

private slots:
    void countersKeepTheirShape()
    {
        TinyRun run;
        run.addCounter({.name = u"Bus"_s, .units = u"bytes"_s, .core = 2, .multiplier = 2.5});
        run.writer.addSample(0, 0, 10);
        run.writer.addSample(0, 100, 30);
        Counter counter = run.trace()->counters[0];
        const TimeScale scale{{25, 75}, 0, 100};
        QCOMPARE(curveOf(counter, scale), (QPolygonF{{0, 15}, {100, 25}}));
        counter.isStep = true;
        QCOMPARE(curveOf(counter, scale), (QPolygonF{{0, 30}, {100, 30}}));
        QVERIFY(describeCounter(counter, 50, 0).startsWith(u"Bus (core 2)\n75 bytes in the 100 ns"));
        counter.isDelta = false;
        QCOMPARE(curveOf(counter, scale), (QPolygonF{{0, 10}, {100, 10}}));
        QVERIFY(describeCounter(counter, 50, 0).contains(u"25 bytes at"));
    }

    void aCounterIsDrawnToScaleAndNotInItsHoles()
    {
        TinyRun run;
        run.addCounter({.name = u"Load"_s, .isDelta = false, .isMean = true, .isStep = true});
        Nanos time = Origin;
        for (const std::uint32_t value : {100, 100, 50, 100})
            run.writer.addSample(0, std::exchange(time, time + Period), value);
        run.writer.trace().counters[0].holes.append({Origin + 2 * Period, Origin + 5 * Period / 2});
        TimelineRig rig(run.trace());
        const Theme& theme = Theme::current();
        const auto filledAt = [&](Nanos offset) {
            const QRectF row = rig.scene().rectOf(rig.row({RowKind::Counter, 0, RuntimeCounters}));
            const QRectF column(rig.scene().scale.x(Origin + offset), row.top(), 1, row.height());
            return pixelsOf(rig.plot->grab().toImage(), column, Theme::blend(theme.background, theme.accent, 0.22));
        };
        const int full = filledAt(Period / 2);
        QVERIFY(full > 20);
        QVERIFY(std::abs(filledAt(3 * Period / 2) - full / 2) <= 1);
        QCOMPARE(filledAt(9 * Period / 4), 0);
        QVERIFY(pixelsOf(rig.plot->grab().toImage(), rig.plot->rect(), theme.accent) > rig.scene().scale.width / 2);
        QCOMPARE(filledAt(11 * Period / 4), full);

        rig.view.setVisibleRange(centredOn(Origin + 5 * Period / 2, 10));
        QCOMPARE(filledAt(5 * Period / 2 - 2), 0);
        QCOMPARE(filledAt(5 * Period / 2 + 2), full);
    }

    void aFoldedTrackLeavesNoCurve()
    {
        TimelineRig rig(TinyRun(20).trace());
        const Theme& theme = Theme::current();
        const auto filled = [&] {
            return pixelsOf(rig.plot->grab().toImage(), rig.plot->rect(),
                            Theme::blend(theme.background, theme.accent, 0.22));
        };
        rig.click(rig.scene().foldRect(rig.row({RowKind::Device})).center().toPoint());
        QVERIFY(filled() > 1000);
        rig.press(Qt::Key_Return);
        QCOMPARE(filled(), 0);
    }

    void counterSpikesSurviveZoomingOut()
    {
        TinyRun run;
        run.addCounter({.name = u"Load"_s});
        for (Nanos time = 0; time < 200'000; ++time)
            run.writer.addSample(0, time, time == 50'001 ? 900 : time == 150'001 ? 0 : 5 + time % 2);
        const QPolygonF curve = curveOf(run.trace()->counters[0], {{0, 200'000}, 0, 100});
        QVERIFY(curve.size() <= 500);
        const auto [lowest, highest] = std::ranges::minmax(curve, {}, &QPointF::y);
        QCOMPARE(highest.y(), 900.0);
        QCOMPARE(lowest.y(), 0.0);
        QVERIFY(std::abs(highest.x() - 25) <= 2 && std::abs(lowest.x() - 75) <= 2);
    }
};

NNSCOPE_SUITE(TestCounterTracks)
#include "tst_countertracks.moc"
