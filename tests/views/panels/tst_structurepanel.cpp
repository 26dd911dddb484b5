// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/panels/smallrun.h"
#include "views/panels/structurepanel.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTreeView>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

QString treePathOf(const QModelIndex& index)
{
    return (index.parent().isValid() ? treePathOf(index.parent()) + u" > "_s : QString()) + index.data().toString();
}

QString detailsOf(const QModelIndex& index)
{
    return index.siblingAtColumn(static_cast<int>(StructureColumn::Details)).data().toString();
}

int unfoldedRows(const QTreeView& view)
{
    int count = 0;
    for (QModelIndex row = view.model()->index(0, 0); row.isValid(); row = view.indexBelow(row))
        ++count;
    return count;
}

} // namespace

class TestStructurePanel : public QObject {
    Q_OBJECT

private slots:
    void isLinkedToTheSelection()
    {
        Document document;
        StructurePanel panel(document);
        QTreeView& view = *panel.findChild<QTreeView*>();
        const QAbstractItemModelTester tester(view.model());
        SmallRun run;
        run.addFiveInferences();
        showTrace(document, run.writer.snapshot());

        document.selection().select(Selected::ofExecution(document.trace(), ExecutionId(9)));
        panel.resize(1280, 190);
        panel.show();
        const QModelIndex execution = view.currentIndex();
        QCOMPARE(treePathOf(execution),
                 document.trace().networks[0].displayName + u" > body/a/conv > Workload > Execution 3"_s);
        QCOMPARE(execution.siblingAtColumn(static_cast<int>(StructureColumn::Duration)).data().toString(), u"200 µs"_s);
        QVERIFY(detailsOf(execution).startsWith(u"Inference 3"));

        QTest::keyClick(&view, Qt::Key_Down);
        QCOMPARE(document.selection().current(), Selected::ofExecution(document.trace(), ExecutionId(13)));
        clickRow(view, execution.parent());
        QCOMPARE(document.selection().current(),
                 Selected::ofWorkload(document.trace(), SmallRun::workloadOf(SmallRun::Conv)));
        QTest::keyClick(&view, Qt::Key_Up);
        QCOMPARE(document.selection().current(), Selected::ofLayer(document.trace(), SmallRun::Conv));
    }

    void announcesGrowthAsInserts()
    {
        Document document;
        StructureModel model(document);
        const QAbstractItemModelTester tester(&model);
        SmallRun run;
        run.addFiveInferences();
        showTrace(document, run.writer.snapshot());
        const QPersistentModelIndex execution = model.indexOf(Selected::ofExecution(document.trace(), ExecutionId(9)));
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        const QSignalSpy inserts(&model, &QAbstractItemModel::rowsInserted);

        for (int count = 5; count < 120; ++count)
            run.addInference(1, 1, 1);
        document.update(run.writer.snapshot());
        waitForFigures(document);
        QCOMPARE(resets.size(), 0);
        QVERIFY(!inserts.isEmpty());
        QCOMPARE(model.selectedAt(execution).execution, ExecutionId(9));
        QCOMPARE(model.rowCount(execution.parent()), 101);
        QCOMPARE(model.index(100, 0, execution.parent()).data().toString(), u"Executions 101 to 120"_s);
    }

    void keepsItsRowsWhereExecutionsOverlap()
    {
        Document document;
        StructureModel model(document);
        SmallRun run;
        const auto addPair = [&](Nanos start) {
            run.writer.addExecution({start, start + 50}, run.writer.thread(1), SmallRun::workloadOf(SmallRun::Conv),
                                    std::nullopt);
            run.writer.addExecution({start + 10, start + 60}, run.writer.thread(2),
                                    SmallRun::workloadOf(SmallRun::Conv), std::nullopt);
            document.update(run.writer.snapshot());
            waitForFigures(document);
        };
        for (Index pairs = 1; pairs <= 3; ++pairs) {
            addPair(Nanos(100) * pairs);
            const QModelIndex workload =
                model.indexOf(Selected::ofWorkload(document.trace(), SmallRun::workloadOf(SmallRun::Conv)));
            for (ExecutionId id{}; id < 2 * pairs; ++id)
                QCOMPARE(model.selectedAt(model.index(static_cast<int>(id), 0, workload)).execution, id);
        }
    }

    void showsWhatItDoesNotKnow()
    {
        Document document;
        StructureModel model(document);
        const QAbstractItemModelTester tester(&model);
        SmallRun run;
        const WorkloadId loose = run.writer.addWorkload(std::nullopt, 77, u"Npu"_s);
        run.writer.trace().workloads[loose].labels = {{u"tile"_s, u"3"_s}};
        run.writer.trace().others.push_back({99, u"dma"_s, u"channel 0"_s, {{u"width"_s, u"128"_s}}});
        showTrace(document, run.writer.snapshot());

        const QModelIndex workload = model.indexOf(Selected::ofWorkload(document.trace(), loose));
        QVERIFY(treePathOf(workload).startsWith(u"Workloads without a layer > "));
        QCOMPARE(detailsOf(workload), u"tile: 3"_s);
        const QPersistentModelIndex other = model.indexOf({.other = 0});
        QCOMPARE(treePathOf(other), u"Other entities > channel 0"_s);
        QCOMPARE(detailsOf(other), u"dma · width: 128"_s);

        run.writer.moveWorkload(loose, SmallRun::Relu);
        run.writer.addNetwork(2);
        document.update(run.writer.snapshot());
        waitForFigures(document);
        QCOMPARE(model.rowCount(), 3);
        QCOMPARE(model.selectedAt(model.index(1, 0)), Selected::ofNetwork(NetworkId(1)));
        QCOMPARE(model.selectedAt(other).other, 0U);
        QCOMPARE(model.selectedAt(model.indexOf(Selected::ofWorkload(document.trace(), loose)).parent()).layer,
                 SmallRun::Relu);
    }

    void revealsAnyOfAMillionExecutionsWithFewRows()
    {
        SmallRun run;
        const Index thread = run.writer.thread(1);
        for (Nanos count = 0; count < 1'000'000; ++count)
            run.writer.addExecution({count * 10, count * 10 + 5}, thread, SmallRun::workloadOf(SmallRun::Conv),
                                    std::nullopt);
        Document document;
        StructurePanel panel(document);
        panel.resize(1280, 190);
        panel.show();
        showTrace(document, run.writer.snapshot());

        const QTreeView& view = *panel.findChild<QTreeView*>();
        for (const ExecutionId id : {ExecutionId(0), ExecutionId(99), ExecutionId(100), ExecutionId(999),
                                     ExecutionId(1000), ExecutionId(654'321), ExecutionId(999'999)}) {
            document.selection().select(Selected::ofExecution(document.trace(), id));
            QCOMPARE(qobject_cast<StructureModel*>(view.model())->selectedAt(view.currentIndex()).execution, id);
            QVERIFY(view.viewport()->rect().intersects(view.visualRect(view.currentIndex())));
        }
        QVERIFY(treePathOf(view.currentIndex()).endsWith(u"Executions 999,001 to 1,000,000 > Execution 1,000,000"));
        QVERIFY(unfoldedRows(view) < 2200);
    }

    void holdsEveryExecutionOfARealCapture()
    {
        Document document;
        showTrace(document, loadTrace("residual.20.08.bin"));
        StructureModel model(document);
        const QAbstractItemModelTester tester(&model);
        QVERIFY(!document.trace().executions.empty());
        for (ExecutionId id{}; id < document.trace().executions.size(); ++id)
            QCOMPARE(model.selectedAt(model.indexOf(Selected::ofExecution(document.trace(), id))).execution, id);
    }

    void givesTheLivesOfInferencesAndOfWhatHasNoEnd()
    {
        SmallRun run;
        run.addFiveInferences();
        const std::shared_ptr<Trace> trace = run.writer.snapshot();
        trace->unfinished.push_back(
            {{4'500'000'000, 4'500'000'000}, 0, SmallRun::workloadOf(SmallRun::Conv), std::nullopt, 77});
        Document document;
        StructurePanel panel(document);
        QTreeView& view = *panel.findChild<QTreeView*>();
        const QAbstractItemModelTester tester(view.model());
        panel.resize(1280, 400);
        panel.show();
        showTrace(document, trace);
        const auto currentLife = [&view] {
            QStringList cells;
            for (int column = 0; column <= static_cast<int>(StructureColumn::Guid); ++column)
                cells << view.currentIndex().siblingAtColumn(column).data().toString();
            return cells.join(u'|');
        };

        document.selection().select(Selected::ofInference(*trace, InferenceId(1)));
        QCOMPARE(currentLife(), u"Inference 2||1.000 000 000 s|1.000 301 000 s|301 µs|Thread 7|101"_s);
        QTest::keyClick(&view, Qt::Key_Down);
        QCOMPARE(document.selection().current(), Selected::ofInference(*trace, InferenceId(2)));

        document.selection().select(Selected::ofExecution(*trace, ExecutionId(17)));
        QTest::keyClick(&view, Qt::Key_Down);
        QCOMPARE(currentLife(), u"Unfinished execution||4.500 000 000 s|No end||Thread 7|77"_s);
    }

    void selectsSeveralLayersBothWays()
    {
        SmallRun run;
        run.addFiveInferences();
        Document document;
        StructurePanel panel(document);
        QTreeView& view = *panel.findChild<QTreeView*>();
        panel.resize(1280, 400);
        panel.show();
        showTrace(document, run.writer.snapshot());
        const auto rowOf = [&](LayerId layer) {
            return qobject_cast<StructureModel*>(view.model())->indexOf(Selected::ofLayer(document.trace(), layer));
        };

        clickRow(view, rowOf(SmallRun::Conv));
        clickRow(view, rowOf(SmallRun::Formula), Qt::ShiftModifier);
        QCOMPARE(document.selection().layers(),
                 (std::vector<LayerId>{SmallRun::Conv, SmallRun::Relu, SmallRun::Formula}));
        document.selection().selectLayers(document.trace(), {SmallRun::Relu, SmallRun::Input});
        QCOMPARE(view.selectionModel()->selectedRows(),
                 (QModelIndexList{rowOf(SmallRun::Input), rowOf(SmallRun::Relu)}));
    }
};

NNSCOPE_SUITE(TestStructurePanel)
#include "tst_structurepanel.moc"
