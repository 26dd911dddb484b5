// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/panels/smallrun.h"
#include "views/charts/chartcanvas.h"
#include "views/panels/chartspanel.h"

#include <QListWidget>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

struct ChartsRig {
    Document document;
    ChartsPanel panel{document};
    QListWidget& list = *panel.findChild<QListWidget*>();
    ChartCanvas& canvas = *panel.findChild<ChartCanvas*>();

    explicit ChartsRig(TracePtr trace)
    {
        panel.resize(800, 300);
        panel.show();
        showTrace(document, std::move(trace));
        settle();
    }

    void settle() const
    {
        QVERIFY(QTest::qWaitFor([this] { return !document.isBusy() && !panel.isBusy(); }, 120'000));
        QCoreApplication::processEvents();
        (void)canvas.grab();
    }

    void choose(const QString& label) const
    {
        clickRow(list, list.indexFromItem(list.findItems(label, Qt::MatchExactly).first()));
        settle();
    }

    void click(std::size_t target, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseClick(&canvas, Qt::LeftButton, modifiers, canvas.targets().at(target).area.center().toPoint());
    }

    QString bars() const
    {
        QStringList texts;
        for (const ChartTarget& target : canvas.targets())
            texts << target.description.simplified();
        return texts.join(u'|');
    }
};

TracePtr smallChartTrace()
{
    SmallRun run;
    run.addFiveInferences();
    run.addDetails();
    return run.writer.snapshot();
}

} // namespace

class TestChartsPanel : public QObject {
    Q_OBJECT

private slots:
    void kindsAreLinkedToTheSelection()
    {
        ChartsRig rig(smallChartTrace());
        Selection& selection = rig.document.selection();
        rig.choose(u"Time by kind"_s);
        QCOMPARE(rig.bars(),
                 u"Convolution2d 250 µs · 74.4% · 1 layer|Unknown kind 61.0 µs · 18.2% · 2 layers|"
                 "Activation 25.0 µs · 7.4% · 1 layer"_s);
        rig.click(1);
        QCOMPARE(selection.layers(), (std::vector<LayerId>{SmallRun::Input, SmallRun::Formula}));
        QCOMPARE(selection.current().layer, SmallRun::Formula);
        rig.click(0, Qt::ControlModifier);
        rig.click(1, Qt::ControlModifier);
        QCOMPARE(selection.layers(), std::vector<LayerId>{SmallRun::Conv});
        QTest::keyClick(&rig.canvas, Qt::Key_Down);
        QTest::keyClick(&rig.canvas, Qt::Key_Down);
        QCOMPARE(selection.layers(), std::vector<LayerId>{SmallRun::Relu});

        const QPoint onFirstRow(2, qRound(rig.canvas.targets()[0].area.center().y()));
        QCOMPARE(rig.canvas.grab().toImage().pixelColor(onFirstRow), Theme::current().background);
        selection.select(Selected::ofLayer(rig.document.trace(), SmallRun::Conv));
        QVERIFY(rig.canvas.grab().toImage().pixelColor(onFirstRow) != Theme::current().background);
    }

    void kernelsAddUpToTheLayers()
    {
        ChartsRig rig(smallChartTrace());
        rig.choose(u"Time by kernel"_s);
        QCOMPARE(rig.bars(), u"Outside kernels 211 µs · 62.8% · 4 layers|gemm 125 µs · 37.2% · 1 layer"_s);
        QCOMPARE(rig.panel.charts().front().name, u"kernels"_s);
    }

    void totalsWillDoButForLatency()
    {
        SmallRun run;
        run.addDetails();
        run.writer.setInferenceTotals(NetworkId(0), {.count = 10, .total = 5'000'000});
        run.writer.setWorkloadTotals(SmallRun::workloadOf(SmallRun::Conv), {.count = 10, .total = 3'000'000});
        run.writer.setWorkloadTotals(SmallRun::workloadOf(SmallRun::Relu), {.count = 10, .total = 1'000'000});
        run.writer.trace().layers[SmallRun::Conv].details.kernels[0].total = 2'500'000;
        const ChartsRig rig(run.writer.snapshot());
        rig.choose(u"Time by kind"_s);
        QCOMPARE(rig.bars(), u"Convolution2d 300 µs · 75.0% · 1 layer|Activation 100 µs · 25.0% · 1 layer"_s);
        rig.choose(u"Time by kernel"_s);
        QCOMPARE(rig.bars(), u"gemm 250 µs · 62.5% · 1 layer|Outside kernels 150 µs · 37.5% · 2 layers"_s);
        rig.choose(u"Latency"_s);
        QVERIFY(rig.bars().isEmpty() && rig.canvas.accessibleDescription().contains(u"only totals"));
    }

    void latencyLeadsToTheSlowInference()
    {
        SmallRun run;
        for (Nanos number = 0; number <= 101; ++number)
            run.addInference(number == 40 ? 50'000 : 100 + number, 1, 1);
        ChartsRig rig(run.writer.snapshot());
        rig.choose(u"Latency"_s);
        // Without the warm-up and the stall, they take 204 to 304 µs.
        QCOMPARE(rig.document.statistics()->networks[0].time.p99, 304'000);

        rig.click(rig.canvas.targets().size() - 1);
        QCOMPARE(rig.document.selection().current(), Selected::ofInference(rig.document.trace(), InferenceId(40)));
        QTest::keyClick(&rig.canvas, Qt::Key_Left);
        QCOMPARE(rig.document.selection().current().inference, InferenceId(101));
        for (const InferenceId inference : {InferenceId(0), InferenceId(1)}) {
            rig.document.selection().select(Selected::ofInference(rig.document.trace(), inference));
            QCOMPARE(rig.canvas.isSelected(rig.canvas.targets().front()), inference == 1);
        }
    }

    void followsTheNetworkAndSaysWhatIsMissing()
    {
        ChartsRig rig(loadTrace("three-threads.23.08.bin"));
        rig.choose(u"Time by kernel"_s);
        QVERIFY(rig.canvas.accessibleDescription().contains(u"no times of kernels"));
        rig.choose(u"Latency"_s);
        rig.document.selection().select(Selected::ofNetwork(NetworkId(2)));
        rig.settle();
        QVERIFY(rig.canvas.accessibleDescription().startsWith(u"Latency: Network 3 (10 layers)"));
        showTrace(rig.document, std::make_shared<Trace>());
        rig.settle();
        QVERIFY(rig.bars().isEmpty());
    }
};

NNSCOPE_SUITE(TestChartsPanel)
#include "tst_chartspanel.moc"
