// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/knownmodels.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "views/graph/graphfitting.h"
#include "views/graph/graphpainter.h"
#include "views/graph/graphscene.h"

#include <QPainter>

#include <future>
#include <latch>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestGraphLayout : public QObject {
    Q_OBJECT

    static GraphScenePtr unfoldedScene(const TracePtr& trace, GraphRoom room = {})
    {
        return makeGraphScene({.statistics = computeStatistics(trace), .level = GraphLevel::Layer, .room = room});
    }

    static TracePtr blazeFace()
    {
        return readInputs({dataPath("blazeface.23.08.bin"), dataPath("blazeface.23.08.json")});
    }

    /// Nothing overlaps or sticks out, and each edge runs from its source to its target without crossing a node.
    static void verifySound(const GraphScene& scene)
    {
        const GraphLayout& layout = scene.layout;
        const QRectF bounds = scene.bounds().adjusted(-1, -1, 1, 1);
        for (std::size_t node = 0; node < layout.nodes.size(); ++node) {
            const Maybe<Index> frame = scene.graph.nodes[node].frame;
            QVERIFY(bounds.contains(layout.nodes[node])
                    && (!frame || layout.frames[*frame].contains(layout.nodes[node])));
            for (std::size_t other = 0; other < node; ++other)
                QVERIFY(!layout.nodes[node].intersects(layout.nodes[other]));
        }
        for (Index edge = 0; edge < layout.edges.size(); ++edge) {
            QVERIFY(layout.nodes[scene.graph.edges[edge].from]
                        .adjusted(-3, -3, 3, 3)
                        .contains(layout.edges[edge].spline.front()));
            QVERIFY(layout.nodes[scene.graph.edges[edge].to].adjusted(-3, -3, 3, 3).contains(layout.edges[edge].tip));
            for (const QPolygonF& line : scene.edgePath(edge).toSubpathPolygons()) {
                for (const QPointF point : line) {
                    const Maybe<Index> node = scene.nodeAt(point);
                    QVERIFY2(bounds.contains(point)
                                 && (!node || !layout.nodes[*node].adjusted(4, 4, -4, -4).contains(point)),
                             qPrintable(scene.contents[scene.graph.edges[edge].to].name
                                        + (node ? scene.contents[*node].name : QString())));
                }
            }
        }
    }

    static QString failureWith(const QByteArray& script)
    {
        const StandInDot dot(script);
        return refusalOf([] { unfoldedScene(forkedTrace()); });
    }

private slots:
    void realNetworksFlowDownwardsInsideTheirFrames()
    {
        for (const TracePtr& trace :
             {loadTrace(SsdSample), blazeFace(), traceOfModel(transformerModel(4)), traceOfModel(unetModel())}) {
            const GraphScenePtr scene = unfoldedScene(trace);
            QCOMPARE(scene->graph.nodeByLayer.size(), trace->layers.size());
            verifySound(*scene);
            for (const FoldedGraph::Edge& edge : scene->graph.edges)
                QVERIFY(scene->layout.nodes[edge.from].bottom() < scene->layout.nodes[edge.to].top());
        }
    }

    // As the view does with its map, and with an export.
    void twoThreadsPaintANewSceneAlike()
    {
        GraphSceneRequest request{.statistics = computeStatistics(loadTrace(SsdSample)), .level = GraphLevel::Layer};
        for (int round = 0; round < 100; ++round) {
            const GraphScenePtr scene = request.earlier = makeGraphScene(request);
            const GraphLooks looks = makeGraphLooks(*scene, request.statistics, ColorMode::Time, Theme::light(), {});
            std::latch start(2);
            const auto paint = [&] {
                QImage corner(64, 64, QImage::Format_RGB32);
                corner.fill(Qt::white);
                QPainter painter(&corner);
                painter.scale(0.1, 0.1);
                start.arrive_and_wait();
                GraphPainter(painter, *scene, looks, scene->bounds()).drawCoarsely();
                painter.end();
                return corner;
            };
            std::future<QImage> other = std::async(std::launch::async, paint);
            const QImage own = paint();
            QCOMPARE(other.get(), own);
        }
    }

    void residualBlocksDoNotDrift()
    {
        const TracePtr trace = blazeFace();
        const GraphScenePtr scene = unfoldedScene(trace);
        std::vector<double> centres;
        for (const LayerId layer : trace->layers.ids()) {
            if (trace->layers[layer].label.startsWith(u"Add") || trace->layers[layer].label.startsWith(u"ReLU"))
                centres.push_back(scene->placeOf({.layer = layer}).center().x());
        }
        QCOMPARE(centres.size(), 33);
        QVERIFY2(std::ranges::max(centres) - std::ranges::min(centres) < 1, qPrintable(QDebug::toString(centres)));
    }

    void aWideRoomGetsSeveralColumns()
    {
        const QSizeF room(1880, 900);
        const GraphScenePtr scene =
            makeFittedScene({.statistics = computeStatistics(blazeFace()), .room = {room, true}});
        verifySound(*scene);
        QVERIFY(scene->layout.zoomIn(room) > 0.85);
        QVERIFY(scene->layout.size.width() > 0.7 * room.width() && scene->graph.nodes.size() > 50);
    }

    void anyNetworkIsFoldedUntilItIsLegible()
    {
        const QSizeF room(370, 520);
        for (const TracePtr& trace :
             {loadTrace(SsdSample), blazeFace(), loadTrace("blazeface.23.08.json"), traceOfModel(transformerModel(200)),
              traceOfModel(resnet50Model()), chainTrace(unscopedNames(3000))}) {
            const GraphScenePtr scene = makeFittedScene({.statistics = computeStatistics(trace), .room = {room, true}});
            verifySound(*scene);
            QVERIFY(scene->layout.zoomIn(room) >= GraphRoom::LeastZoom);
            QVERIFY(!scene->graph.frames.empty());
            QCOMPARE(scene->graph.nodeByLayer.size(), trace->layers.size());
        }
    }

    void likeBlocksAreLaidOutOnce()
    {
        const auto graphsGivenToDot = [](int blocks) {
            const StandInDot dot(R"(tee -a "$0.note" | dot "$@")");
            unfoldedScene(traceOfModel(transformerModel(blocks)));
            return readFile(dot.notePath()).count("digraph");
        };
        const qsizetype graphs = graphsGivenToDot(120);
        QVERIFY2(graphs > 0 && graphs < 20, qPrintable(QString::number(graphs)));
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

    void aChainIsOneColumnWithoutDot()
    {
        const StandInDot missing({});
        const GraphScenePtr scene = unfoldedScene(chainTrace(unscopedNames(1500)));
        QCOMPARE(scene->layout.nodes.size(), 1500);
        QVERIFY(std::ranges::is_sorted(scene->layout.nodes, {}, &QRectF::top));
        for (const QRectF& node : scene->layout.nodes)
            QCOMPARE(node.center().x(), scene->layout.nodes.front().center().x());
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
        const GraphScenePtr scene =
            unfoldedScene(forkedTrace({u"secret/a\"]; x -> y"_s, u"secret/\\N"_s, u"secret/b"_s, u"secret/c"_s}));
        QCOMPARE(scene->contents[*scene->graph.nodeOf(LayerId(1))].name, u"secret/\\N"_s);
        const QByteArray source = readFile(dot.notePath());
        QVERIFY(source.contains("b0 -> b"));
        QVERIFY(!source.contains("secret"));
    }

    void nodesHaveRoomForNamesThatDiffer()
    {
        const GraphScenePtr scene = unfoldedScene(loadTrace(SsdSample));
        const QFontMetricsF metrics(graphmetrics::nameFont());
        QStringList names;
        for (Index node = 0; node < scene->contents.size(); ++node) {
            names << scene->contents[node].name + QString::number(scene->graph.nodes[node].frame.valueOr(9999));
            QVERIFY(metrics.horizontalAdvance(scene->contents[node].name) < scene->layout.nodes[node].width());
        }
        QCOMPARE(names.removeDuplicates(), 0);
    }

    void partitionsAreOutlined_data()
    {
        QTest::addColumn<int>("length");
        QTest::newRow("small") << 3;
        QTest::newRow("large") << 1200;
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
            names << scene->frameTitles[frame].name;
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
