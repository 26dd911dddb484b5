// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/comparison.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/formats/executorch/modules.h"
#include "model/formats/join/join.h"
#include "model/formats/neighbours.h"
#include "tests/model/analysis/modelhelpers.h"
#include "tests/support/executorchwriter.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestModules : public QObject {
    Q_OBJECT

    const QString m_portable = u"mobile.portable"_s;
    const QString m_float = u"mobile.xnnpack"_s;
    const QString m_quantised = u"mobile.xnnpack-int8"_s;
    const QString m_partitions = u"partitions.xnnpack"_s;

    static QStringList modulesOfProducts(const Trace& trace)
    {
        QStringList modules;
        for (const Layer& layer : trace.layers) {
            if (multiplies(layer.family))
                modules << layer.module;
        }
        return modules;
    }

    static QStringList blocksOf(const TracePtr& trace)
    {
        const StatisticsPtr figures = computeStatistics(trace);
        const LayerGroups& groups = figures->groupsOf(NetworkId(0));
        QStringList names;
        for (const Index block : groups.blocks)
            names << groups.groups[block].name;
        return names;
    }

    static NetworkComparison compared(const QStringList& before, const QStringList& after)
    {
        return compareSides(pairSides({readInputs(before)}, {readInputs(after)}, {}))->networks.front();
    }

    static const LayerChange* rowNamed(const NetworkComparison& comparison, const QString& name)
    {
        const auto row = std::ranges::find(comparison.layers, name, &LayerChange::name);
        return row == comparison.layers.end() ? nullptr : &*row;
    }

private slots:
    void everyProductGetsItsModule()
    {
        QStringList expected{u"f.0.0"_s};
        for (int block = 1; block <= 5; ++block) {
            for (int part = 0; part < 3; ++part)
                expected << u"f.%1.b.%2.0"_s.arg(block).arg(part);
        }
        expected << u"f.6.0"_s << u"fc"_s;
        for (const QString& stem : {m_portable, m_float, m_quantised}) {
            const QStringList files = executorchFiles(stem);
            const TracePtr later = readInputs({files[2], files[0]});
            for (const TracePtr& trace : {readInputs(files), readInputs({files[2], files[1]}),
                                          withModel(later, *later, readModel(files[1]), {})}) {
                QCOMPARE(modulesOfProducts(*trace), expected);
                QCOMPARE(blocksOf(trace).filter(QRegularExpression(u"^f|Block|Stem"_s)).join(u' '),
                         u"f.0 f.1 f.2 f.3 f.4 f.5 f.6 fc"_s);
            }
        }
        QCOMPARE(blocksOf(readInputs(executorchFiles(m_partitions))).join(u", "), u"a, cumsum 3, b, cumsum 10, c"_s);
    }

    void withoutTheProgramOnlyKernelsGetOne()
    {
        const QStringList suffixes{u"etdp"_s, u"etrecord"_s};
        QVERIFY(!modulesOfProducts(*readInputs(executorchFiles(m_portable, suffixes))).contains(QString()));
        QCOMPARE(modulesOfProducts(*readInputs(executorchFiles(m_float, suffixes))), QStringList(18));
    }

    void theRecordOfAnotherProgramIsRefused()
    {
        const QStringList stems{m_portable, m_float, m_quantised, m_partitions};
        for (const QString& ran : stems) {
            for (const QString& given : stems) {
                for (const QString& file : executorchFiles(ran).first(2)) {
                    const QString refusal = refusalOf([&] { readInputs({file, executorchFiles(given)[2]}); });
                    QCOMPARE(refusal.contains(u"is not the record of this program"), ran != given);
                }
            }
        }
        const QString record = executorchFiles(m_float)[2];
        const QByteArray forAnother = readFile(executorchFiles(m_float)[1]).replace("XnnpackBackend", "AnotherBackend");
        QVERIFY(refusalOf([&] {
                    readContents({forAnother, readFile(record)});
                }).contains(u"calls AnotherBackend, where it has XNNPACK"));
        QVERIFY(refusalOf([&] {
                    readInputs({dataPath("small-int8.23.08.bin"), record});
                }).contains(u"only to an ETDump or a .pte"));
    }

    void onlyForwardGetsModules()
    {
        ProgramWriter program;
        for (const QByteArray name : {"other", "forward"})
            program.endMethod(name, program.kernel("aten::relu", {program.input({8})}, program.tensor({8})));
        Trace model = *readContents({program.bytes()});
        const executorch::Record record{.origins = {{1, {{u"relu"_s}, u"act"_s}}}, .handles = {{0, {1}}}};
        joinDescription(model, *executorch::traceOfRecord(record));
        QCOMPARE(model.layers[model.networks[0].layers[1]].module, QString());
        QCOMPARE(model.layers[model.networks[1].layers[1]].module, u"act"_s);
    }

    void aRecordIsNoArchiveOfARun()
    {
        const QStringList files = executorchFiles(m_partitions);
        QCOMPARE(asOneRun({files[2], files[1], files[0]}), files);
        QCOMPARE(neighbourOf(files.first(2), u"pte"_s).value_or(Neighbour()).path, files[2]);
        QVERIFY(refusalOf([&] { readInputs({files[2]}); }).contains(u"Open it together with the run's ETDump"));

        const QTemporaryDir folder;
        const QString archive = folder.filePath(u"run.tar.gz"_s);
        QCOMPARE(QProcess::execute(u"tar"_s, {u"czf"_s, archive, u"-C"_s, QFileInfo(files[0]).path(), u"."_s}), 0);
        QCOMPARE(modulesOfProducts(*readInputs({archive})), modulesOfProducts(*readInputs(files)));
        const QString packed = folder.filePath(u"run.etrecord"_s);
        QVERIFY(QFile::copy(files[2], packed));
        QCOMPARE(QProcess::execute(u"gzip"_s, {packed}), 0);
        QCOMPARE(modulesOfProducts(*readInputs({files[0], files[1], packed + u".gz"_s})),
                 modulesOfProducts(*readInputs(files)));
    }

    void aCutOrDamagedRecordIsRefused()
    {
        const QStringList files = executorchFiles(m_partitions);
        const QByteArray record = readFile(files[2]);
        const auto refusalWith = [&](const QByteArray& bytes) {
            return refusalOf([&] { readContents({readFile(files[0]), bytes}); });
        };
        QVERIFY(refusalWith(record.first(300)).startsWith(u"input1 is cut short"));
        QVERIFY(refusalWith(QByteArray(record).replace(200, 2, "no")).startsWith(u"input1 is damaged"));
        QVERIFY(refusalOf([] {
                    executorch::parseRecord({"{\"graph_module\": []}", "{}", {}});
                }).contains(u"edge_dialect_exported_program is not the JSON"));
        QVERIFY(refusalOf([] {
                    executorch::parseRecord({"{}", {}, {}});
                }).contains(u"lacks its member debug_handle_map"));
    }

    void pythonsInfinityIsPassedOver()
    {
        const executorch::Record record = executorch::parseRecord(
            {R"({"graph_module": {"graph": {"nodes": [{"target": "edge.ops.aten.full.default", "inputs": [{"as_float": -Infinity}],
                 "metadata": {"debug_handle": "7", "nn_module_stack": "L,,Net;L_mask,layers.0.mask,Mask"}}]}}})",
             R"({"get_length": {}, "forward": {"0": 7}})",
             {}});
        QCOMPARE(record.origins.at(7).module, u"layers.0.mask"_s);
        QCOMPARE(record.handles.at(0), std::vector<Index>{7});
    }

    void theNodesOfOneAttentionMayLieAnywhere()
    {
        QByteArrayList nodes;
        for (const QByteArray kind : {"bmm", "_softmax", "bmm", "bmm", "bmm", "view_copy"})
            nodes << "{'target': 'aten." + kind
                    + ".default', 'metadata': {'debug_handle': '1', 'nn_module_stack': 'a,attend,A'}}";
        const auto json = [](QByteArray text) { return text.replace('\'', '"'); };
        const TracePtr record = executorch::traceOfRecord(
            executorch::parseRecord({json("{'graph_module': {'graph': {'nodes': [" + nodes.join(',') + "]}}}"),
                                     json("{'forward': {'0': [1], '1': 1, '2': [1, 1, 1, 1]}}"),
                                     {}}));
        Trace run = *readContents({DumpWriter::of([](DumpWriter& dump) {
            const QByteArray product = "Batch Matrix Multiply (NC, F32) GEMM #";
            dump.call({{"Softmax (NC, F32) #1"}});
            dump.kernel("et_view");
            dump.call({{product + '1'}, {product + '2'}, {product + '3'}, {product + '4'}});
        })});
        joinDescription(run, *record);
        QCOMPARE(run.layers[2].label, u"attend/et_view #1"_s);
    }

    void runsCompareByModuleWhereBothHaveThem()
    {
        for (const auto& [before, after] :
             {std::pair(m_portable, m_float), {m_portable, m_quantised}, {m_float, m_quantised}}) {
            const NetworkComparison comparison = compared(executorchFiles(before), executorchFiles(after));
            QCOMPARE(comparison.relation, Relation::SameModules);
            // What XNNPACK fused counts with its convolution.
            const LayerChange* stem =
                rowNamed(comparison, before == m_portable ? u"f.0.0 + f.0.1 + f.0.2"_s : u"f.0.0"_s);
            QVERIFY(stem && stem->isInferred && stem->layers.after.size() == 1);
            QVERIFY(rowNamed(comparison, u"fc"_s) && rowNamed(comparison, u"Pooling"_s));
            std::size_t layers = 0;
            for (const LayerChange& row : comparison.layers) {
                layers += row.layers.before.size() + row.layers.after.size();
                QVERIFY2(row.status != ChangeStatus::Added && row.status != ChangeStatus::Removed,
                         qPrintable(row.name));
            }
            QCOMPARE(layers,
                     comparison.runs.before->trace()->layers.size() + comparison.runs.after->trace()->layers.size());
        }
    }

    void stallsHideNoFallToAThousandth()
    {
        for (const LayerChange& row : compared(executorchFiles(m_portable), executorchFiles(m_float)).layers) {
            if (row.name.startsWith(u"f."))
                QVERIFY2(row.status == ChangeStatus::Faster, qPrintable(row.name));
            QVERIFY2(row.status != ChangeStatus::Faster || row.change() < 0, qPrintable(row.name));
        }
    }

    void otherwiseTheyCompareByFamily()
    {
        for (const auto& [before, after] : {std::pair(m_portable, m_float), {m_float, m_quantised}}) {
            for (const auto& [first, second] : {std::pair(1, 1), {2, 2}, {3, 2}, {3, 1}}) {
                const NetworkComparison comparison =
                    compared(executorchFiles(before).first(first), executorchFiles(after).first(second));
                QCOMPARE(comparison.relation, Relation::FamiliesOnly);
                QVERIFY(comparison.modelHint.contains(u"ETRecord"));
            }
        }
        const QStringList files = executorchFiles(m_float);
        QCOMPARE(compared(files.first(1), files.first(1)).relation, Relation::SameLayers);
        QCOMPARE(compared(files, files).relation, Relation::SameModel);
    }
};

NNSCOPE_SUITE(TestModules)
#include "tst_modules.moc"
