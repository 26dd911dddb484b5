// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/timeline/inferencestrip.h"
#include "views/timeline/instantplates.h"

#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Lives, the GPU, shading and the strip.
class TestRowContent : public QObject {
    Q_OBJECT

    static constexpr Nanos Origin = TinyRun::Origin;
    static constexpr Nanos Period = TinyRun::Period;
    static constexpr RowKey Executions{RowKind::Executions, 0};

    static QStringList platesOf(const TimelineRig& rig)
    {
        QStringList texts;
        for (const InstantPlate& plate : instantPlates(rig.scene()))
            texts << plate.text;
        return texts;
    }

    /// Conv is queued in 10 µs and has two kernels of 300 µs. Then a copy waits for them.
    static TracePtr gpuRun(bool isEstimated = true)
    {
        ArmnnWriter writer;
        writer.addNetwork(1);
        writer.thread(7);
        writer.addWorkload(writer.addLayer(NetworkId(0), 2, u"conv"_s), 3, u"GpuAcc"_s);
        writer.addWorkload(writer.addLayer(NetworkId(0), 4, u"copy"_s), 5, u"CpuRef"_s);
        const InferenceId inference = writer.addInference(6);
        writer.assignInference(inference, NetworkId(0));
        writer.startInference(inference, 0, 0);
        const Maybe<ExecutionId> conv = writer.addExecution({0, 10'000}, 0, WorkloadId(0), inference);
        Nanos time = 0;
        for (const QString& name : {u"im2col"_s, u"gemm"_s}) {
            writer.trace().layers[0].details.kernels.emplace_back(Kernel{name}).durations.append(300'000);
            writer.addActivity({time, time + 300'000}, Activity::KernelRun, writer.name(name),
                               {0, TraceWriter::GpuKernels, 0, conv, isEstimated});
            time += 300'000;
        }
        const Maybe<ExecutionId> copy = writer.addExecution({10'000, 700'000}, 0, WorkloadId(1), inference);
        writer.addActivity({20'000, 600'000}, Activity::GpuWait, writer.name(u"Synchronize"_s),
                           {0, TraceWriter::BelowExecutions, 0, copy});
        writer.trace().layers[1].details.gpuWaits.append(580'000);
        writer.finishInference(inference, 700'000);
        writer.settle();
        return writer.snapshot();
    }

    /// How far the pixel is from the background towards the colour.
    static double strengthAt(const TimelineRig& rig, QPoint position, const QColor& full)
    {
        const int background = rig.scene().theme->background.blue();
        return static_cast<double>(rig.colorAt(position).blue() - background) / (full.blue() - background);
    }

private slots:
    void aNetworkLivesFromLoadToUnload()
    {
        TinyRun run(5);
        run.writer.addNetwork(2);
        run.writer.trace().networks[0].startOfLife = LifeEvent{Origin};
        run.writer.trace().networks[1].startOfLife = LifeEvent{Origin + Period};
        run.writer.trace().networks[1].endOfLife = LifeEvent{Origin + 3 * Period};
        TimelineRig rig(run.trace());
        const Row lives = rig.row({RowKind::Lives});
        QCOMPARE(lives.lanes, 2);

        const QPoint second(qRound(rig.scene().scale.x(Origin + 2 * Period)),
                            qRound(rig.scene().laneRect(lives, 1).center().y()));
        rig.click(second);
        QCOMPARE(rig.selected(), Selected::ofNetwork(NetworkId(1)));
        QCOMPARE(platesOf(rig), (QStringList{u"start 1.000 ms"_s, u"end 3.000 ms"_s}));
        const QRectF drawn = rig.scene().spanRect(lives, rig.scene().selectedSpan);
        QVERIFY(std::abs(drawn.right() - rig.scene().scale.x(Origin + 3 * Period)) <= 1);

        const QPoint first = rig.pointAt(lives, Origin + 4 * Period);
        QVERIFY(rig.scene().describe(first).contains(u"no unload recorded"));
        rig.click(first);
        QCOMPARE(platesOf(rig).last(), u"no end recorded"_s);

        rig.press(Qt::Key_2);
        QCOMPARE(rig.labels().count(u"Network's life"_s), 2);
    }

    void theSelectedSpanHasBothInstantsOnTheAxis()
    {
        TimelineRig rig(TinyRun(5).trace());
        QVERIFY(platesOf(rig).isEmpty());
        rig.click(rig.pointAt(Executions, Origin + Period + 150'000));
        QCOMPARE(platesOf(rig), (QStringList{u"start 1.020 0 ms"_s, u"end 1.320 0 ms"_s}));

        // At either edge, out of view, and all but filling it.
        for (const Nanos begin : {0, 320'000, 1'010'000, 1'100'000, 3'000'000}) {
            rig.view.setVisibleRange({Origin + begin, Origin + begin + Period});
            const std::vector<InstantPlate> plates = instantPlates(rig.scene());
            QVERIFY(plates[0].rect.left() >= rig.scene().scale.left && plates[1].rect.right() <= rig.plot->width());
            QVERIFY(plates[0].rect.right() < plates[1].rect.left());
            for (const InstantPlate& plate : plates)
                QCOMPARE(rig.colorAt(plate.rect.topLeft().toPoint() + QPoint(1, 1)), Theme::current().accent);
        }
    }

    void gpuWorkHasATrackOfItsOwn()
    {
        TimelineRig rig(gpuRun());
        QCOMPARE(rig.labels().mid(0, 5),
                 (QStringList{u"Inferences"_s, u"Work and queueing"_s, u"Runtime's steps"_s, u"GPU"_s,
                              u"Kernels (estimated)"_s}));
        const QColor conv = rig.scene().colors.of(LayerId(0));
        const QPoint kernel = rig.pointAt({RowKind::GpuKernels, 0}, 550'000);
        QCOMPARE(rig.colorAt(kernel), conv);
        rig.click(kernel);
        QCOMPARE(rig.selected().layer, LayerId(0));
        QCOMPARE(platesOf(rig), (QStringList{u"start ≈ 300.0 µs"_s, u"end ≈ 600.0 µs"_s}));
        QVERIFY(rig.scene().describe(kernel).startsWith(u"gemm\nOf conv"));

        // The copy has its colour only where it copies.
        const QColor copy = rig.scene().colors.of(LayerId(1));
        QCOMPARE(rig.colorAt(rig.pointAt(Executions, 650'000)), copy);
        QVERIFY(rig.colorAt(rig.pointAt(Executions, 500'000)) != copy);
        QVERIFY(rig.scene().describe(rig.pointAt(Executions, 500'000)).contains(u"580 µs waiting for the GPU"));
    }

    void measuredKernelsAreNotCalledEstimated()
    {
        TimelineRig rig(gpuRun(false));
        const QPoint kernel = rig.pointAt({RowKind::GpuKernels, 0}, 550'000);
        rig.click(kernel);
        QCOMPARE(platesOf(rig), (QStringList{u"start 300.0 µs"_s, u"end 600.0 µs"_s}));
        QVERIFY(rig.labels().contains(u"Kernels") && !rig.labels().join(u' ').contains(u"estimated"));
        QVERIFY(!rig.scene().describe(kernel).contains(u"estimated"));
    }

    void aLayersRowShowsItsKernels()
    {
        TimelineRig rig(gpuRun());
        rig.press(Qt::Key_2);
        const Row conv = rig.row({RowKind::Layer, 0});
        QCOMPARE(rig.colorAt(rig.pointAt(conv, 550'000)), rig.scene().colors.of(LayerId(0)));
        const QPointF queueing(rig.scene().scale.x(5000), rig.scene().rectOf(conv).bottom() - 3);
        QVERIFY(rig.scene().describe(queueing).contains(u"10.0 µs to queue"));

        rig.click(rig.pointAt(conv, 100'000));
        rig.press(Qt::Key_Right);
        rig.press(Qt::Key_F);
        QCOMPARE(rig.view.visibleRange(), withMargin({300'000, 600'000}));

        showTrace(rig.document, loadTrace("blazeface-neon.23.08-aarch64.json"));
        const auto onCpu = std::ranges::find(rig.scene().rows.all(), Row::Kernels, &Row::strip);
        QVERIFY(onCpu != rig.scene().rows.all().end());
        const Maybe<LayerId> layer = Maybe<LayerId>(onCpu->subject);
        rig.click(rig.scene().foldRect(*onCpu).center().toPoint());
        QVERIFY(rig.row({RowKind::LayerKernels, layer}).lanes > 0);
    }

    void rowsAreNamedAndNoneIsEmpty()
    {
        for (const char* name :
             {"blazeface-neon.23.08-aarch64.json", "three-threads.23.08.bin", "late-activation.23.08.bin"}) {
            TimelineRig rig(loadTrace(name));
            for (const Qt::Key arrangement : {Qt::Key_1, Qt::Key_2}) {
                rig.press(arrangement);
                QVERIFY2(!rig.labels().join(u' ').contains(u"level") && !rig.labels().contains(u"Other events"), name);
                for (const Row& row : rig.scene().rows.all())
                    QVERIFY2(row.lanes > 0 || row.isHeading() || row.kind == RowKind::Counter || !row.canBeHidden(),
                             name);
            }
        }
    }

    void aRowIsShadedByHowBusyItIs()
    {
        // Thirds that are busy 1%, 25% and 100% of the time, with one long span in the first.
        constexpr Nanos Step = 10'000;
        constexpr Nanos Third = 10'000 * Step;
        TinyRun run;
        for (Nanos time = 0; time < 3 * Third; time += Step) {
            const Nanos length = time == Third / 4 ? 10 * Step
                : time < Third                     ? Step / 100
                : time < 2 * Third                 ? Step / 4
                                                   : Step;
            run.writer.addExecution({time, time + length}, 0, TinyRun::workloadOf(TinyRun::Conv), std::nullopt);
            time += length > Step ? length : 0;
        }
        TimelineRig rig(run.trace());
        const QColor full = rig.scene().colors.of(TinyRun::Conv);
        for (const RowKey row : {Executions, RowKey{RowKind::Layer, TinyRun::Conv}}) {
            const auto at = [&](Nanos time) { return strengthAt(rig, rig.pointAt(row, time), full); };
            QVERIFY2(at(Third / 2) > 0.2 && at(Third / 2) < 0.4, qPrintable(QString::number(at(Third / 2))));
            QVERIFY(at(3 * Third / 2) > 0.5 && at(3 * Third / 2) < 0.7);
            QCOMPARE(at(5 * Third / 2), 1.0);
            const auto pixel = static_cast<Nanos>(1 / rig.scene().scale.pixelsPerNano());
            QCOMPARE(std::max({at(Third / 4 - pixel), at(Third / 4), at(Third / 4 + pixel)}), 1.0);
            rig.press(Qt::Key_2);
        }
    }

    void theStripLiesApartOverItsOwnAxis()
    {
        TimelineRig rig(TinyRun(8).trace());
        auto* strip = rig.view.findChild<InferenceStrip*>();
        strip->grab();
        QVERIFY(strip->y() > rig.plot->geometry().bottom() + 2 && strip->xAxis->visible());
        const qsizetype tick = strip->xAxis->tickVectorLabels().indexOf(u"6"_s);
        QVERIFY(tick >= 0);
        QTest::mouseClick(strip, Qt::LeftButton, {},
                          {qRound(strip->xAxis->coordToPixel(strip->xAxis->tickVector()[tick])), 30});
        QCOMPARE(rig.selected().inference, InferenceId(5));
    }
};

NNSCOPE_SUITE(TestRowContent)
#include "tst_rowcontent.moc"
