// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/foldedgraph.h"
#include "model/formats/inputs.h"
#include "model/text/shortnames.h"
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/knownmodels.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestBlocks : public QObject {
    Q_OBJECT

    static LayerGroups groupsOf(const TracePtr& trace) { return groupLayers(*trace, NetworkId(0)); }
    static FoldedGraph folded(const TracePtr& trace, bool isOpen)
    {
        const LayerGroups groups = groupsOf(trace);
        return foldGraph(*trace, groups, OpenGroups(groups.groups.size(), isOpen));
    }

    /// What lies in no group, each with the number of its blocks.
    static QString outlineOf(const TracePtr& trace)
    {
        const LayerGroups groups = groupsOf(trace);
        QStringList names;
        for (const FoldedGraph::Node& node : folded(trace, false).nodes) {
            const LayerGroup* group = node.group ? &groups.groups[*node.group] : nullptr;
            names << (!group                  ? trace->layers[*node.layer].label
                          : group->blocks > 1 ? group->name + u": %1"_s.arg(group->blocks)
                                              : group->name);
        }
        return names.join(u", ");
    }

    static QString pathTo(const TracePtr& trace, const char* layer)
    {
        return groupsOf(trace).pathTo(layerNamed(*trace, layer));
    }

private slots:
    void blazeFaceHasSixteenBlocksInFourStages()
    {
        const TracePtr trace = readInputs({dataPath("blazeface.23.08.bin"), dataPath("blazeface.23.08.json")});
        QCOMPARE(outlineOf(trace), u"Stage 64×64: 3, Stage 32×32: 3, Stage 16×16: 6, Stage 8×8: 5, Heads"_s);
        QCOMPARE(pathTo(trace, "Conv2D:0:2"), u"Stage 64×64 › Stem"_s);
        // An activation stays with the sum before it, and an early head goes to the heads.
        QCOMPARE(pathTo(trace, "Activation:RELU:0:20"), u"Stage 64×64 › Block 2"_s);
        for (const Layer& layer : trace->layers) {
            if (layer.label.startsWith(u"Reshape"))
                QCOMPARE(groupsOf(trace).blockOf(layer.inputs.front()).name, u"Heads"_s);
        }
        QCOMPARE(groupsOf(loadTrace("blazeface.23.08.bin")).blocks.size(), 1 + 16 + 1);
    }

    void resNetHasSixteenBlocksAndLikeOnesFold()
    {
        const TracePtr trace = traceOfModel(resnet50Model());
        QCOMPARE(outlineOf(trace), u"Stage 56×56: 4, Stage 28×28: 4, Stage 14×14: 6, Stage 7×7: 3, Head"_s);
        QStringList alike;
        for (const LayerGroup& group : groupsOf(trace).groups) {
            if (group.areBlocksAlike)
                alike << group.name;
        }
        QCOMPARE(alike.join(u", "), u"Blocks 2–3, Blocks 5–7, Blocks 9–13, Blocks 15–16"_s);
    }

    void masksAndCachesDoNotJoinATransformersBlocks()
    {
        for (const std::size_t blocks : {2, 12, 60})
            QCOMPARE(groupsOf(traceOfModel(transformerModel(static_cast<int>(blocks)))).blocks.size(), blocks);
    }

    void longSkipsArePassedOver()
    {
        const LayerGroups groups = groupsOf(traceOfModel(unetModel()));
        QVERIFY(groups.blocks.size() >= 15);
    }

    void scopesComeFirst()
    {
        const TracePtr trace = loadTrace(SsdSample);
        QCOMPARE(
            outlineOf(trace),
            u"normalized_input_image_tensor, Conv, expanded_conv*: 11, Conv_1, layer*: 12, BoxPredictor*: 6, Heads"_s);
        QStringList names;
        for (const char* unit : {"one/unit0", "one/unit1", "two/unit0", "two/unit1", "two/unit2"}) {
            for (const char* layer : {"a", "b", "c"})
                names << u"net/%1/%2"_s.arg(QString::fromLatin1(unit), QString::fromLatin1(layer));
        }
        QCOMPARE(outlineOf(chainTrace(names)), u"one: 2, two: 3"_s);
        QCOMPARE(pathTo(chainTrace(names), "net/two/unit1/b"), u"two › two/unit1"_s);
    }

    void partitionsComeBeforeAll()
    {
        const TracePtr trace =
            modelTrace(std::vector<double>(6, 1), {u"First"_s, u"First"_s, u"First"_s, {}, u"Second"_s, {}});
        QCOMPARE(outlineOf(trace), u"First: 3, Conv2D 3, Second, Conv2D 5"_s);
        QCOMPARE(groupsOf(trace).stageOf(LayerId(1))->name, u"First"_s);
    }

    void withoutOrderOrConnectionsThereAreNoBlocks()
    {
        ArmnnWriter writer;
        addChain(writer, unscopedNames(8));
        QCOMPARE(groupsOf(writer.snapshot()).blocks.size(), 8);
        writer.trace().networks[0].structure = Structure::Unordered;
        QCOMPARE(groupsOf(writer.snapshot()).blocks.size(), 1);
        QCOMPARE(pathTo(writer.snapshot(), "Conv2D:0:3"), QString());
    }

    void theBlocksOfTheSummaryAddUpToTheLayers()
    {
        for (const char* file : {SsdSample, "blazeface.23.08.bin", "blazeface.23.08.json", "three-threads.23.08.bin",
                                 "odd-names.23.08.bin", "litert/loop.builtin.txt", "onnxruntime/loop.off.1.26.json"}) {
            const QJsonDocument json =
                QJsonDocument::fromJson(runNnscope({u"summary"_s, u"--json"_s, dataPath(file)}).output);
            QVERIFY(!json[u"networks"].toArray().isEmpty());
            for (const QJsonValue network : json[u"networks"].toArray()) {
                QHash<QString, qint64> layers;
                for (const QJsonValue layer : network[u"layers"].toArray())
                    layers.insert(layer[u"display_name"].toString(), layer[u"typical_ns"].toInteger());
                for (const QJsonValue block : network[u"blocks"].toArray()) {
                    qint64 sum = 0;
                    for (const QJsonValue name : block[u"layers"].toArray()) {
                        QVERIFY2(layers.contains(name.toString()), file);
                        sum += layers.take(name.toString());
                    }
                    QCOMPARE(block[u"typical_ns"].toInteger(), sum);
                }
                QVERIFY2(layers.isEmpty(), file);
            }
        }
    }

    void aModelsBlocksHaveNoTime()
    {
        const QJsonDocument json =
            QJsonDocument::fromJson(runNnscope({u"summary"_s, u"--json"_s, dataPath("small-int8.tflite")}).output);
        QVERIFY(json[u"networks"][0][u"blocks"][0][u"typical_ns"].isNull());
        QCOMPARE(json[u"networks"][0][u"blocks"][0][u"stage"].toString(), u"Stage 16×16"_s);
    }

    void constantsFoldIntoTheLayerTheyFeed()
    {
        const TracePtr trace = loadTrace("residual.23.08.bin");
        const FoldedGraph graph = folded(trace, true);
        QCOMPARE(graph.nodes.size(), 20 - 6);
        QCOMPARE(graph.edges.size(), 22 - 6);
        QCOMPARE(graph.nodes[*graph.nodeOf(layerNamed(*trace, "block1/conv_a/weights"))].layer,
                 layerNamed(*trace, "block1/conv_a"));
    }

    void insertedLayersTakeTheScopeOfWhatTheyFeed()
    {
        const TracePtr trace = loadTrace("neon-fallback.23.08-aarch64.bin");
        QCOMPARE(pathTo(trace, "fused-block0/gate-into-block0/conv_a"), u"block* › block0"_s);
        QCOMPARE(pathTo(trace, "[ block1/ceil (0) -> block2/add (0) ]"), u"block* › block2"_s);
    }

    void veryDeepNamesNestOnlySoFar()
    {
        QStringList names;
        for (int depth = 1; depth <= 120; ++depth)
            names.append((depth % 2 == 0 ? u"s/"_s : u"t/"_s).repeated(depth) + u"layer"_s);
        const LayerGroups groups = groupsOf(chainTrace(names));
        QVERIFY(groups.groups.size() <= 2 * 12 + 1);
        QCOMPARE(groups.places.size(), 120);
    }

    void aLongChainFoldsIntoFewRunsAtEachLevel()
    {
        const TracePtr trace = chainTrace(unscopedNames(10'000));
        const LayerGroups groups = groupsOf(trace);
        OpenGroups open(groups.groups.size());
        QVERIFY(foldGraph(*trace, groups, open).nodes.size() <= 14);

        openUpTo(groups, groups.places[LayerId(7777)].innermost, open);
        const FoldedGraph graph = foldGraph(*trace, groups, open);
        QVERIFY(graph.nodes.size() <= 50);
        QCOMPARE(graph.edges.size(), graph.nodes.size() - 1);
        QCOMPARE(graph.nodes[*graph.nodeOf(LayerId(7777))].layer, LayerId(7777));
        QCOMPARE(graph.nodeByLayer.size(), 10'000);
    }

    void executionOrderStaysASequence()
    {
        ArmnnWriter writer;
        const NetworkId network = writer.addNetwork(std::nullopt);
        writer.trace().networks[network].structure = Structure::Ordered;
        for (const QString& name : {u"a/1"_s, u"a/2"_s, u"b"_s, u"a/3"_s, u"a/4"_s})
            writer.addLayer(network, std::nullopt, name);
        QCOMPARE(outlineOf(writer.snapshot()), u"a, b, a (2)"_s);
        QVERIFY(folded(writer.snapshot(), false).isExecutionOrder);
    }

    void shortFormsKeepWhatTellsNamesApart()
    {
        const QStringList names{
            u"Conv2D 17"_s,           u"Conv2D 2 + ReLU"_s, u"Add 9"_s, u"Pad 9"_s,  u"a64_hybrid_mla_6x16"_s,
            u"a64_hybrid_mla_4x24"_s, u"Conv2D 17"_s,       QString(),  u"17 more"_s};
        const std::vector<QStringList> forms = shortFormsOf(names.first(7));
        QCOMPARE(forms[0].join(u'|'), u"Conv2D 17|Conv 17|17"_s);
        QCOMPARE(forms[1].join(u'|'), u"Conv2D 2 + ReLU|Conv2D 2|Conv 2|2"_s);
        QCOMPARE(forms[2].join(u'|'), u"Add 9|Add"_s);
        QCOMPARE(forms[4].join(u'|'), u"a64_hybrid_mla_6x16|hybrid_mla_6x16|mla_6x16|6x16"_s);
        QCOMPARE(forms[6], forms[0]);
        QVERIFY(!shortFormsOf(names)[0].contains(u"17"));
        QCOMPARE(shortFormsOf({u"ReLU6 of Conv2D 1"_s, u"Pad + Conv2D 1"_s})[0].last(), u"ReLU6"_s);
        QCOMPARE(shortFormsOf({u"Copy to ceil"_s, u"ceil"_s})[0].last(), u"Copy"_s);

        QStringList labels;
        const TracePtr trace = loadTrace(SsdSample);
        for (const Layer& layer : trace->layers)
            labels << layer.label;
        QStringList all;
        for (const QStringList& each : shortFormsOf(labels))
            all << each;
        QCOMPARE(all.removeDuplicates(), 0);
    }

    void edgesHaveAShapeOnlyWhereItIsCertain()
    {
        ArmnnWriter writer;
        addChain(writer, {u"convolve"_s, u"split"_s, u"unknown"_s, u"last"_s});
        IdList<Layer>& layers = writer.trace().layers;
        layers[0].details.tensors = {{{TensorRole::Input, 0}, {}, {1, 3}}, {{TensorRole::Output, 0}, {}, {1, 8}}};
        layers[1].details.tensors = {{{TensorRole::Output, 0}, {}, {1, 2}}, {{TensorRole::Output, 1}, {}, {1, 6}}};
        layers[3].details.tensors = {{{TensorRole::Input, 0}, {}, {1, 5}}};
        const TracePtr trace = writer.snapshot();
        const FoldedGraph graph = foldGraph(*trace, groupLayers(*trace, NetworkId(0)), OpenGroups(9, true));
        QCOMPARE(graph.edges[0].shape, u"1×8"_s);
        QCOMPARE(graph.edges[1].shape, QString());
        QCOMPARE(graph.edges[2].shape, u"1×5"_s);
    }
};

NNSCOPE_SUITE(TestBlocks)
#include "tst_blocks.moc"
