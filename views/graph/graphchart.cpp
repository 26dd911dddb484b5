// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphchart.h"

#include "model/analysis/work.h"
#include "model/base/error.h"
#include "model/text/format.h"
#include "views/charts/layercharts.h"
#include "views/graph/graphdot.h"
#include "views/graph/graphfitting.h"
#include "views/graph/graphlooks.h"
#include "views/graph/graphpainter.h"
#include "views/graph/graphtext.h"

#include <qcustomplot.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostLayersInFull = 2500;
constexpr double SmallestBitmapText = 0.15;
constexpr double ChartMargin = 8;
constexpr int NarrowestChart = 720; // Room for the title and the legend.

NetworkId wantedNetwork(const Trace& trace, const ChartOptions& options)
{
    if (options.network)
        return *options.network;
    if (options.layer.isIn(trace.layers))
        return trace.layers[*options.layer].network;
    if (options.inference.isIn(trace.inferences))
        return *trace.inferences[*options.inference].network;
    const auto described =
        std::ranges::find_if(trace.networks, [](const Network& each) { return !each.layers.empty(); });
    return NetworkId(described - trace.networks.begin());
}

GraphSceneRequest requestToChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    constexpr QSize Slide(1280, 720);
    constexpr QSize TakenByCaptions(60, 150);
    const Trace& trace = *statistics->trace;
    if (options.level == GraphLevel::Network && !trace.networks.empty())
        return {statistics, options.level, std::nullopt};
    const NetworkId network = wantedNetwork(trace, options);
    if (network >= trace.networks.size() || trace.networks[network].layers.empty())
        throw Error(whyNoGraph(trace));
    return {.statistics = statistics,
            .level = options.level,
            .network = network,
            .shownLayers = presentOf<LayerId>({options.layer}),
            .room = {(options.size.value_or(Slide) - TakenByCaptions).expandedTo({1, 1})}};
}

std::vector<ChartTarget> paintGraphChart(QPainter& painter, QSize size, bool vector, const GraphScene& scene,
                                         const GraphLooks& looks, Maybe<Index> tracedNode)
{
    const double zoom = std::min(scene.layout.zoomIn(size - 2 * QSizeF(ChartMargin, ChartMargin)), 1.5);
    const QPointF corner = QRectF(QPointF(), size).center() - zoom * scene.bounds().center();
    const QTransform toChart(zoom, 0, 0, zoom, corner.x(), corner.y());
    painter.save();
    painter.setTransform(toChart, true);
    GraphPainter graph(painter, scene, looks, scene.bounds());
    if (vector || zoom >= SmallestBitmapText)
        graph.drawInDetail(false);
    else
        graph.drawCoarsely();
    if (tracedNode)
        graph.drawTraced(*tracedNode);
    painter.restore();

    std::vector<ChartTarget> targets;
    for (Index node = 0; node < scene.graph.nodes.size(); ++node) {
        targets.push_back({toChart.mapRect(scene.layout.nodes[node]), describeGraphNode(scene, looks, node),
                           scene.graph.nodes[node].members});
    }
    return targets;
}

QString graphChartSubject(const Trace& trace, const ChartOptions& options)
{
    const QString colors[]{ranksByWork(trace) ? u"Work"_s : u"Time"_s, u"Backend"_s, u"Kind"_s};
    const QString levels[]{u"network"_s, u"block"_s, u"layer"_s, u"layer and workload"_s};
    return colors[static_cast<int>(options.colorMode)] + u" by "_s + levels[static_cast<int>(options.level)];
}

QString graphChartExtent(const Trace& trace, const GraphScene& scene)
{
    if (scene.level == GraphLevel::Network)
        return countOf(std::ssize(trace.networks), "network");
    const QString layers = countOf(scene.graph.nodeByLayer.size(), "layer");
    if (std::ranges::none_of(scene.graph.nodes, [](const FoldedGraph::Node& node) { return node.group.hasValue(); }))
        return layers;
    return layers + u", folded into "_s + countOf(std::ssize(scene.graph.nodes), "box", "boxes");
}

} // namespace

Chart graphChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    GraphSceneRequest request = requestToChart(statistics, options);
    if (request.network && options.level != GraphLevel::Block
        && statistics->groupsOf(*request.network).layers.size() > MostLayersInFull) {
        request.open = OpenGroups(statistics->groupsOf(*request.network).groups.size());
        request.shownLayers = presentOf<LayerId>({hottestGraphLayer(*statistics, *request.network), options.layer});
    }
    if (!options.size && options.level != GraphLevel::Block)
        request.room = {};
    request.fullNames = true;
    return chartOfScene(makeGraphScene(request), statistics, options);
}

Chart foldedGraphChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    return options.level == GraphLevel::Block ? graphChart(statistics, options)
                                              : graphChartAsIn({}, statistics, options);
}

Chart graphChartAsIn(const GraphOnScreen& screen, const StatisticsPtr& statistics, const ChartOptions& options,
                     const std::stop_token& stop)
{
    GraphSceneRequest request = requestToChart(statistics, options);
    request.hasCaptions = screen.overlay.has_value();
    const bool isFollowed =
        screen.scene && screen.scene->level == request.level && screen.scene->groups->network == request.network;
    if (isFollowed) {
        request.open = screen.scene->open;
        request.toggledLayers = screen.scene->toggledLayers;
        request.earlier = screen.scene;
        request.part = screen.part;
    }
    const GraphScenePtr scene = isFollowed ? makeGraphScene(request, stop) : makeFittedScene(request, stop);
    return scene ? chartOfScene(scene, statistics, options, screen.overlay) : Chart();
}

Chart chartOfScene(const GraphScenePtr& scene, const StatisticsPtr& statistics, const ChartOptions& options,
                   const std::optional<GraphOverlay>& overlay)
{
    const Trace& trace = *statistics->trace;
    const GraphLooks looks = makeGraphLooks(*scene, statistics, options.colorMode, options.theme(), overlay);
    const Maybe<Index> traced = scene->nodeOf(options.layer.isIn(trace.layers) ? Selected::ofLayer(trace, options.layer)
                                                                               : Selected::ofNetwork(options.network));
    Chart chart;
    chart.network = scene->groups->network;
    chart.title = overlay ? overlay->title : graphChartSubject(trace, options);
    if (chart.network)
        chart.title +=
            u": "_s + (scene->part ? scene->groups->groups[*scene->part].name : trace.networks[*chart.network].label);
    if (!overlay && !scene->part && chart.network)
        chart.finding = findingOfBlocks(*statistics, *chart.network);
    const GraphNotes notes = describeGraph(*scene, looks);
    chart.subtitle = (graphChartExtent(trace, *scene) + u". "_s + notes.caveats).trimmed();
    chart.coverage = notes.coverage;
    // A folded group has no colour for its time.
    if (overlay || options.colorMode != ColorMode::Time
        || std::ranges::any_of(scene->graph.nodes, [](const auto& node) { return node.layer.hasValue(); }))
        chart.legend = looks.legend;
    chart.bodySize =
        (scene->layout.size + 2 * QSizeF(ChartMargin, ChartMargin)).toSize().expandedTo({NarrowestChart, 0});
    chart.paintBody = [scene, looks, traced](QPainter& painter, QSize size, bool vector) {
        return paintGraphChart(painter, size, vector, *scene, looks, traced);
    };
    chart.paintsOnAnyThread = true;
    chart.asDot = [scene, looks](const QString& caption) { return graphAsDot(*scene, looks, caption); };
    return chart;
}

} // namespace nnscope
