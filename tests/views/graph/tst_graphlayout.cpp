// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "views/graph/graphscene.h"

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestGraphLayout : public QObject {
    Q_OBJECT

    static GraphScenePtr unfoldedScene(const TracePtr& trace)
    {
        GraphSceneRequest request;
        request.trace = trace;
        request.groups = std::make_shared<LayerGroups>(groupLayers(*trace, NetworkId(0)));
        request.open = OpenGroups(request.groups->groups.size(), true);
        return makeGraphScene(request);
    }

    static QString failureWith(const QByteArray& script)
    {
        const StandInDot dot(script);
        return refusalOf([] { unfoldedScene(chainTrace(unscopedNames(3))); });
    }

private slots:
    void theSampleFlowsDownwardsInsideItsFrames()
    {
        const GraphScenePtr scene = unfoldedScene(loadTrace(SsdSample));
        const GraphLayout& layout = scene->layout;
        QCOMPARE(scene->graph.nodeByLayer.size(), 473);
        for (std::size_t node = 0; node < layout.nodes.size(); ++node) {
            const Maybe<Index> frame = scene->graph.nodes[node].frame;
            QVERIFY(!frame || layout.frames[*frame].contains(layout.nodes[node]));
            for (std::size_t other = 0; other < node; ++other)
                QVERIFY(!layout.nodes[node].intersects(layout.nodes[other]));
        }
        for (std::size_t edge = 0; edge < layout.edges.size(); ++edge) {
            const QRectF from = layout.nodes[scene->graph.edges[edge].from].adjusted(-3, -3, 3, 3);
            const QRectF to = layout.nodes[scene->graph.edges[edge].to].adjusted(-3, -3, 3, 3);
            QVERIFY(from.bottom() < to.top());
            QVERIFY(from.contains(layout.edges[edge].spline.front()));
            QVERIFY(to.contains(layout.edges[edge].tip));
        }
    }

    void cyclesAreHarmless()
    {
        ArmnnWriter writer;
        addChain(writer, {u"a/1"_s, u"b/1"_s, u"a/2"_s, u"b/2"_s});
        writer.connectLayers(LayerId(3), LayerId(0));
        writer.connectLayers(LayerId(1), LayerId(0));
        writer.connectLayers(LayerId(2), LayerId(2));
        const GraphScenePtr scene = unfoldedScene(writer.snapshot());
        QCOMPARE(scene->layout.edges.size(), 5);
        for (std::size_t edge = 0; edge < 5; ++edge) {
            const QRectF to = scene->layout.nodes[scene->graph.edges[edge].to];
            QVERIFY(to.adjusted(-3, -3, 3, 3).contains(scene->layout.edges[edge].tip));
        }
    }

    void aLargeGraphDoesWithoutFrames()
    {
        const GraphScenePtr scene = unfoldedScene(chainTrace(unscopedNames(1500)));
        QCOMPARE(scene->layout.nodes.size(), 1500);
        QVERIFY(std::ranges::all_of(scene->layout.frames, &QRectF::isEmpty));
        QVERIFY(std::ranges::is_sorted(scene->layout.nodes, {}, &QRectF::top));
    }

    void aLargeGraphChangesLevelWithoutDot()
    {
        ArmnnWriter writer;
        addChain(writer, unscopedNames(1100));
        for (int branch = 0; branch < 3; ++branch) {
            const LayerId layer = writer.addLayer(NetworkId(0), std::nullopt, u"side"_s);
            writer.addWorkload(layer, std::nullopt, u"CpuAcc"_s);
            writer.connectLayers(LayerId(5), layer);
        }
        const TracePtr trace = writer.snapshot();
        const GraphScenePtr layers = unfoldedScene(trace);

        const StandInDot missing({});
        const GraphScenePtr scene = makeGraphScene({.trace = trace,
                                                    .level = GraphLevel::Workload,
                                                    .groups = layers->groups,
                                                    .open = layers->open,
                                                    .earlier = layers});
        const std::vector<QRectF>& nodes = scene->layout.nodes;
        QCOMPARE(nodes[1102].top(), nodes[6].top());
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            QVERIFY(nodes[node].width() > layers->layout.nodes[node].width());
            QVERIFY(scene->bounds().adjusted(-1, -1, 1, 1).contains(nodes[node]));
            QCOMPARE(std::ranges::count_if(nodes, [&](const QRectF& other) { return other.intersects(nodes[node]); }),
                     1);
        }
    }

    void aTangleOfConnectionsIsLaidOutToo()
    {
        ArmnnWriter writer;
        addChain(writer, unscopedNames(90));
        for (Index from = 0; from < 90; ++from) {
            for (Index to = 0; to < 90; to += 5)
                writer.connectLayers(LayerId(from), LayerId(to));
        }
        const GraphScenePtr scene = unfoldedScene(writer.snapshot());
        QVERIFY(scene->layout.edges.size() > 1600);
        QVERIFY(std::ranges::is_sorted(scene->layout.nodes, {}, &QRectF::top));
    }

    void dotNeverSeesAName()
    {
        const StandInDot dot(R"(tee "$0.note" | dot "$@")");
        const GraphScenePtr scene = unfoldedScene(chainTrace({u"secret/a\"]; x -> y"_s, u"secret/\\N"_s}));
        QCOMPARE(scene->contents[1].name, u"secret/\\N"_s);
        const QByteArray source = readFile(dot.notePath());
        QVERIFY(source.contains("0 -> 1"));
        QVERIFY(!source.contains("secret"));
    }

    void nodesShowTheirLabelsWhole()
    {
        const TracePtr trace = loadTrace(SsdSample);
        const GraphScenePtr scene = unfoldedScene(trace);
        const QFontMetricsF metrics(graphmetrics::nameFont());
        for (Index node = 0; node < scene->contents.size(); ++node) {
            const QString& label = trace->layers[*scene->graph.nodes[node].layer].label;
            QVERIFY2(label.size() > 32 || scene->contents[node].name == label, qPrintable(label));
            QVERIFY(metrics.horizontalAdvance(scene->contents[node].name) < scene->layout.nodes[node].width());
        }
    }

    void longNamesLoseTheirLeadingPartsFirst()
    {
        const QFontMetricsF metrics(graphmetrics::nameFont());
        const double width = metrics.horizontalAdvance(u"…/expand/Conv2D"_s) + 1;
        QCOMPARE(graphmetrics::shortenedPath(u"scope/"_s.repeated(9999) + u"expand/Conv2D"_s, metrics, width),
                 u"…/expand/Conv2D"_s);
        QCOMPARE(graphmetrics::shortenedPath(u"a/b"_s, metrics, width), u"a/b"_s);
    }

    void partitionsAreOutlined_data()
    {
        QTest::addColumn<int>("length");
        QTest::newRow("small") << 3;
        QTest::newRow("too large for other frames") << 1200;
    }

    void partitionsAreOutlined()
    {
        QFETCH(int, length);
        const QStringList partitions = QStringList(length, u"First"_s) << QString() << u"<Second>"_s << QString();
        const TracePtr trace = modelTrace(std::vector<double>(partitions.size(), 1), partitions);
        const GraphScenePtr scene = unfoldedScene(trace);
        QStringList names;
        for (Index frame = 0; frame < scene->graph.frames.size(); ++frame) {
            if (!scene->graph.frames[frame].isPartition)
                continue;
            names << scene->frameNames[frame];
            for (const LayerId layer : trace->layers.ids()) {
                QCOMPARE(scene->layout.frames[frame].contains(scene->placeOf({.layer = layer})),
                         partitions[layer] == names.last());
                QVERIFY(!scene->frameTitle(frame).adjusted(0, 0, 0, -2).intersects(scene->placeOf({.layer = layer})));
            }
        }
        QCOMPARE(names.join(u'|'), u"First|<Second>"_s);
    }

    void failuresNameTheirCause()
    {
        QVERIFY(failureWith({}).contains(u"apt install graphviz"));
        QVERIFY(failureWith("echo 'out of memory' >&2; exit 1").endsWith(u"out of memory"));
        QVERIFY(failureWith("echo nonsense").contains(u"lacks some of the layers"));
    }
};

NNSCOPE_SUITE(TestGraphLayout)
#include "tst_graphlayout.moc"
