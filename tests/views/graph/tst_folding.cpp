// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/foldedgraph.h"
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestFolding : public QObject {
    Q_OBJECT

    static QString scopeAround(const Trace& trace, const char* layer)
    {
        const LayerGroups groups = groupLayers(trace, NetworkId(0));
        const Maybe<Index> group = groups.places.value(layerNamed(trace, layer)).innermost;
        return !group ? QString() : groups.groups[*group].name;
    }

private slots:
    void constantsFoldIntoTheLayerTheyFeed()
    {
        const TracePtr trace = loadTrace("residual.23.08.bin");
        const LayerGroups groups = groupLayers(*trace, NetworkId(0));
        const FoldedGraph graph = foldGraph(*trace, groups, OpenGroups(groups.groups.size(), true));
        QCOMPARE(graph.nodes.size(), 20 - 6);
        QCOMPARE(graph.edges.size(), 22 - 6);
        const LayerId convolution = layerNamed(*trace, "block1/conv_a");
        QCOMPARE(graph.nodes[*graph.nodeOf(layerNamed(*trace, "block1/conv_a/weights"))].layer, convolution);
    }

    void scopesFoldIntoOneNodeEach()
    {
        const TracePtr trace = loadTrace("residual.23.08.bin");
        const LayerGroups groups = groupLayers(*trace, NetworkId(0));
        const FoldedGraph graph = foldGraph(*trace, groups, openToBlocks(groups));
        QCOMPARE(graph.nodes.size(), 5);
        QCOMPARE(graph.edges.size(), 4);
        QCOMPARE(groups.groups[*graph.nodes[2].group].name, u"block1"_s);
        QCOMPARE(graph.nodes[2].members.size(), 6);
    }

    void insertedLayersTakeTheScopeOfWhatTheyFeed()
    {
        const TracePtr trace = loadTrace("neon-fallback.23.08-aarch64.bin");
        QCOMPARE(scopeAround(*trace, "fused-block0/gate-into-block0/conv_a"), u"block0"_s);
        QCOMPARE(scopeAround(*trace, "[ block1/ceil (0) -> block2/add (0) ]"), u"block2"_s);
        QCOMPARE(scopeAround(*chainTrace({u"reshape_for-a/add"_s, u"a/add"_s}), "reshape_for-a/add"), u"a"_s);
    }

    void scopesWithOneChildDissolve()
    {
        const TracePtr trace = chainTrace({u"a/b/c/one"_s, u"a/b/c/two"_s, u"d/alone"_s});
        QCOMPARE(groupLayers(*trace, NetworkId(0)).groups.size(), 1);
        QCOMPARE(scopeAround(*trace, "a/b/c/two"), u"a/b/c"_s);
        QCOMPARE(scopeAround(*trace, "d/alone"), QString());
    }

    void veryDeepNamesNestOnlySoFar()
    {
        QStringList names;
        for (int depth = 1; depth <= 60; ++depth)
            names.append(u"s/"_s.repeated(depth) + u"layer"_s);
        QCOMPARE(groupLayers(*chainTrace(names), NetworkId(0)).groups.size(), 12);
    }

    void unscopedLayersFoldIntoRuns()
    {
        const TracePtr trace = chainTrace(unscopedNames(10'000));
        const LayerGroups groups = groupLayers(*trace, NetworkId(0));
        OpenGroups open = OpenGroups(groups.groups.size(), true);
        FoldedGraph graph = foldGraph(*trace, groups, open);
        QCOMPARE(graph.nodes.size(), 16);
        QCOMPARE(groups.groups[*graph.nodes[1].group].name, u"Conv2D 625 … Conv2D 1249"_s);

        openUpTo(groups, groups.places.value(LayerId(7777)).innermost, open);
        graph = foldGraph(*trace, groups, open);
        QCOMPARE(graph.nodes.size(), 15 + 24 + 25);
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
        const TracePtr trace = writer.snapshot();
        const LayerGroups groups = groupLayers(*trace, NetworkId(0));
        const FoldedGraph graph = foldGraph(*trace, groups, openToBlocks(groups));
        QVERIFY(graph.isExecutionOrder);
        QCOMPARE(graph.nodes.size(), 3);
        QCOMPARE(graph.nodes[2].members, (std::vector<LayerId>{LayerId(3), LayerId(4)}));
        QCOMPARE(graph.edges.size(), 2);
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
        const FoldedGraph graph = foldGraph(*trace, groupLayers(*trace, NetworkId(0)), {});
        QCOMPARE(graph.edges[0].shape, u"1×8"_s);
        QCOMPARE(graph.edges[1].shape, QString());
        QCOMPARE(graph.edges[2].shape, u"1×5"_s);
    }
};

NNSCOPE_SUITE(TestFolding)
#include "tst_folding.moc"
