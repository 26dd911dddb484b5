// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/base/error.h"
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
        request.groups = std::make_shared<LayerGroups>(groupLayers(*trace, 0));
        request.open = request.groups->allOpen();
        return makeGraphScene(request);
    }

    static QString failureWith(const QByteArray& script)
    {
        const StandInDot dot(script);
        try {
            unfoldedScene(chainTrace(unscopedNames(3)));
        } catch (const Error& error) {
            return error.message();
        }
        return {};
    }

private slots:
    void theSampleFlowsDownwardsInsideItsFrames()
    {
        const GraphScenePtr scene = unfoldedScene(loadTrace(SsdSample));
        const GraphLayout& layout = scene->layout;
        QCOMPARE(scene->graph.nodeByLayer.size(), 473);
        for (std::size_t node = 0; node < layout.nodes.size(); ++node) {
            const Index frame = scene->graph.nodes[node].frame;
            QVERIFY(frame == NoIndex || layout.frames[frame].contains(layout.nodes[node]));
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
        writer.connectLayers(3, 0);
        writer.connectLayers(1, 0);
        writer.connectLayers(2, 2);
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
        QVERIFY(scene->layout.frames.empty());
        QVERIFY(std::ranges::is_sorted(scene->layout.nodes, {}, &QRectF::top));
    }

    void aTangleOfConnectionsIsLaidOutToo()
    {
        ArmnnWriter writer;
        addChain(writer, unscopedNames(90));
        for (Index from = 0; from < 90; ++from) {
            for (Index to = 0; to < 90; to += 5)
                writer.connectLayers(from, to);
        }
        const GraphScenePtr scene = unfoldedScene(writer.snapshot());
        QVERIFY(scene->layout.edges.size() > 1600);
        QVERIFY(std::ranges::is_sorted(scene->layout.nodes, {}, &QRectF::top));
    }

    void dotNeverSeesAName()
    {
        const StandInDot dot(R"(tee "$0.note" | dot "$@")");
        const GraphScenePtr scene = unfoldedScene(chainTrace({u"secret/a\"]; x -> y"_s, u"secret/\\N"_s}));
        QCOMPARE(scene->nodeNames[1], QStringList{u"secret/\\N"_s});
        const QByteArray source = readFile(dot.notePath());
        QVERIFY(source.contains("0 -> 1"));
        QVERIFY(!source.contains("secret"));
    }

    void longNamesLoseTheirLeadingScopesFirst()
    {
        const QString scope = u"FeatureExtractor/MobilenetV3/expanded_conv_1/expand/"_s;
        const GraphScenePtr scene = unfoldedScene(chainTrace({scope + u"Conv2D"_s, scope + u"Relu"_s}));
        QVERIFY(scene->nodeNames[0].front().startsWith(u"…/"));
        QVERIFY(scene->nodeNames[0].front().endsWith(u"/expand/Conv2D"));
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
