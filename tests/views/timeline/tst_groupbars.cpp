// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "model/text/format.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"
#include "tests/views/timeline/timelinerig.h"

#include <QTemporaryDir>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// The rows of stages and blocks.
class TestGroupBars : public QObject {
    Q_OBJECT

    static constexpr RowKey Stages{RowKind::Stages, 0};
    static constexpr RowKey Blocks{RowKind::Blocks, 0};
    static constexpr RowKey Executions{RowKind::Executions, 0};

    static TracePtr blazeFace()
    {
        return readInputs(
            {dataPath("blazeface-neon.23.08-aarch64.bin"), dataPath("blazeface-neon.23.08-aarch64.json")});
    }

    static std::vector<SpanRef> barsIn(const TimelineScene& scene, const Row& row)
    {
        const Band band = scene.bandsOf(row).front();
        SpanColumns columns(scene.scale.visible, static_cast<int>(scene.scale.width));
        scene.gather(band, columns);
        std::vector<SpanRef> bars;
        for (const SpanColumns::Run& run : columns.runs())
            bars.push_back(band.spanOf(run));
        return bars;
    }

    static SpanRef widestIn(const TimelineRig& rig, const RowKey& row)
    {
        return std::ranges::max(barsIn(rig.scene(), rig.row(row)), {}, [&](SpanRef bar) {
            const TimeRange time = timeOf(rig.scene().trace(), bar);
            return rig.view.visibleRange().contains(time.begin) && rig.view.visibleRange().contains(time.end)
                ? time.length()
                : 0;
        });
    }

    static QPoint pointOn(const TimelineRig& rig, const RowKey& row, SpanRef bar)
    {
        return rig.pointAt(row, middleOf(timeOf(rig.scene().trace(), bar)));
    }

    static QColor footOf(const TimelineRig& rig, const RowKey& row, SpanRef bar)
    {
        return rig.colorAt({pointOn(rig, row, bar).x(), qRound(rig.scene().laneRect(rig.row(row), 0).bottom()) - 2});
    }

private slots:
    void aThreadIsNestedBars()
    {
        TimelineRig rig(blazeFace(), TimelineRig::AsItOpens);
        QCOMPARE(
            rig.labels().mid(0, 6),
            (QStringList{u"Inferences"_s, u"Stages"_s, u"Blocks"_s, u"Layers"_s, u"Kernels"_s, u"Runtime's steps"_s}));
        QCOMPARE(rig.scene().maxScroll(), 0.0);

        showTrace(rig.document, TinyRun(3).trace());
        QCOMPARE(rig.labels().mid(0, 2), (QStringList{u"Inferences"_s, u"Layers"_s}));
    }

    void aBarHoldsOnlyItsOwnGroupAndAllOfItsRun()
    {
        for (const TracePtr& trace : {loadTrace(SsdSample), blazeFace()}) {
            const TimelineRig rig(trace, TimelineRig::AsItOpens);
            for (const RowKey& key : {Stages, Blocks}) {
                const auto groupOf = [&](Index execution) {
                    return groupOfRun(*rig.scene().statistics,
                                      {SpanSort::Execution, execution, rig.row(key).grouping()});
                };
                const auto goesOn = [&](Index execution) {
                    return execution > 0 && execution < trace->executions.size()
                        && groupOf(execution - 1) == groupOf(execution)
                        && trace->executions[ExecutionId(execution - 1)].inference
                        == trace->executions[ExecutionId(execution)].inference;
                };
                const std::vector<SpanRef> bars = barsIn(rig.scene(), rig.row(key));
                QVERIFY(bars.size() >= 4);
                for (const SpanRef bar : bars) {
                    QVERIFY(groupOf(*bar.id) && bar.last);
                    QVERIFY(!goesOn(*bar.id) && !goesOn(*bar.last + 1));
                    for (Index execution = *bar.id + 1; execution <= *bar.last; ++execution)
                        QVERIFY(goesOn(execution));
                }
            }
        }
    }

    void constantsNeitherCutABarNorLengthenTheFirst()
    {
        const auto blocksAtConstants = [](const TracePtr& trace) {
            const StatisticsPtr statistics = computeStatistics(trace);
            QStringList names;
            for (Index id = 0; id < trace->executions.size(); ++id) {
                const SpanRef span{SpanSort::Execution, id, Grouping::Blocks};
                const LayerGroup* block = groupOfRun(*statistics, span);
                if (trace->layers[*layerOfSpan(*trace, span)].role == LayerRole::Constant)
                    names << (block ? block->name : QString());
            }
            return names;
        };
        // Arm NN 20.08 runs those of many blocks after the first convolution, and 23.08 all before it.
        QCOMPARE(blocksAtConstants(loadTrace(SsdSample)).first(20), QStringList(20, u"Conv"_s));
        QCOMPARE(blocksAtConstants(blazeFace()).join(QString()), QString());
    }

    void aBarIsPointedAtSelectedAndZoomedTo()
    {
        TimelineRig rig(blazeFace(), TimelineRig::AsItOpens);
        const Selection& selection = rig.document.selection();
        for (const RowKey& key : {Stages, Blocks}) {
            const SpanRef bar = widestIn(rig, key);
            const LayerGroup& group = *groupOfRun(*rig.scene().statistics, bar);
            const TimeRange time = timeOf(rig.scene().trace(), bar);
            rig.hover(pointOn(rig, key, bar));
            QCOMPARE(selection.hovered(), group.layers);
            const QString tip = QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
            QVERIFY2(tip.startsWith(group.name) && tip.contains(u"Duration: "_s + formatDuration(time.length()))
                         && tip.contains(u"per inference"),
                     qPrintable(tip));
            QToolTip::hideText();

            rig.click(pointOn(rig, key, bar));
            QCOMPARE(selection.layers(), group.layers);
            QTest::mouseDClick(rig.plot, Qt::LeftButton, {}, pointOn(rig, key, bar));
            QCOMPARE(rig.view.visibleRange(), withMargin(time));
            rig.press(Qt::Key_C);
        }
    }

    void keysGoFromBarToBar()
    {
        TimelineRig rig(blazeFace(), TimelineRig::AsItOpens);
        const SpanRef first = widestIn(rig, Blocks);
        rig.click(pointOn(rig, Blocks, first));
        rig.press(Qt::Key_Right);
        const SpanRef second = rig.scene().selectedSpan;
        QVERIFY(second.id == *first.last + 1 && second.grouping == Grouping::Blocks);
        QCOMPARE(rig.document.selection().layers(), groupOfRun(*rig.scene().statistics, second)->layers);
        rig.press(Qt::Key_Left);
        QCOMPARE(rig.scene().selectedSpan, first);
        rig.press(Qt::Key_Down);
        QVERIFY(rig.selected().execution >= ExecutionId(*first.id)
                && rig.selected().execution <= ExecutionId(*first.last));

        rig.click(pointOn(rig, Blocks, first));
        const std::size_t ofFirst = rig.document.selection().layers().size();
        QTest::mouseClick(rig.plot, Qt::LeftButton, Qt::ControlModifier, pointOn(rig, Blocks, second));
        QCOMPARE(rig.document.selection().layers().size(),
                 ofFirst + groupOfRun(*rig.scene().statistics, second)->layers.size());
    }

    void whatIsPointedAtElsewhereLightsUp()
    {
        TimelineRig rig(blazeFace(), TimelineRig::AsItOpens);
        rig.click(pointOn(rig, Blocks, widestIn(rig, Blocks)));
        rig.press(Qt::Key_Right);
        const SpanRef block = rig.scene().selectedSpan;
        rig.press(Qt::Key_Down);
        const SpanRef execution = rig.scene().selectedSpan;
        rig.press(Qt::Key_Escape);
        const LayerGroup& group = *groupOfRun(*rig.scene().statistics, block);
        const Theme& theme = Theme::current();
        rig.document.selection().hover({*layerOfSpan(rig.scene().trace(), execution)});
        QCOMPARE(footOf(rig, Executions, execution), theme.text);
        QVERIFY(footOf(rig, Blocks, block) != theme.text);
        rig.document.selection().hover(group.layers);
        QCOMPARE(footOf(rig, Blocks, block), theme.text);
        rig.document.selection().selectLayers(rig.scene().trace(), group.layers, this);
        QCOMPARE(footOf(rig, Blocks, block), theme.accent);

        // Its constants ran at the very start.
        rig.press(Qt::Key_F);
        QVERIFY(rig.view.visibleRange().length() <= withMargin(timeOf(rig.scene().trace(), block)).length());
    }

    void workOnAGpuHasItsBlocksThere()
    {
        TimelineRig rig(loadTrace("cases/fallback-gpu-to-cpuacc.log"), TimelineRig::AsItOpens);
        const RowKey onGpu{RowKind::Blocks, 0, OfGpuKernels};
        const SpanRef bar = widestIn(rig, onGpu);
        QVERIFY(rig.scene().describe(pointOn(rig, onGpu, bar)).contains(u"Duration: ≈"));
        rig.click(pointOn(rig, onGpu, bar));
        QCOMPARE(rig.document.selection().layers(), groupOfRun(*rig.scene().statistics, bar)->layers);
        // The thread only queues most of a block.
        QVERIFY(rig.scene().describe(pointOn(rig, Blocks, widestIn(rig, Blocks))).contains(u" on the CPU"));
    }

    void labelsKeepWhatTellsThemApart()
    {
        const TimelineRig rig(blazeFace(), TimelineRig::AsItOpens);
        const TimelineScene& scene = rig.scene();
        for (const RowKey& key : {Blocks, Executions, RowKey{RowKind::CpuKernels, 0}}) {
            QMap<QString, QString> namesByForm;
            int shortened = 0;
            for (const SpanRef bar : barsIn(scene, rig.row(key))) {
                const QStringList forms = key == Executions
                    ? scene.names.ofLayer(scene.trace(), *layerOfSpan(scene.trace(), bar))
                    : scene.names.ofSpan(*scene.statistics, bar);
                if (key == Executions && scene.trace().layers[*layerOfSpan(scene.trace(), bar)].foldsInto)
                    continue;
                shortened += forms.size() > 1 ? 1 : 0;
                for (const QString& form : forms) {
                    QVERIFY2(!form.contains(u'…') && namesByForm.value(form, forms[0]) == forms[0], qPrintable(form));
                    namesByForm.insert(form, forms[0]);
                }
            }
            QVERIFY(shortened >= 10);
        }
    }

    void aLayerNeedNotRepeatTheBlockAboveIt()
    {
        const TimelineRig rig(loadTrace(SsdSample), TimelineRig::AsItOpens);
        const TimelineScene& scene = rig.scene();
        const SpanRef widest = widestIn(rig, Executions);
        const QStringList forms = scene.names.ofSpan(*scene.statistics, widest);
        QCOMPARE(forms.first(), u"expanded_conv_1/expand/Conv2D"_s);
        QCOMPARE(forms.last(), u"expand"_s);
        // Its row has no block above it.
        QVERIFY(scene.names.ofLayer(scene.trace(), *layerOfSpan(scene.trace(), widest)).last().contains(u'1'));
    }

    void costFollowsThePixels()
    {
        constexpr int Columns = 100;
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"long.bin"_s);
        writeFile(path, SyntheticRun{SyntheticRun::like(*loadTrace(SsdSample)), 600}.bytes());
        const StatisticsPtr statistics = computeStatistics(readInputs({path}));
        const Trace& trace = *statistics->trace;
        QVERIFY(trace.executions.size() > std::size_t(1000) * Columns);
        const Nanos middle = middleOf(trace.inferences[300].span());
        for (const Grouping grouping : {Grouping::Stages, Grouping::Blocks}) {
            const GroupRuns groups(*statistics, grouping);
            for (Nanos length = 2 * trace.extent.length(); length > 1'000'000; length /= 2) {
                SpanColumns columns(centredOn(middle, length), Columns);
                columns.gatherRuns(trace, trace.threads[trace.inferences[300].thread].executions.lanes[0],
                                   SpanSort::Execution, groups);
                QVERIFY2(columns.steps() < std::int64_t(40) * Columns, qPrintable(QString::number(columns.steps())));
                QVERIFY(!columns.runs().empty());
            }
        }
    }

    void anEndlessRunIsNotWalkedToItsEnds()
    {
        TinyRun run;
        const auto spans = static_cast<Nanos>(6 * GroupRuns::Reach);
        for (Nanos span = 0; span < spans; ++span)
            run.writer.addExecution({span * 10, span * 10 + 9}, 0, TinyRun::workloadOf(TinyRun::Conv), std::nullopt);
        const StatisticsPtr statistics = computeStatistics(run.trace());
        SpanColumns columns(centredOn(spans * 5, 1000), 100);
        columns.gatherRuns(*statistics->trace, statistics->trace->threads[0].executions.lanes[0], SpanSort::Execution,
                           GroupRuns(*statistics, Grouping::Blocks));
        QCOMPARE(columns.steps(), static_cast<std::int64_t>(2 * GroupRuns::Reach + 1));
    }
};

NNSCOPE_SUITE(TestGroupBars)
#include "tst_groupbars.moc"
