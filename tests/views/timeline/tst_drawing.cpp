// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/pictures.h"
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/timeline/inferencestrip.h"
#include "views/timeline/lettering.h"
#include "views/timeline/rownames.h"
#include "views/timeline/spantext.h"

#include <QToolBar>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestDrawing : public QObject {
    Q_OBJECT

    static constexpr Nanos Origin = TinyRun::Origin;
    static constexpr Nanos Period = TinyRun::Period;
    static constexpr RowKey Executions{RowKind::Executions, 0};

    /// Text is blended into its background, so what counts is a pixel far from it in lightness.
    static bool hasInk(const QImage& picture, const QRectF& area, const Theme& theme)
    {
        const QRect inside = area.toRect() & picture.rect();
        for (int y = inside.top(); y <= inside.bottom(); ++y) {
            for (int x = inside.left(); x <= inside.right(); ++x) {
                if (std::abs(picture.pixelColor(x, y).lightness() - theme.panel.lightness()) > 90)
                    return true;
            }
        }
        return false;
    }

    /// Holds the picture against the scene: the ruler's labels, each row's name, and its spans or its curve.
    static void verifyPicture(const TimelineRig& rig, const Theme& theme)
    {
        const TimelineScene& scene = rig.scene();
        const QImage picture = rig.plot->grab().toImage();
        QCOMPARE(picture.pixelColor(1, 1), theme.background);
        QVERIFY(hasInk(picture,
                       scene.rows.all().empty() ? QRectF(picture.rect())
                                                : QRectF(scene.scale.left, 0, scene.scale.width, 16),
                       theme));
        for (const Row& row : scene.visibleRows()) {
            const QRectF area = scene.rectOf(row);
            if (area.bottom() > picture.height() || row.height < 11)
                continue;
            const QByteArray name = rowName(scene.rows, row).toUtf8();
            QVERIFY2(hasInk(picture, {4, area.top(), scene.scale.left / 2, area.height()}, theme), name);
            if (row.kind == RowKind::Counter && !scene.rows.counterOf(row).samples.empty())
                QVERIFY2(hasInk(picture, area, theme), name);
            if (row.kind != RowKind::Executions && row.kind != RowKind::Layer)
                continue;
            for (const Track* track : scene.rows.tracksOf(row)) {
                if (track->size() == 0)
                    continue;
                // The longest is sure to win its pixels.
                ExecutionId longest = ExecutionId(track->at(0));
                track->forEach([&](Index each) {
                    const ExecutionId id(each);
                    if (scene.trace().executions[id].duration > scene.trace().executions[longest].duration)
                        longest = id;
                });
                const Maybe<LayerId> layer = row.kind == RowKind::Layer
                    ? LayerId(*row.subject)
                    : scene.trace().layerOf(scene.trace().executions[longest]);
                QVERIFY2(pixelsOf(picture, area, LayerColors(*scene.statistics, ColorMode::Time, theme).of(layer)) > 0,
                         name);
            }
        }
    }

private slots:
    void constantsFoldIntoTheirConsumer()
    {
        TinyRun run(3);
        const WorkloadId stray = run.writer.addWorkload(std::nullopt, 99, {});
        run.writer.addExecution({run.next, run.next + 1000}, 0, stray, std::nullopt);
        TimelineRig rig(run.trace());
        const Trace& trace = rig.document.trace();
        rig.view.setArrangement(Arrangement::ByLayer);
        QStringList labels{trace.networks[0].label,        u"<b>conv</b> %1"_s,       u"relu"_s,
                           u"Workloads without a layer"_s, trace.workloadName(stray), u"Inference rate"_s};
        QCOMPARE(rig.labels(), labels);
        const RowKey conv{RowKind::Layer, TinyRun::Conv};
        QCOMPARE(rig.scene().hitAt(rig.pointAt(conv, Origin + Period + 10'000)).span.id, 3U);

        rig.click(rig.scene().foldRect(rig.row(conv)).center().toPoint());
        labels.insert(2, u"Workload 14 · CpuRef"_s);
        labels.insert(3, u"weights"_s);
        QCOMPARE(rig.labels(), labels);
        rig.press(Qt::Key_Return);
        QCOMPARE(rig.labels().size(), 6);
    }

    void aThreadsRowsShrinkToFit()
    {
        TimelineRig rig(loadTrace(SsdSample));
        const double tall = rig.row(Executions).height;
        rig.view.resize(800, 280);
        QCoreApplication::processEvents();
        QVERIFY(rig.row(Executions).height < tall);
        QCOMPARE(rig.scene().maxScroll(), 0.0);
    }

    void overlappingSpansStack()
    {
        TinyRun run(1);
        const ExecutionId overlapping = *run.writer.addExecution({Origin + 100'000, Origin + 400'000}, 0,
                                                                 TinyRun::workloadOf(TinyRun::Relu), std::nullopt);
        const TimelineRig rig(run.trace());
        const Row& row = rig.row(Executions);
        QCOMPARE(row.lanes, 2);
        const double x = rig.scene().scale.x(Origin + 200'000);
        QCOMPARE(rig.scene().hitAt({x, rig.scene().laneRect(row, 0).center().y()}).span.id, 1U);
        QCOMPARE(rig.scene().hitAt({x, rig.scene().laneRect(row, 1).center().y()}).span.id, overlapping);
    }

    void rememberedTextFollowsFontAndRoom()
    {
        const QString name = u"net/block/<b>expand</b>/Conv2D"_s;
        const auto picture = [&](Lettering& lettering, bool bold, double room) {
            QImage image(400, 20, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            painter.setFont(timelineFont(bold));
            lettering.draw(painter, {0, 0, room, 20}, name, Qt::black);
            return image;
        };
        Lettering kept;
        for (const bool bold : {false, true}) {
            for (const double room : {400, 90, 120}) {
                Lettering fresh;
                QCOMPARE(picture(kept, bold, room), picture(fresh, bold, room));
            }
        }
        QVERIFY(picture(kept, false, 90) != picture(kept, false, 400));
    }

    void longNamesGetAWiderColumn()
    {
        TimelineRig rig(TinyRun(1).trace());
        rig.view.resize(1400, 480);
        showTrace(rig.document, loadTrace(SsdSample));
        QVERIFY(rig.scene().scale.left < 130);
        rig.press(Qt::Key_2);
        QVERIFY(rig.scene().scale.left > 250);

        // Time comes first where there is little room, also beside a scroll bar.
        rig.view.resize(860, 480);
        QCoreApplication::processEvents();
        QVERIFY(rig.plot->width() < 860 && rig.scene().scale.width >= 700);
        auto* toolBar = rig.view.findChild<QToolBar*>();
        QVERIFY(toolBar->sizeHint().width() <= 860 && rig.plot->y() == toolBar->height());
    }

    void marksShowInBothArrangements()
    {
        TimelineRig rig(TinyRun(3).trace());
        rig.document.selection().mark({TinyRun::Relu});
        const int bottom = qRound(rig.scene().laneRect(rig.row(Executions), 0).bottom()) - 2;
        QCOMPARE(rig.colorAt({rig.pointAt(Executions, Origin + 370'000).x(), bottom}), Theme::current().mark);
        QVERIFY(rig.colorAt({rig.pointAt(Executions, Origin + 200'000).x(), bottom}) != Theme::current().mark);

        rig.view.setArrangement(Arrangement::ByLayer);
        const auto backgroundOf = [&](LayerId layer) {
            return rig.colorAt(rig.pointAt({RowKind::Layer, layer}, Origin + 730'000));
        };
        QCOMPARE(backgroundOf(TinyRun::Conv), Theme::current().background);
        QVERIFY(backgroundOf(TinyRun::Relu) != Theme::current().background);
    }

    void whatIsNotMeasuredSaysSo()
    {
        TinyRun run(1, u"GpuAcc"_s);
        run.writer.addActivity({Origin, Origin}, Activity::Vendor, run.writer.name(u"Powered on"_s), {});
        run.writer.settle();
        const std::shared_ptr<Trace> trace = run.writer.snapshot();
        trace->unfinished.push_back(
            {{Origin + 100'000, Origin + 400'000}, 0, TinyRun::workloadOf(TinyRun::Relu), std::nullopt});
        trace->networks[0].times = Times::Durations;
        const TimelineRig rig(trace);
        const QString execution = rig.scene().describe(rig.pointAt(Executions, Origin + 200'000));
        QVERIFY2(execution.contains(u"300 µs to queue") && execution.contains(u"(estimated)"), qPrintable(execution));
        QVERIFY(rig.scene()
                    .describe(rig.pointAt({RowKind::Unfinished, 0}, Origin + 200'000))
                    .contains(u"Duration: unfinished"));
        QVERIFY(rig.scene().describe(rig.pointAt({RowKind::Steps, 0}, Origin)).startsWith(u"Powered on"));

        const StatisticsPtr async = computeStatistics(loadTrace("async.23.08.bin"));
        QVERIFY(spanFigure(*async, {SpanSort::Inference, 0}).contains(u"estimated"));
        QVERIFY(spanCaveats(*async).join(u' ').contains(u"Async"));
    }

    void theAxisIsExactFarIntoALongCapture()
    {
        // A year, which a double holds only to 4 ns.
        constexpr Nanos Far = 31'536'000'000'000'001;
        TinyRun run(1);
        run.writer.addExecution({Origin + Far + 2, Origin + Far + 5}, 0, TinyRun::workloadOf(TinyRun::Conv),
                                std::nullopt);
        run.writer.addExecution({Origin + Far + 50, Origin + Far + 60}, 0, TinyRun::workloadOf(TinyRun::Conv),
                                std::nullopt);
        TimelineRig rig(run.trace());
        rig.view.resize(1900, 480);
        rig.view.setVisibleRange({Origin + Far, Origin + Far + 10});
        const QImage picture = rig.plot->grab().toImage();
        const QCPAxis& axis = *rig.plot->xAxis2;
        const qsizetype tick = axis.tickVectorLabels().indexOf(u"31536000.000 000 006 s"_s);
        QVERIFY2(tick >= 0, qPrintable(axis.tickVectorLabels().join(u'|')));
        const double x = axis.coordToPixel(axis.tickVector()[tick]);
        QVERIFY(std::abs(x - rig.scene().scale.x(Origin + Far + 5)) < 0.01);
        const int y = rig.pointAt(Executions, Origin + Far).y();
        QCOMPARE(picture.pixelColor(qRound(x) - 3, y), rig.scene().colors.of(TinyRun::Conv));
        QCOMPARE(picture.pixelColor(qRound(x) + 3, y), Theme::current().background);
    }

    void aSelectedLayerShowsHoweverShortItIs()
    {
        TinyRun run;
        for (Nanos time = 0; time < 4000; ++time) {
            run.writer.addExecution({time * 100, time * 100 + (time == 2000 ? 1 : 99)}, 0,
                                    TinyRun::workloadOf(time == 2000 ? TinyRun::Relu : TinyRun::Conv), std::nullopt);
        }
        TimelineRig rig(run.trace());
        rig.document.selection().select(Selected::ofLayer(rig.document.trace(), TinyRun::Relu), this);
        const QRectF lane = rig.scene().laneRect(rig.row(Executions), 0);
        QCOMPARE(pixelsOf(rig.plot->grab().toImage(), lane, Theme::current().accent), 3);
    }

    void theSelectionAndTheMeasureAreDrawn()
    {
        TimelineRig rig(TinyRun(3).trace());
        const QColor accent = Theme::current().accent;
        const QPoint conv = rig.pointAt(Executions, Origin + 150'000);
        rig.click(conv);
        QCOMPARE(rig.colorAt(conv - QPoint(0, 2)), accent);
        QVERIFY(rig.colorAt({conv.x(), 0}) != accent);
        rig.press(Qt::Key_M);
        QCOMPARE(rig.colorAt({conv.x(), 0}), accent);
    }

    void theStripShowsMedianCutRangeAndSelection()
    {
        TinyRun run;
        run.infer(800'000);
        for (int count = 0; count < 19; ++count)
            run.infer(100'000);
        TimelineRig rig(run.trace());
        auto* strip = rig.view.findChild<InferenceStrip*>();
        const Theme& theme = Theme::current();
        const QRectF area = strip->barArea();
        const auto inBar = [&](int bar, int bars, const QColor& color) {
            const QRectF middle(area.left() + area.width() * (bar + 0.5) / bars - 4, 1, 8, area.bottom() + 4);
            return pixelsOf(strip->grab().toImage(), middle, color);
        };
        QCOMPARE(inBar(0, 20, theme.background), 2 * 2 * 8 + inBar(5, 20, theme.background));
        const int dashes = inBar(5, 20, theme.text);
        QVERIFY(dashes > 0 && dashes < 8);

        rig.document.selection().select(Selected::ofInference(rig.document.trace(), InferenceId(5)));
        QVERIFY(inBar(5, 20, theme.text) >= 3 * 8);
        rig.view.setVisibleRange({Origin + 5 * Period, Origin + 6 * Period});
        QCOMPARE(inBar(5, 20, theme.accent), 3 * 8);
        QCOMPARE(inBar(7, 20, theme.accent), 0);

        run.infer(800'000);
        rig.update(run.trace());
        QVERIFY(inBar(20, 21, theme.outlier) > 0);
    }

    void aGapIsMarkedWhereItLies()
    {
        const TimelineRig rig(loadTrace("lost-packets.23.08.bin"));
        const TimeRange gap = rig.scene().trace().gaps.back().span;
        const QPoint inside = rig.pointAt({RowKind::Gaps}, gap.end - gap.length() / 20);
        QCOMPARE(rig.colorAt(inside), Theme::light().warning);
        QVERIFY(rig.scene().describe(inside).contains(u"inferences are missing"));
        QVERIFY(rig.colorAt(rig.pointAt({RowKind::Gaps}, gap.begin - gap.length() / 20)) != Theme::light().warning);
        QVERIFY(!TimelineRig(loadTrace("residual.23.08.bin")).labels().contains(u"Missing data"_s));
    }

    void everyCaptureDrawsInBothThemes()
    {
        for (const char* name : {"async.23.08.bin", "lost-packets.23.08.bin", "live-counters.23.08.bin",
                                 "late-activation.23.08.bin", "odd-names.23.08.bin", "timeline-off.23.08.bin"}) {
            TimelineRig rig(loadTrace(name));
            for (const Theme* theme : {&Theme::dark(), &Theme::light()}) {
                Theme::apply(*theme);
                QTRY_COMPARE_WITH_TIMEOUT(rig.scene().theme, theme, 60'000);
                for (const Arrangement arrangement : {Arrangement::ByThread, Arrangement::ByLayer}) {
                    rig.view.setArrangement(arrangement);
                    QCoreApplication::processEvents();
                    verifyPicture(rig, *theme);
                    QVERIFY2(!QTest::currentTestFailed(), name);
                }
            }
        }
    }
};

NNSCOPE_SUITE(TestDrawing)
#include "tst_drawing.moc"
