// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/timeline/inferencestrip.h"

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestNavigation : public QObject {
    Q_OBJECT

    static constexpr Nanos Origin = TinyRun::Origin;
    static constexpr Nanos Period = TinyRun::Period;
    static constexpr RowKey Executions{RowKind::Executions, 0};

    static bool shows(const TimelineRig& rig, TimeRange span)
    {
        return rig.view.visibleRange().contains(span.begin) && rig.view.visibleRange().contains(span.end);
    }

private slots:
    void wheelZoomsAboutThePointerDownToNanoseconds()
    {
        TimelineRig rig(TinyRun(5).trace());
        QCOMPARE(rig.view.visibleRange(), rig.document.trace().extent);
        const QPoint pointer(500, 100);
        const Nanos under = rig.scene().scale.timeAt(pointer.x());
        for (int notch = 0; notch < 60; ++notch)
            rig.wheel(pointer, {0, 120});
        QCOMPARE(rig.view.visibleRange().length(), 10);
        QVERIFY(std::abs(rig.scene().scale.timeAt(pointer.x()) - under) < 20);
        for (int notch = 0; notch < 60; ++notch)
            rig.wheel(pointer, {0, -120});
        QCOMPARE(rig.view.visibleRange(), rig.document.trace().extent);
        QVERIFY(!rig.document.coverage().range);
    }

    void dragTouchpadAndKeysMove()
    {
        TimelineRig rig(TinyRun(5).trace());
        const Nanos length = std::llround(rig.scene().scale.width) * 1024;
        const Nanos begin = Origin + Period;
        rig.view.setVisibleRange({begin, begin + length});
        rig.drag({500, 100}, {600, 100}, Qt::MiddleButton);
        QCOMPARE(rig.view.visibleRange().begin, begin - 102'400);
        rig.drag({700, 100}, {500, 100}, Qt::LeftButton, Qt::ShiftModifier);
        QVERIFY(!rig.document.selection().measuredRange());
        QCOMPARE(rig.view.visibleRange(), (TimeRange{begin + 102'400, begin + 102'400 + length}));
        QCOMPARE(rig.selected(), Selected());
        rig.wheel({600, 100}, {200, 8}, {100, 4});
        QCOMPARE(rig.view.visibleRange().begin, begin);
        rig.press(Qt::Key_D);
        QCOMPARE(rig.view.visibleRange().begin, begin + length / 8);
        rig.press(Qt::Key_A);
        QCOMPARE(rig.view.visibleRange().begin, begin);

        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, {500, 100},
                                  {500, 100}, {500, 100}, 1.0, {});
        QCoreApplication::sendEvent(rig.plot, &pinch);
        QCOMPARE(rig.view.visibleRange().length(), length / 2);
        rig.press(Qt::Key_W);
        QVERIFY(rig.view.visibleRange().length() < length * 4 / 10);
        rig.press(Qt::Key_S);
        QVERIFY(std::abs(rig.view.visibleRange().length() - length / 2) <= 2);
        rig.press(Qt::Key_Home);
        QCOMPARE(rig.view.visibleRange(), rig.document.trace().extent);
    }

    void clickAndArrowsSelect()
    {
        TimelineRig rig(TinyRun(5).trace());
        const Trace& trace = rig.document.trace();
        rig.click(rig.pointAt(Executions, Origin + 2 * Period + 150'000));
        QCOMPARE(rig.selected(), Selected::ofExecution(trace, ExecutionId(7)));
        QCOMPARE(rig.view.visibleRange(), trace.extent);
        rig.press(Qt::Key_F);
        QCOMPARE(rig.view.visibleRange(), (TimeRange{Origin + 2 * Period + 8'000, Origin + 2 * Period + 332'000}));
        rig.press(Qt::Key_Right);
        rig.press(Qt::Key_Right);
        QCOMPARE(rig.selected().execution, ExecutionId(9));
        QVERIFY(shows(rig, trace.executions[9].span()));
        rig.press(Qt::Key_Left);
        QCOMPARE(rig.selected().execution, ExecutionId(8));
        rig.press(Qt::Key_Up);
        QCOMPARE(rig.selected(), Selected::ofInference(trace, InferenceId(2)));
        rig.press(Qt::Key_Down);
        QCOMPARE(rig.selected().execution, ExecutionId(7));
        rig.press(Qt::Key_Escape);
        QCOMPARE(rig.selected(), Selected());
    }

    void hoverNamesTheSpanAsText()
    {
        TimelineRig rig(TinyRun(5).trace());
        const QPoint position = rig.pointAt(Executions, Origin + Period + 150'000);
        QTest::mouseMove(rig.view.windowHandle(), rig.plot->mapTo(&rig.view, position));
        QTRY_COMPARE_WITH_TIMEOUT(rig.document.selection().hovered(), std::vector<LayerId>{TinyRun::Conv}, 60'000);
        const QString text = QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
        QVERIFY2(text.contains(u"<b>conv</b> %1") && text.contains(u"1.020") && text.contains(u"300 µs"),
                 qPrintable(text));
        QToolTip::hideText();
    }

    void selectionElsewhereIsRevealed()
    {
        TimelineRig rig(loadTrace(SsdSample));
        const Trace& trace = rig.document.trace();
        rig.press(Qt::Key_2);
        QCOMPARE(rig.view.arrangement(), Arrangement::ByLayer);
        rig.click(rig.scene().foldRect(rig.row({RowKind::Network, 0})).center().toPoint());
        QCOMPARE(rig.labels().mid(0, 2), (QStringList{trace.networks[0].label, u"Inference rate"_s}));

        const auto execution = ExecutionId(trace.executions.size() - 20);
        rig.document.selection().select(Selected::ofExecution(trace, execution));
        const Row& row = rig.row({RowKind::Layer, hostOf(trace, rig.selected().layer)});
        const QRectF rect = rig.scene().spanRect(row, {SpanSort::Execution, execution});
        QVERIFY(rect.width() >= 4 && rect.top() >= TimelineScene::RulerHeight && rect.bottom() <= rig.plot->height());
        QCOMPARE(rig.colorAt({qRound(rect.center().x()), qRound(rect.top())}), Theme::current().accent);
    }

    void measuringFiltersOnlyWhenAsked()
    {
        TimelineRig rig(TinyRun(5).trace());
        const TimeScale scale = rig.scene().scale;
        const TimeRange range{scale.timeAt(400), scale.timeAt(650)};
        const QPoint outside = rig.pointAt(Executions, Origin + 150'000);
        const QColor plain = rig.colorAt(outside);
        rig.drag({650, 10}, {400, 10});
        QCOMPARE(rig.document.selection().measuredRange(), range);
        QVERIFY(!rig.document.coverage().range);

        auto* button = rig.plot->findChild<QPushButton*>();
        QVERIFY(button->isVisible());
        QTest::mouseClick(button, Qt::LeftButton);
        QCOMPARE(rig.document.coverage().range, range);
        QVERIFY(!button->isVisible());
        QVERIFY(rig.colorAt(outside) != plain);

        rig.click(outside);
        rig.press(Qt::Key_M);
        QCOMPARE(rig.document.selection().measuredRange(), rig.document.trace().executions[1].span());
        rig.press(Qt::Key_Escape);
        QVERIFY(!rig.document.selection().measuredRange());
        QCOMPARE(rig.selected().execution, ExecutionId(1));
    }

    void draggingOverTheRowsMeasuresAsItGoes()
    {
        TimelineRig rig(TinyRun(5).trace());
        const Selection& selection = rig.document.selection();
        const TimeScale scale = rig.scene().scale;
        const int y = rig.pointAt(Executions, Origin).y();
        QTest::mousePress(rig.plot, Qt::LeftButton, {}, {400, y});
        for (const int x : {450, 600, 300}) {
            QTest::mouseMove(rig.plot, {x, y});
            QCOMPARE(selection.measuredRange(),
                     (TimeRange{scale.timeAt(std::min(x, 400)), scale.timeAt(std::max(x, 400))}));
        }
        rig.press(Qt::Key_Escape);
        QTest::mouseMove(rig.plot, {200, y});
        QTest::mouseRelease(rig.plot, Qt::LeftButton, {}, {200, y});
        QVERIFY(!selection.measuredRange());
        QCOMPARE(rig.view.visibleRange(), scale.visible);
        QCOMPARE(rig.selected(), Selected());

        rig.drag({400, y}, {600, y});
        QVERIFY(selection.measuredRange());
        rig.click(rig.pointAt(Executions, Origin + 150'000));
        QVERIFY(!selection.measuredRange() && rig.selected().execution);
    }

    void commandsAndStripGoToInferences()
    {
        TinyRun run;
        for (const Nanos convTime : {850'000, 300'000, 700'000, 310'000, 290'000, 320'000})
            run.infer(convTime);
        TimelineRig rig(run.trace());
        const auto isAt = [&](InferenceId inference) {
            return rig.selected().inference == inference && rig.view.visibleRange().length() < Period
                && shows(rig, rig.document.trace().inferences[inference].span());
        };
        rig.press(Qt::Key_X);
        QVERIFY(isAt(InferenceId(2)));
        rig.press(Qt::Key_C);
        QVERIFY(isAt(InferenceId(3)));
        rig.press(Qt::Key_N);
        QVERIFY(isAt(InferenceId(4)));
        rig.press(Qt::Key_P);
        QVERIFY(isAt(InferenceId(3)));

        auto* strip = rig.view.findChild<InferenceStrip*>();
        const QRectF area = strip->barArea();
        QTest::mouseClick(strip, Qt::LeftButton, {}, QPoint(qRound(area.left() + area.width() * 1.5 / 6), 30));
        QVERIFY(isAt(InferenceId(1)));
    }

    void theWorstInferenceWinsItsBar()
    {
        TinyRun run(6000);
        run.infer(800'000);
        for (int count = 0; count < 5999; ++count)
            run.infer();
        TimelineRig rig(run.trace());
        auto* strip = rig.view.findChild<InferenceStrip*>();
        const QPoint middle = strip->barArea().center().toPoint();
        QTRY_VERIFY_WITH_TIMEOUT(strip->barAt(middle), 60'000);
        const QImage picture = strip->grab().toImage();
        QList<int> outliers;
        for (int x = qRound(strip->barArea().left()); x < picture.width(); ++x) {
            if (picture.pixelColor(x, 10) == Theme::current().outlier)
                outliers << x;
        }
        QCOMPARE(outliers.size(), 1);
        QTest::mouseClick(strip, Qt::LeftButton, {}, QPoint(outliers.front(), 10));
        QCOMPARE(rig.selected().inference, InferenceId(6000));
    }

    void followsLiveDataUntilTheUserMoves()
    {
        TinyRun run(5);
        TimelineRig rig(run.trace());
        const auto grow = [&] {
            run.infer();
            rig.update(run.trace());
            return rig.document.trace().extent.end;
        };
        rig.document.setLive(true);
        Nanos end = grow();
        QCOMPARE(rig.view.visibleRange().end, end);

        rig.click(rig.pointAt(Executions, Origin + 150'000));
        rig.wheel({500, 100}, {0, 360});
        const TimeRange frozen = rig.view.visibleRange();
        grow();
        QCOMPARE(rig.view.visibleRange(), frozen);
        QCOMPARE(rig.scene().selectedSpan, (SpanRef{SpanSort::Execution, 1}));

        rig.press(Qt::Key_L);
        end = grow();
        QCOMPARE(rig.view.visibleRange(), (TimeRange{end - frozen.length(), end}));
        rig.press(Qt::Key_L);
        grow();
        QCOMPARE(rig.view.visibleRange().end, end);
    }

    void scrollPositionSurvivesUpdates()
    {
        TinyRun run(2);
        for (int layer = 0; layer < 100; ++layer) {
            const WorkloadId workload = run.writer.addWorkload(
                run.writer.addLayer(NetworkId(0), 1000 + layer, u"extra %1"_s.arg(layer)), {}, {});
            run.writer.addExecution({run.next + layer, run.next + layer + 1}, 0, workload, std::nullopt);
        }
        TimelineRig rig(run.trace());
        rig.view.setArrangement(Arrangement::ByLayer);
        rig.wheel({40, 100}, {0, -1200});
        QCOMPARE(rig.scene().scroll, 600.0);
        QCOMPARE(rig.view.findChild<QScrollBar*>(QString(), Qt::FindDirectChildrenOnly)->value(), 600);
        const RowKey top = rig.scene().visibleRows().front();
        // An overlapping execution makes a row above taller.
        run.writer.addExecution({Origin, Origin + Period}, 0, TinyRun::workloadOf(TinyRun::Relu), std::nullopt);
        rig.update(run.trace());
        QVERIFY(rig.scene().scroll > 600);
        QVERIFY(top == RowKey(rig.scene().visibleRows().front()));
    }

    void tinyViewsAndEmptyTracesTakeAnyKey()
    {
        for (const TracePtr& trace :
             {TinyRun().trace(), TracePtr(std::make_shared<Trace>()), loadTrace("lost-packets.23.08.bin"),
              loadTrace("async.23.08.bin"), loadTrace("late-activation.23.08.bin"),
              loadTrace("cases/fallback-gpu-to-cpuacc.log"), loadTrace("three-threads.23.08.bin")}) {
            TimelineRig rig(trace);
            rig.view.resize(rig.view.minimumSizeHint());
            const std::array keys{Qt::Key_W,     Qt::Key_S,      Qt::Key_A,      Qt::Key_D,        Qt::Key_F,
                                  Qt::Key_N,     Qt::Key_P,      Qt::Key_X,      Qt::Key_M,        Qt::Key_1,
                                  Qt::Key_2,     Qt::Key_Up,     Qt::Key_Down,   Qt::Key_Down,     Qt::Key_Left,
                                  Qt::Key_Right, Qt::Key_Return, Qt::Key_Escape, Qt::Key_PageDown, Qt::Key_C,
                                  Qt::Key_K,     Qt::Key_H};
            QRandomGenerator random(1);
            for (int step = 0; step < 300; ++step) {
                rig.press(keys[random.bounded(static_cast<int>(keys.size()))]);
                rig.plot->repaint();
                const TimeRange visible = rig.view.visibleRange();
                QVERIFY(visible.length() >= 10 && visible.begin >= trace->extent.begin);
                QVERIFY(visible.end <= std::max(trace->extent.end, trace->extent.begin + 10));
            }
        }
    }

    void buttonsHaveNamesAndNeedRows()
    {
        TimelineRig rig(std::make_shared<Trace>());
        QToolButton* button = rig.button(u"Whole Run"_s);
        QVERIFY(!button->isEnabled());
        showTrace(rig.document, TinyRun(3).trace());
        QTest::mouseClick(button, Qt::LeftButton);
        QCOMPARE(rig.view.visibleRange(), rig.document.trace().extent);
    }

    void tabComesBackToTheTimeline()
    {
        TimelineRig rig(loadTrace("three-threads.23.08.bin"));
        QStringList stops;
        for (int count = 0; count < 4; ++count) {
            QTest::keyClick(rig.view.focusWidget(), Qt::Key_Tab);
            stops << rig.view.focusWidget()->accessibleName();
        }
        QCOMPARE(stops.join(u'|'), u"Inference strip|Colour|Rows|Timeline"_s);
    }

    void anotherTraceStartsAfresh()
    {
        TimelineRig rig(loadTrace("three-threads.23.08.bin"));
        rig.document.selection().select(Selected::ofExecution(rig.document.trace(), ExecutionId(100)));
        rig.document.selection().mark({LayerId(12), LayerId(13)});
        showTrace(rig.document, TinyRun(1).trace());
        QCOMPARE(rig.view.visibleRange(), (TimeRange{Origin, Origin + 420'000}));
        QCOMPARE(rig.colorAt(rig.pointAt(Executions, Origin + 150'000)), rig.scene().colors.of(TinyRun::Conv));
    }
};

NNSCOPE_SUITE(TestNavigation)
#include "tst_navigation.moc"
