// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/timeline/barpainter.h"
#include "views/timeline/spancolumns.h"

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Many spans on few pixels.
class TestSpanColumns : public QObject {
    Q_OBJECT

    static constexpr Nanos Origin = TinyRun::Origin;
    static constexpr Nanos Period = TinyRun::Period;
    static constexpr RowKey Executions{RowKind::Executions, 0};

private slots:
    void aShortSpanNeverVanishes()
    {
        TinyRun run;
        run.writer.addExecution({Origin, Origin + 500 * Period}, 0, TinyRun::workloadOf(TinyRun::Conv), std::nullopt);
        run.writer.addExecution({Origin + 500 * Period, Origin + 500 * Period + 1}, 0,
                                TinyRun::workloadOf(TinyRun::Relu), std::nullopt);
        for (Nanos time = Origin + 1000 * Period; time < Origin + 1100 * Period; time += 10'000)
            run.writer.addExecution({time, time + 9000}, 0, TinyRun::workloadOf(TinyRun::Conv), std::nullopt);
        TimelineRig rig(run.trace());
        const QColor relu = rig.scene().colors.of(TinyRun::Relu);
        QVERIFY(relu != rig.scene().colors.of(TinyRun::Conv));
        QCOMPARE(rig.colorAt(rig.pointAt(Executions, Origin + 500 * Period)), relu);
        rig.view.setArrangement(Arrangement::ByLayer);
        QCOMPARE(rig.colorAt(rig.pointAt({RowKind::Layer, TinyRun::Relu}, Origin + 500 * Period)), relu);
    }

    void costFollowsThePixels()
    {
        constexpr int Columns = 100;
        constexpr Nanos Spans = 300'000;
        TinyRun run;
        for (Nanos span = 0; span < Spans; ++span)
            run.writer.addExecution({span * 100, span * 100 + (span == 123'456 ? 90 : 50)}, 0,
                                    TinyRun::workloadOf(TinyRun::Conv), std::nullopt);
        const TracePtr trace = run.trace();
        for (Nanos length = 2 * Spans * 100; length > 100; length /= 2) {
            for (const auto detail : {SpanColumns::EachColumn, SpanColumns::Coverage}) {
                SpanColumns columns(centredOn(12'345'650, length), Columns);
                columns.gather(*trace, trace->threads[0].executions.lanes[0], SpanSort::Execution, detail);
                QVERIFY2(columns.steps() < std::int64_t(20) * Columns, qPrintable(QString::number(columns.steps())));
                QVERIFY(std::ranges::count(columns.runs(), 123'456U, &SpanColumns::Run::id) > 0);
            }
        }
    }

    void onlyAnEvenStretchIsShadedAsOne()
    {
        constexpr int Columns = 1000;
        constexpr Nanos Column = 1000;
        // Both have 32 spans in 16 columns. The second has half of them in the first.
        const auto gather = [](const auto& startOf) {
            TinyRun run;
            for (Nanos span = 0; span < Nanos(2) * Columns; ++span) {
                const Nanos start = span / 32 * 16 * Column + startOf(span % 32);
                run.writer.addExecution({start, start + 60}, 0, TinyRun::workloadOf(TinyRun::Conv), std::nullopt);
            }
            const TracePtr trace = run.trace();
            SpanColumns columns({0, Columns * Column}, Columns);
            columns.gather(*trace, trace->threads[0].executions.lanes[0], SpanSort::Execution, SpanColumns::Coverage);
            return columns;
        };
        const SpanColumns even = gather([](Nanos span) { return span * 490; });
        QVERIFY(even.steps() < Columns / 10);
        for (int column = 0; column < Columns; ++column)
            QVERIFY2(even.spanNear(column, 0), QByteArray::number(column));
        const auto bursts =
            gather([](Nanos span) { return span < 17 ? span * 60 : (span - 16) * Column + 100; }).runs();
        QCOMPARE(bursts[0].strength, 1.0F);
        QVERIFY(bursts[8].strength < 0.5F);
    }

    void barsLookTheSameAsAnImage()
    {
        const auto picture = [](bool vector) {
            QImage image(420, 40, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            BarPainter bars(painter, 400, vector);
            for (int bar = 0; bar < 130; ++bar)
                bars.add(3 * bar, 3 * bar + 1 + bar % 3, qRgb(bar, 0, 0));
            bars.flush({10, 5, 400, 30});
            return image;
        };
        QCOMPARE(picture(false), picture(true));
        QCOMPARE(picture(false).pixel(13, 27), qRgb(1, 0, 0));
        QCOMPARE(picture(false).pixel(12, 27), qRgb(255, 255, 255));
    }
};

NNSCOPE_SUITE(TestSpanColumns)
#include "tst_spancolumns.moc"
