// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "tests/views/graph/graphrig.h"
#include "views/export/charttable.h"

#include <QToolBar>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestGraphLevels : public QObject {
    Q_OBJECT

    static bool isOpen(const GraphRig& rig, LayerId layer)
    {
        return !rig.canvas.scene()->contents[*rig.graph().nodeOf(layer)].workloads.empty();
    }

private slots:
    void aNetworkOpensToItsLayers()
    {
        GraphRig rig(loadTrace("three-threads.23.08.bin"));
        rig.type(Qt::Key_1);
        QCOMPARE(rig.graph().nodes.size(), 3);
        double whole = 0;
        for (const NetworkStatistics& network : rig.document.statistics()->networks)
            whole += static_cast<double>(network.time.total);
        QCOMPARE(rig.canvas.looks().nodes[1].share,
                 static_cast<double>(rig.document.statistics()->networks[1].time.total) / whole);

        rig.click(rig.placeOf(Selected::ofNetwork(NetworkId(1))).center());
        QCOMPARE(rig.selection.current(), Selected::ofNetwork(NetworkId(1)));
        rig.type(Qt::Key_Down);
        QCOMPARE(rig.selection.current(), Selected::ofNetwork(NetworkId(2)));

        QTest::mouseDClick(&rig.canvas, Qt::LeftButton, {}, rig.placeOf(Selected::ofNetwork(NetworkId(1))).center());
        rig.settle();
        QCOMPARE(rig.canvas.scene()->level, GraphLevel::Block);
        QCOMPARE(rig.canvas.scene()->groups->network, NetworkId(1));
        QVERIFY(rig.showsWhole());
    }

    void aSelectionStaysInSightThroughTheLevels()
    {
        GraphRig rig(loadTrace("three-threads.23.08.bin"));
        rig.type(Qt::Key_1);
        const Trace& trace = rig.document.trace();
        const LayerId layer = rig.layer("step_7");
        const Selected workload = Selected::ofWorkload(trace, trace.layers[layer].workloads.front());
        rig.selection.select(workload);
        rig.settle();
        QCOMPARE(rig.canvas.currentNode(), trace.layers[layer].network);
        QVERIFY(rig.isRinged(layer, Theme::current().accent));

        rig.press(u"Blocks"_s);
        QVERIFY(rig.showsLegibly(layer) && !isOpen(rig, layer));
        rig.press(u"Workloads"_s);
        QVERIFY(rig.showsLegibly(layer) && isOpen(rig, layer));
        QVERIFY(rig.boxOf(layer).contains(rig.placeOf(workload), true));
        QCOMPARE(rig.selection.current(), workload);

        const ChartOffer offer = rig.view.charts().front();
        QVERIFY(makerOf(offer)({rig.document.statistics()}, offer.currentOptions(), {}).title.contains(u"workload"));
    }

    void withoutASelectionTheMiddleStaysInSight()
    {
        GraphRig rig(chainTrace(unscopedNames(60), LayerId(40)));
        rig.type(Qt::Key_4);
        QVERIFY(rig.showsLegibly(LayerId(40)));
        rig.type(Qt::Key_3);
        QVERIFY(rig.showsLegibly(LayerId(40)));
    }

    void workloadsAreSelectedBothWays()
    {
        GraphRig rig(chainTrace(unscopedNames(300), LayerId(5)));
        const Trace& trace = rig.document.trace();
        rig.type(Qt::Key_4);
        rig.click(rig.placeOf(Selected::ofWorkload(trace, WorkloadId(5))).center());
        QCOMPARE(rig.selection.current(), Selected::ofWorkload(trace, WorkloadId(5)));
        rig.type(Qt::Key_Down);
        QCOMPARE(rig.selection.current(), Selected::ofLayer(trace, LayerId(6)));
        rig.type(Qt::Key_Down);
        QCOMPARE(rig.selection.current(), Selected::ofWorkload(trace, WorkloadId(6)));
        const QImage withWorkload = rig.canvas.grab().toImage();
        rig.type(Qt::Key_Up);
        QCOMPARE(rig.selection.current(), Selected::ofLayer(trace, LayerId(6)));
        QVERIFY(rig.canvas.grab().toImage() != withWorkload);

        rig.selection.select(Selected::ofExecution(trace, ExecutionId(250)));
        rig.settle();
        QVERIFY(rig.showsLegibly(LayerId(250)) && isOpen(rig, LayerId(250)));
    }

    void oneLayerOpensInPlace()
    {
        GraphRig rig(chainTrace(unscopedNames(30), LayerId(10)));
        rig.type(Qt::Key_3);
        const QPoint corner = rig.boxOf(LayerId(10)).topRight();
        rig.click(corner + QPoint(-10, 10));
        QVERIFY(isOpen(rig, LayerId(10)) && !isOpen(rig, LayerId(11)));
        QVERIFY(std::abs(rig.boxOf(LayerId(10)).top() - corner.y()) <= 2);

        rig.click(rig.boxOf(LayerId(9)).center());
        rig.type(Qt::Key_Return);
        QVERIFY(isOpen(rig, LayerId(9)) && isOpen(rig, LayerId(10)));
        rig.type(Qt::Key_Backspace);
        QVERIFY(!isOpen(rig, LayerId(9)) && isOpen(rig, LayerId(10)));
        QTest::mouseDClick(&rig.canvas, Qt::LeftButton, {}, rig.boxOf(LayerId(9)).center());
        rig.settle();
        QVERIFY(isOpen(rig, LayerId(9)));
    }

    void backspaceLeadsOutToTheNetworks()
    {
        GraphRig rig(chainTrace(unscopedNames(3)));
        rig.type(Qt::Key_H);
        rig.type(Qt::Key_Backspace);
        QCOMPARE(rig.canvas.scene()->level, GraphLevel::Network);
        rig.type(Qt::Key_Return);
        QCOMPARE(rig.canvas.scene()->level, GraphLevel::Block);
        QCOMPARE(rig.selection.current().layer, LayerId(0));
    }

    void aModelOpensOnItsMostWork()
    {
        std::vector<double> work(300, 1e3);
        work[222] = 1e6;
        GraphRig rig(modelTrace(work));
        rig.view.resize(400, 1000);
        rig.settle();
        QVERIFY(rig.showsLegibly(LayerId(222)));
        QVERIFY(rig.text(u"graphLegend"_s).contains(u"of the work"));
    }

    void theControlsFitOneNarrowRow()
    {
        GraphRig rig(loadTrace("three-threads.23.08.bin"));
        rig.view.resize(340, 400);
        rig.settle();
        QCOMPARE(rig.view.width(), 340);
        const auto* bar = rig.view.findChild<QToolBar*>();
        QCOMPARE(bar->actions().size(), 6);
        for (QAction* action : bar->actions()) {
            const QWidget* control = bar->widgetForAction(action);
            QVERIFY(control->isVisible() && bar->rect().contains(control->geometry()));
        }
        QVERIFY(bar->height() < 40);
    }
};

NNSCOPE_SUITE(TestGraphLevels)
#include "tst_graphlevels.moc"
