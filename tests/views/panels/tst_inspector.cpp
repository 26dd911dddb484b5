// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "tests/views/panels/smallrun.h"
#include "views/charts/durationplot.h"
#include "views/inspector/factsview.h"
#include "views/inspector/inspector.h"

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

struct InspectorRig {
    Document document;
    Inspector inspector{document};
    FactsView& summary = widgetNamed<FactsView>(inspector, "Figures of the selection");
    FactsView& details = widgetNamed<FactsView>(inspector, "Details of the layer");

    explicit InspectorRig(TracePtr trace)
    {
        inspector.resize(280, 2000);
        inspector.show();
        showTrace(document, std::move(trace));
        settle();
    }

    const Trace& trace() const { return document.trace(); }
    const Selected& selected() const { return document.selection().current(); }
    QString text() const { return (summary.toPlainText() + u' ' + details.toPlainText()).simplified(); }

    void settle() const
    {
        QVERIFY(QTest::qWaitFor([this] { return !inspector.isBusy(); }, 120'000));
        (void)inspector.widget()->grab();
        QCoreApplication::processEvents();
    }

    void select(const Selected& selected)
    {
        document.selection().select(selected);
        settle();
        unfoldAll();
    }

    void unfoldAll()
    {
        for (FactsView* view : {&summary, &details}) {
            while (view->toPlainText().contains(u'▸'))
                clickLink(*view, u"▸"_s);
        }
    }

    void clickLink(FactsView& view, const QString& text) const
    {
        QTextCursor found = view.document()->find(text);
        QVERIFY(!found.isNull());
        found.setPosition(found.selectionStart() + 2);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(found).center());
        settle();
    }
};

TracePtr smallInspectorTrace()
{
    SmallRun run;
    run.addFiveInferences();
    run.addDetails();
    run.writer.trace().others.push_back({99, u"dma"_s, u"channel 0"_s, {{u"width"_s, u"128"_s}}});
    return run.writer.snapshot();
}

} // namespace

#define VERIFY_SAYS(rig, phrase) QVERIFY2((rig).text().contains(phrase), qPrintable((rig).text()))

class TestInspector : public QObject {
    Q_OBJECT

private slots:
    void overviewLeadsToTheHotSpots()
    {
        InspectorRig rig(smallInspectorTrace());
        QVERIFY(!rig.text().contains(u"Executions"));
        rig.unfoldAll();
        VERIFY_SAYS(rig, u"Executions 20");
        VERIFY_SAYS(rig, u"Most time body/a/conv 74.4% =SUM(A1:A9) 17.9% body/b/<b>relu</b> %1 7.4%");
        rig.clickLink(rig.summary, u"571 µs"_s);
        QCOMPARE(rig.selected(), Selected::ofInference(rig.trace(), InferenceId(4)));
    }

    void layerHasFiguresDetailsAndLinks()
    {
        InspectorRig rig(smallInspectorTrace());
        rig.document.selection().select(Selected::ofLayer(rig.trace(), SmallRun::Conv));
        rig.settle();
        VERIFY_SAYS(rig, u"body/a/conv Convolution2d · CpuAcc 250 µs per inference, 74.4% of the layers' time.");
        QVERIFY(!rig.text().contains(u"Median") && !rig.inspector.findChild<DurationPlot*>()->isVisible());
        rig.unfoldAll();
        for (const QStringView phrase :
             {u"Backend CpuAcc Kind Convolution2d Share 74.4% Per inference 250 µs Median 250 µs",
              u"In kernels 125 µs Executions 4 Total 1.00 ms MACs 500 k MAC/s 2.00 G", u"Method Winograd",
              u"Input 0 1×8×8×3 Float32", u"gemm 125 µs", u"Stride (2,2)", u"GUID 11"})
            VERIFY_SAYS(rig, phrase);
        rig.clickLink(rig.details, u"body/b/<b>relu</b> %1"_s);
        QCOMPARE(rig.selected().layer, SmallRun::Relu);

        rig.inspector.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&rig.inspector, 60'000));
        rig.details.setFocus();
        while (!rig.details.textCursor().selectedText().endsWith(u"conv")) {
            QVERIFY(rig.details.hasFocus());
            QTest::keyClick(&rig.details, Qt::Key_Tab);
        }
        QTest::keyClick(&rig.details, Qt::Key_Return);
        QCOMPARE(rig.selected().layer, SmallRun::Conv);
    }

    void aTensorIsListedOnce()
    {
        const QStringList run{dataPath("small-int8.23.08.bin"), dataPath("small-int8.23.08.json")};
        for (const QStringList& paths : {run, run + QStringList(dataPath("small-int8.tflite"))}) {
            InspectorRig rig(readInputs(paths));
            const auto layer = std::ranges::find(rig.trace().layers, OperatorFamily::Convolution, &Layer::family);
            rig.select(Selected::ofLayer(rig.trace(), LayerId(layer - rig.trace().layers.begin())));
            QVERIFY2(rig.text().count(layer->details.weights()->shapeText()) == 1, qPrintable(rig.text()));
        }
    }

    void describesEveryOtherSelection()
    {
        InspectorRig rig(smallInspectorTrace());
        rig.select(Selected::ofNetwork(NetworkId(0)));
        VERIFY_SAYS(rig, u"GUID 1 Layers 4 Connections 3");
        rig.select(Selected::ofWorkload(rig.trace(), SmallRun::workloadOf(SmallRun::Conv)));
        VERIFY_SAYS(rig, u"GUID 21 Wall clock, warm-up included Mean 2.00 ms");
        VERIFY_SAYS(rig, u"Total 10.0 ms in 5 executions");
        rig.select(Selected::ofExecution(rig.trace(), ExecutionId(13)));
        VERIFY_SAYS(
            rig,
            u"Duration 300 µs Start of life 3.000 101 000 s End of life 3.000 401 000 s Thread Thread 7 Typical "
            u"250 µs (+50.0 µs) In Inference 4");
        VERIFY_SAYS(rig, u"gemm 150 µs");
        rig.select({.other = 0});
        VERIFY_SAYS(rig, u"channel 0 Type dma GUID 99");
        VERIFY_SAYS(rig, u"width 128");
    }

    void inferenceNamesWhatMadeItSlower()
    {
        SmallRun run;
        for (const Nanos relu : {10, 10, 10, 10, 910, 10})
            run.addInference(relu > 10 ? 5020 : 5000, relu, relu > 10 ? 50 : 60);
        InspectorRig rig(run.writer.snapshot());
        rig.select(Selected::ofInference(rig.trace(), InferenceId(4)));
        VERIFY_SAYS(rig, u"Difference +910 µs");
        VERIFY_SAYS(rig, u"typical inference body/b/<b>relu</b> %1 +900 µs body/a/conv +20.0 µs =SUM(A1:A9) −10.0 µs");
        rig.clickLink(rig.details, u"body/b/"_s);
        QCOMPARE(rig.selected(), Selected::ofExecution(rig.trace(), ExecutionId(18)));
        rig.select(Selected::ofInference(rig.trace(), InferenceId(0)));
        VERIFY_SAYS(rig, u"Warm-up: it is left out");
    }

    void labelsAsyncLengthsAsEstimated()
    {
        InspectorRig rig(loadTrace("async.23.08.bin"));
        InferenceId inference{};
        while (inference + 1 < rig.trace().inferences.size() && !rig.trace().inferences[inference].isEstimated())
            ++inference;
        rig.select(Selected::ofInference(rig.trace(), inference));
        VERIFY_SAYS(rig, u"Its length is estimated");
    }

    void plotsLeadToExecutions()
    {
        InspectorRig rig(smallInspectorTrace());
        rig.select(Selected::ofLayer(rig.trace(), SmallRun::Conv));
        const QList<DurationPlot*> plots = rig.inspector.findChildren<DurationPlot*>();
        QVERIFY(!plots.isEmpty());
        for (DurationPlot* plot : plots) {
            QVERIFY(plot->isVisible());
            QVERIFY(!plot->positionOf(ExecutionId(1))); // The warm-up.
            plot->replot();
            QTest::mouseClick(plot, Qt::LeftButton, {}, plot->positionOf(ExecutionId(13)).value_or(QPoint()));
            QCOMPARE(rig.selected().execution, ExecutionId(13));
            QTest::keyClick(plot, Qt::Key_Left);
            QCOMPARE(rig.selected().execution, ExecutionId(9));
            rig.settle();
        }
        showTrace(rig.document, std::make_shared<Trace>());
        rig.settle();
        VERIFY_SAYS(rig, u"Nothing has been read yet");
    }

    void oneStallAmongManyRunsSurvives()
    {
        SmallRun run;
        for (Nanos count = 0; count <= 5000; ++count)
            run.addInference(count == 3210 ? 90'000 : 100 + count % 10, 1, 1);
        const LayerDurations durations = layerDurations(*computeStatistics(run.writer.snapshot()), SmallRun::Conv);
        constexpr ExecutionId Stall = ExecutionId(3210 * 4 + 1);
        QVERIFY(durations.lastBinIsOpen);
        QCOMPARE(durations.bins.back().count, 1);
        QCOMPARE(durations.bins.back().slowest, Stall);
        QCOMPARE(std::ranges::count(durations.bins, 500, &LayerDurations::Bin::count), 9);
        QVERIFY(durations.points.size() <= 600);
        QCOMPARE(std::ranges::count(durations.points, Stall, &LayerDurations::Point::execution), 1);
    }

    void aStoppedWalkVisitsNoRun()
    {
        const std::stop_source stop;
        stop.request_stop();
        const LayerDurations durations =
            layerDurations(*computeStatistics(smallInspectorTrace()), SmallRun::Conv, stop.get_token());
        QVERIFY(durations.points.empty());
        QCOMPARE(std::ranges::max(durations.bins, {}, &LayerDurations::Bin::count).count, 0);
    }

    void sumsSeveralLayers()
    {
        InspectorRig rig(smallInspectorTrace());
        rig.document.selection().selectLayers(rig.trace(), {SmallRun::Formula, SmallRun::Conv});
        rig.settle();
        VERIFY_SAYS(rig, u"2 layers 310 µs per inference, 92.3% of the layers' time.");
        rig.unfoldAll();
        VERIFY_SAYS(rig, u"Share 92.3% Per inference 310 µs In kernels 125 µs Executions 8 Total 1.24 ms MACs 500 k");
        VERIFY_SAYS(rig, u"By backend CpuAcc 250 µs CpuRef 60.0 µs");
        rig.clickLink(rig.summary, u"=SUM"_s);
        QCOMPARE(rig.document.selection().layers(), std::vector<LayerId>{SmallRun::Formula});
    }

    void saysWhatHasNoEnd()
    {
        SmallRun run;
        run.addFiveInferences();
        run.writer.trace().networks[0].startOfLife = LifeEvent{2'000'000'000, 0};
        const std::shared_ptr<Trace> trace = run.writer.snapshot();
        trace->unfinished.push_back(
            {{4'500'000'000, 4'500'000'000}, 0, SmallRun::workloadOf(SmallRun::Conv), InferenceId(4), 77});
        InspectorRig rig(trace);
        rig.select(Selected::ofNetwork(NetworkId(0)));
        VERIFY_SAYS(rig, u"Start of life 2.000 000 000 s End of life No end Thread Thread 7 GUID 1");
        rig.select(Selected::ofInference(rig.trace(), InferenceId(4)));
        VERIFY_SAYS(
            rig, u"Duration 571 µs Start of life 4.000 000 000 s End of life 4.000 571 000 s Thread Thread 7 GUID 104");
        VERIFY_SAYS(
            rig,
            u"without an end Of body/a/conv Start of life 4.500 000 000 s End of life No end Thread Thread 7 GUID 77");
    }
};

NNSCOPE_SUITE(TestInspector)
#include "tst_inspector.moc"
