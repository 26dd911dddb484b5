// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/itemroles.h"
#include "model/formats/inputs.h"
#include "model/report/layertable.h"
#include "model/report/tabledata.h"
#include "tests/support/fixtures.h"
#include "tests/support/menus.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "tests/views/panels/smallrun.h"
#include "views/panels/layerspanel.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSettings>
#include <QSignalSpy>
#include <QTreeView>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

struct LayersRig {
    Document document;
    LayersPanel panel{document};
    QTreeView& view = *panel.findChild<QTreeView*>();
    SortedTable& model = *qobject_cast<SortedTable*>(view.model());
    TableModel& source = *qobject_cast<TableModel*>(model.sourceModel());
    QAbstractItemModelTester sourceTester{&source};
    QAbstractItemModelTester tester{&model};

    explicit LayersRig(TracePtr trace)
    {
        panel.resize(1280, 190);
        panel.show();
        document.replace(std::move(trace));
        settle();
    }

    void settle() const
    {
        QVERIFY(QTest::qWaitFor([this] { return !document.isBusy() && !panel.isBusy(); }, 120'000));
    }
    QString cell(int row, const char* column) const { return cellAt(model, row, source.table().columnOf(column)); }
    bool shows(const char* column) const { return !view.isColumnHidden(source.table().columnOf(column)); }
    void toggleColumn(const QString& title) const
    {
        for (QPushButton* button : panel.findChildren<QPushButton*>()) {
            if (button->text() == u"Columns") {
                button->menu()->popup({});
                chooseEntry(button->menu(), title);
            }
        }
    }

    void groupBy(GroupBy by) const
    {
        widgetNamed<QComboBox>(panel, "Group by").setCurrentIndex(static_cast<int>(by));
        settle();
    }

    void clickHeader(const char* column) const
    {
        const QHeaderView* header = view.header();
        const int section = source.table().columnOf(column);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(section) + header->sectionSize(section) / 2, 5});
    }
};

TracePtr smallTableTrace(bool withDetails = false)
{
    SmallRun run;
    run.addFiveInferences();
    if (withDetails)
        run.addDetails();
    return run.writer.snapshot();
}

} // namespace

class TestLayersPanel : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale::c()); }

    void init() { QSettings().clear(); }

    void showsFiguresWithoutWarmUp()
    {
        const LayersRig rig(smallTableTrace());
        QCOMPARE(rig.model.rowCount(), 4);
        QStringList top;
        for (int column = 0; column < rig.model.columnCount(); ++column) {
            if (!rig.view.isColumnHidden(column))
                top << cellAt(rig.model, 0, column);
        }
        QCOMPARE(top.join(u'|'), u"body/a/conv|CpuAcc|74.4%|250 µs"_s);
        // The deviation of 100, 200, 300 and 400 is 129.1.
        QCOMPARE(rig.cell(0, "deviation"), u"129 µs"_s);
    }

    void chosenColumnsAreRememberedAndNamesStayInSight()
    {
        LayersRig rig(smallTableTrace(true));
        rig.panel.resize(420, 190);
        for (const QString& title : {u"Median"_s, u"p95"_s, u"Backend"_s})
            rig.toggleColumn(title);
        QVERIFY(rig.shows("median") && !rig.shows("backend"));
        QVERIFY(LayersRig(smallTableTrace()).shows("p95"));

        auto& names = widgetNamed<QTreeView>(rig.panel, "Layers: names");
        QVERIFY(names.isHidden());
        QTRY_VERIFY(rig.view.horizontalScrollBar()->maximum() > 0);
        rig.view.horizontalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
        QVERIFY(names.isVisible() && rig.view.columnViewportPosition(0) < 0);
        clickRow(names, rig.model.index(1, 0));
        QCOMPARE(rig.document.selection().current().layer, SmallRun::Formula);
        QVERIFY(names.isVisible());

        rig.toggleColumn(u"Only the Usual"_s);
        QVERIFY(!rig.shows("median") && rig.shows("backend"));
    }

    void kindsShowWhereTheNamesDoNotTellThem()
    {
        QVERIFY(!LayersRig(readInputs({dataPath("blazeface.23.08.json")})).shows("kind"));
        QVERIFY(LayersRig(readInputs({dataPath("onnxruntime/odd-names.off.1.26.json")})).shows("kind"));
    }

    void groupsByKindWhereTheNamesTellIt()
    {
        const LayersRig rig(loadTrace("blazeface.23.08.bin"));
        const QAbstractItemModel* groupings = rig.panel.findChild<QComboBox*>()->model();
        QVERIFY(groupings->index(static_cast<int>(GroupBy::Kind), 0).flags().testFlag(Qt::ItemIsEnabled));
    }

    void showsWhatAReportAdds()
    {
        const LayersRig rig(smallTableTrace(true));
        QVERIFY(rig.shows("multiply_accumulates_per_second"));
        QCOMPARE(rig.cell(0, "kind"), u"Convolution2d"_s);
        QCOMPARE(rig.cell(0, "typical_kernel_ns"), u"125 µs"_s);
        QCOMPARE(rig.cell(0, "multiply_accumulates"), u"500 k"_s);
        QCOMPARE(rig.cell(0, "multiply_accumulates_per_second"), u"2.00 G"_s);
        QCOMPARE(rig.cell(1, "multiply_accumulates_per_second"), QString());
        for (const auto order : {Qt::AscendingOrder, Qt::DescendingOrder}) {
            rig.view.sortByColumn(rig.source.table().columnOf("multiply_accumulates_per_second"), order);
            QCOMPARE(rig.cell(0, "label"), u"body/a/conv"_s);
        }
    }

    void aRangeThatCutsAnInferenceDoesNotInflateItsLayers()
    {
        LayersRig rig(smallTableTrace());
        // Conv's runs of 100 and 200 µs, but only the second one's inference is whole.
        rig.document.setCoverage({.range = TimeRange{1'000'050'000, 2'500'000'000}});
        rig.settle();
        QCOMPARE(rig.cell(0, "typical_ns"), u"200 µs"_s);
    }

    void labelsQueueing()
    {
        SmallRun run;
        run.writer.trace().workloads[SmallRun::workloadOf(SmallRun::Conv)].backend = u"GpuAcc"_s;
        run.writer.trace().layers[SmallRun::Conv].details.multiplyAccumulates = 1000;
        run.addFiveInferences();
        const LayersRig rig(run.writer.snapshot());
        QCOMPARE(rig.cell(0, "backend"), u"GpuAcc (queueing)"_s);
        QVERIFY(rig.shows("backend"));
        QVERIFY(!rig.shows("multiply_accumulates_per_second"));
    }

    void groupsSumWithinEachInference()
    {
        const LayersRig rig(smallTableTrace(true));
        const auto groups = [&model = rig.model] {
            QStringList lines;
            for (int row = 0; row < model.rowCount(); ++row)
                lines << cellAt(model, row, 0) + u' ' + cellAt(model, row, model.table().columnOf("total"));
            return lines.join(u'|');
        };
        rig.groupBy(GroupBy::Backend);
        QCOMPARE(groups(), u"CpuAcc 1.10 ms|CpuRef 244 µs"_s);
        QCOMPARE(rig.cell(0, "typical_ns"), u"275 µs"_s);
        QCOMPARE(rig.cell(0, "typical_kernel_ns"), u"125 µs"_s);
        QCOMPARE(rig.cell(0, "min"), u"140 µs"_s);
        QCOMPARE(rig.cell(0, "max"), u"410 µs"_s);
        QCOMPARE(rig.cell(0, "layers"), u"2"_s);
        clickRow(rig.view, rig.model.index(0, 0));
        QCOMPARE(rig.document.selection().layers(), (std::vector<LayerId>{SmallRun::Conv, SmallRun::Relu}));
        QCOMPARE(rig.document.selection().current().layer, SmallRun::Conv);

        rig.groupBy(GroupBy::Block);
        QCOMPARE(groups(), u"All layers 1.34 ms"_s);
        rig.groupBy(GroupBy::Kind);
        QCOMPARE(groups(), u"Convolution2d 1.00 ms|Unknown kind 244 µs|Activation 100 µs"_s);
        rig.groupBy(GroupBy::Kernel);
        QCOMPARE(groups(), u"Outside kernels 844 µs|gemm 500 µs"_s);
    }

    void sortsAndFilters()
    {
        LayersRig rig(smallTableTrace());
        rig.toggleColumn(u"Order"_s);
        rig.clickHeader("order");
        QCOMPARE(rig.cell(0, "label"), u"input"_s);
        rig.clickHeader("label");
        QCOMPARE(rig.cell(0, "label"), u"=SUM(A1:A9)"_s);

        rig.document.selection().select(Selected::ofLayer(rig.document.trace(), SmallRun::Relu));
        QTest::keyClicks(&widgetNamed<QLineEdit>(rig.panel, "Filter rows"), u"cpuacc"_s);
        QCOMPARE(rig.model.rowCount(), 2);
        QCOMPARE(rig.cell(0, "typical_share"), u"74.4%"_s);
        QCOMPARE(rig.view.selectionModel()->selectedRows(), {rig.model.index(1, 0)});

        auto& filter = widgetNamed<QLineEdit>(rig.panel, "Filter rows");
        filter.setText(u"conv cpuacc body"_s);
        QCOMPARE(rig.model.rowCount(), 1);
        QVERIFY(!rig.view.selectionModel()->hasSelection());
        filter.clear();
        QCOMPARE(rig.view.selectionModel()->selectedRows(), {rig.model.indexOfLayer(SmallRun::Relu)});
    }

    void namesSortInAnyCase()
    {
        SmallRun run;
        run.writer.addLayer(NetworkId(0), 50, u"Zeta"_s);
        run.addFiveInferences();
        const LayersRig rig(run.writer.snapshot());
        rig.view.sortByColumn(rig.source.table().columnOf("label"), Qt::DescendingOrder);
        QCOMPARE(rig.cell(0, "label"), u"Zeta"_s);
    }

    void isLinkedToTheSelection()
    {
        LayersRig rig(smallTableTrace());
        Selection& selection = rig.document.selection();
        clickRow(rig.view, rig.model.index(0, 0));
        QCOMPARE(selection.current().layer, SmallRun::Conv);
        QTest::keyClick(&rig.view, Qt::Key_Down);
        QCOMPARE(selection.current().layer, SmallRun::Formula);
        QTest::keyClick(&rig.view, Qt::Key_Escape);
        QCOMPARE(selection.current(), Selected());

        selection.select(Selected::ofExecution(rig.document.trace(), ExecutionId(2)));
        QCOMPARE(rig.view.currentIndex().data(LayersRole).value<std::vector<LayerId>>(), std::vector{SmallRun::Relu});
        QCOMPARE(selection.current().execution, ExecutionId(2));
        selection.mark({SmallRun::Relu});
        QVERIFY(rig.view.currentIndex().data(MarkedRole).toBool());
        QVERIFY(rig.view.currentIndex().data(Qt::ToolTipRole).toString().contains(u"&lt;b&gt;relu"));
    }

    void keepsTheSelectionWhileTheTraceGrows()
    {
        SmallRun run;
        run.addFiveInferences();
        LayersRig rig(run.writer.snapshot());
        clickRow(rig.view, rig.model.index(2, 0));
        const QSignalSpy resets(&rig.model, &QAbstractItemModel::modelReset);
        const QSignalSpy inserts(&rig.model, &QAbstractItemModel::rowsInserted);

        for (int inference = 0; inference < 5; ++inference)
            run.addInference(100, 50'000, 60);
        run.writer.addLayer(NetworkId(0), 49, u"later"_s);
        run.writer.addLayer(run.writer.addNetwork(2), 50, u"late"_s);
        rig.document.update(run.writer.snapshot());
        rig.settle();
        QCOMPARE(resets.size(), 0);
        QCOMPARE(inserts.size(), 1);
        QCOMPARE(rig.view.selectionModel()->selectedRows(), {rig.model.index(0, 0)});
        QCOMPARE(rig.view.currentIndex().data(LayersRole).value<std::vector<LayerId>>(), std::vector{SmallRun::Relu});

        rig.document.selection().select(Selected::ofNetwork(NetworkId(1)));
        rig.settle();
        QCOMPARE(rig.model.rowCount(), 1);
        QCOMPARE(rig.cell(0, "label"), u"late"_s);
    }

    void findsTheSelectedLayerAfterAReload()
    {
        LayersRig rig(smallTableTrace());
        clickRow(rig.view, rig.model.index(2, 0));
        rig.document.replace(smallTableTrace());
        rig.settle();
        QCOMPARE(rig.view.selectionModel()->selectedRows(), {rig.model.index(2, 0)});
    }

    void copiesRowsForASpreadsheet()
    {
        LayersRig rig(smallTableTrace());
        rig.panel.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&rig.panel, 60'000));
        rig.view.setFocus();
        clickRow(rig.view, rig.model.index(1, 0));
        QTest::keySequence(&rig.view, QKeySequence::Copy);
        const QStringList lines = QGuiApplication::clipboard()->text().split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        QVERIFY(lines[0].startsWith(u"Layer\tBackend\tShare (%)\tPer inference (ms)\t"));
        QVERIFY(lines[1].startsWith(u"'=SUM(A1:A9)\tCpuRef\t17.857\t0.060000\t"));
        const Table odd{{}, {{"name", u"Name"_s}}, {{{u"\"a\",=1"_s}}, {{u" @x"_s}}}};
        QCOMPARE(spreadsheetText(odd, {0}, {&odd.rows.front(), &odd.rows.back()}), u"Name\n\"\"\"a\"\",=1\"\n' @x\n"_s);
    }

    void groupsOfARealCaptureAddUp()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace(SsdSample));
        QCOMPARE(layerRows(*statistics, GroupBy::Layer).size(), 473U);
        for (const GroupBy by : {GroupBy::Layer, GroupBy::Backend, GroupBy::Block, GroupBy::Kind, GroupBy::Kernel}) {
            Nanos total = 0;
            for (const LayerRow& row : layerRows(*statistics, by))
                total += row.figures.time.typical;
            QCOMPARE(total, statistics->networks[0].layerTime);
        }
    }

    void selectsSeveralLayersBothWays()
    {
        LayersRig rig(smallTableTrace());
        Selection& selection = rig.document.selection();
        clickRow(rig.view, rig.model.index(2, 0));
        clickRow(rig.view, rig.model.index(0, 0), Qt::ControlModifier);
        QCOMPARE(selection.layers(), (std::vector<LayerId>{SmallRun::Conv, SmallRun::Relu}));
        QCOMPARE(selection.current().layer, SmallRun::Conv);
        clickRow(rig.view, rig.model.index(0, 0), Qt::ControlModifier);
        QCOMPARE(selection.layers(), std::vector<LayerId>{SmallRun::Relu});
        clickRow(rig.view, rig.model.index(0, 0));
        QTest::keyClick(&rig.view, Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(selection.layers(), (std::vector<LayerId>{SmallRun::Conv, SmallRun::Formula}));
        QTest::keyClick(&rig.view, Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(selection.layers().size(), 4U);
        clickRow(rig.view, rig.model.index(1, 0));
        QCOMPARE(selection.layers(), std::vector<LayerId>{SmallRun::Formula});

        selection.selectLayers(rig.document.trace(), {SmallRun::Input, SmallRun::Conv});
        QCOMPARE(rig.view.selectionModel()->selectedRows(),
                 (QModelIndexList{rig.model.index(0, 0), rig.model.index(3, 0)}));
    }

    void showsTheLabelAndKeepsTheFullName()
    {
        const QString name = u"fused-Activation:RELU:0:3-into-Conv2D:0:2"_s;
        SmallRun run;
        run.writer.trace().layers[SmallRun::Conv].name = name;
        run.addFiveInferences();
        const LayersRig rig(run.writer.snapshot());
        QTest::keyClicks(&widgetNamed<QLineEdit>(rig.panel, "Filter rows"), u"into-conv"_s);
        QCOMPARE(rig.cell(0, "label"), u"Conv2D 2 + ReLU"_s);
        QVERIFY(rig.model.index(0, 0).data(Qt::ToolTipRole).toString().contains(name));
        QVERIFY(rig.model.spreadsheetText({0}).contains(name));
    }
};

NNSCOPE_SUITE(TestLayersPanel)
#include "tst_layerspanel.moc"
