// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphchart.h"

#include "model/text/format.h"
#include "model/trace/error.h"
#include "views/graph/graphpainter.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostLayersInFull = 2500;
constexpr double SmallestBitmapText = 0.15;
constexpr double ChartMargin = 8;
constexpr int NarrowestChart = 720; // Room for the title and the legend.

Index networkToChart(const Trace& trace, const ChartOptions& options)
{
    if (options.network != NoIndex)
        return options.network;
    if (options.layer < trace.layers.size())
        return trace.layers[options.layer].network;
    if (options.inference < trace.inferences.size())
        return trace.inferences[options.inference].network;
    const auto described =
        std::ranges::find_if(trace.networks, [](const Network& each) { return !each.layers.empty(); });
    return static_cast<Index>(described - trace.networks.begin());
}

GraphScenePtr sceneToChart(const Statistics& statistics, Index network, Index layer)
{
    GraphSceneRequest request;
    request.trace = statistics.trace;
    request.network = network;
    request.groups = std::make_shared<LayerGroups>(groupLayers(*statistics.trace, network));
    request.open =
        request.groups->layers.size() <= MostLayersInFull ? request.groups->allOpen() : request.groups->outline();
    request.shownLayers = {hottestGraphLayer(statistics, network), layer};
    request.fullNames = true;
    return makeGraphScene(request);
}

} // namespace

Chart graphChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    return graphChartOf(nullptr, statistics, options, std::nullopt);
}

Chart graphChartOf(GraphScenePtr scene, const StatisticsPtr& statistics, const ChartOptions& options,
                   const std::optional<GraphOverlay>& overlay)
{
    const Trace& trace = *statistics->trace;
    const Index network = networkToChart(trace, options);
    if (network >= trace.networks.size() || trace.networks[network].layers.empty())
        throw Error(u"There is no graph to draw, because the input does not describe the network's layers."_s);
    if (!scene || scene->groups->network != network)
        scene = sceneToChart(*statistics, network, options.layer);
    GraphLooks looks = makeGraphLooks(*scene, *statistics, options.colorMode, options.theme(), overlay);

    Chart chart;
    const QString subject = options.colorMode == ColorMode::Time ? u"Time by layer"_s : u"Backend by layer"_s;
    chart.title = u"%1: %2"_s.arg(overlay ? overlay->title : subject, trace.networks[network].displayName);
    chart.subtitle = countOf(std::ssize(trace.networks[network].layers), "layer");
    if (scene->graph.nodes.size() < scene->groups->layers.size())
        chart.subtitle += u", folded into "_s + countOf(std::ssize(scene->graph.nodes), "node");
    chart.subtitle += u". "_s + describeGraph(*statistics, network, overlay.has_value());
    chart.legend = looks.legend;

    const QRectF bounds = scene->bounds().adjusted(-ChartMargin, -ChartMargin, ChartMargin, ChartMargin);
    chart.bodySize = bounds.size().toSize().expandedTo({NarrowestChart, 0});
    const Index traced = scene->graph.nodeOf(options.layer);
    chart.paintBody = [scene, looks = std::move(looks), bounds, traced](QPainter& painter, QSize size, bool vector) {
        const double zoom = std::min({size.width() / bounds.width(), size.height() / bounds.height(), 2.0});
        painter.save();
        painter.translate(size.width() / 2.0, size.height() / 2.0);
        painter.scale(zoom, zoom);
        painter.translate(-bounds.center());
        GraphPainter graph(painter, *scene, looks, bounds);
        if (vector || zoom >= SmallestBitmapText)
            graph.drawInDetail();
        else
            graph.drawCoarsely();
        if (traced != NoIndex)
            graph.drawTraced(traced);
        painter.restore();
    };
    return chart;
}

} // namespace nnscope
