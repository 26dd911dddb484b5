// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphscene.h"

#include "model/analysis/work.h"

#include <cmath>
#include <cstdlib>

namespace nnscope {
namespace {

std::vector<QRectF> boundsOfRuns(const std::vector<QRectF>& places)
{
    std::vector<QRectF> runs((places.size() + GraphScene::RunLength - 1) / GraphScene::RunLength);
    for (std::size_t place = 0; place < places.size(); ++place)
        runs[place / GraphScene::RunLength] |= places[place];
    return runs;
}

GraphSizes nameAndMeasure(const GraphSceneRequest& request, GraphScene& scene, const std::stop_token& stop)
{
    using namespace graphmetrics;
    const Trace& trace = *request.statistics->trace;
    const double figureWidth = request.hasCaptions ? CaptionWidth : ranksByWork(trace) ? WorkWidth : FigureWidth;
    const NodeComposer composer(trace, *scene.groups, scene.graph, request.fullNames, figureWidth);
    const bool isBrief = scene.level == GraphLevel::Block;
    GraphSizes sizes;
    for (const FoldedGraph::Node& node : scene.graph.nodes) {
        if (stop.stop_requested())
            break;
        const bool isOpen =
            (scene.level == GraphLevel::Workload) != (node.layer && scene.toggledLayers.contains(*node.layer));
        scene.contents.push_back(node.network             ? composer.ofNetwork(*node.network)
                                     : node.group         ? composer.ofGroup(*node.group)
                                     : isBrief && !isOpen ? composer.asRow(node)
                                                          : composer.ofLayer(node, isOpen));
        sizes.nodes.push_back(scene.contents.back().size);
    }
    for (const FoldedGraph::Frame& frame : scene.graph.frames) {
        scene.frameTitles.push_back(composer.ofGroup(frame.group));
        sizes.frameTitles.emplace_back(scene.frameTitles.back().size.width(), FrameTitleHeight);
    }
    for (const FoldedGraph::Edge& edge : scene.graph.edges) {
        const bool isLabelled =
            !edge.shape.isEmpty() && !isBrief && composer.detailWidth(edge.shape) < NarrowestNode / 2;
        sizes.edgeLabels.push_back(isLabelled ? QSizeF(composer.detailWidth(edge.shape) + Padding, LineHeight - 4)
                                              : QSizeF(0, 0));
    }
    return sizes;
}

/// Networks have no edges to arrange them, so they stand in a list, or in rows where they are many.
GraphLayout gridLayout(const std::vector<QSizeF>& nodes)
{
    constexpr QSizeF Gap(14, 14);
    QSizeF cell(0, 0);
    for (const QSizeF& node : nodes)
        cell = cell.expandedTo(node);
    const int count = static_cast<int>(nodes.size());
    const int columns = std::max(1, qRound(std::sqrt(count / 8.0)));

    GraphLayout layout;
    for (int node = 0; node < count; ++node) {
        const auto [row, column] = std::div(node, columns);
        const QRectF place(QPointF(column * (cell + Gap).width(), row * (cell + Gap).height()), cell);
        layout.nodes.push_back(place);
        layout.size = layout.size.expandedTo({place.right(), place.bottom()});
    }
    return layout;
}

GraphScenePtr makeNetworksScene(const GraphSceneRequest& request)
{
    auto scene = std::make_shared<GraphScene>();
    scene->level = GraphLevel::Network;
    scene->groups = std::make_shared<LayerGroups>();
    scene->graph = foldNetworks(*request.statistics->trace);
    scene->layout = gridLayout(nameAndMeasure(request, *scene, {}).nodes);
    scene->nodeRuns = boundsOfRuns(scene->layout.nodes);
    return scene;
}

void addEdgeBounds(const GraphSizes& sizes, GraphScene& scene)
{
    for (std::size_t edge = 0; edge < scene.layout.edges.size(); ++edge) {
        const GraphLayout::Route& route = scene.layout.edges[edge];
        QRectF label(QPointF(), route.label ? sizes.edgeLabels[edge] : QSizeF(0, 0));
        label.moveCenter(route.label.value_or(route.tip));
        scene.edgeBounds.push_back(QPolygonF(route.spline).boundingRect().adjusted(-10, -10, 10, 10).united(label));
    }
    scene.edgeRuns = boundsOfRuns(scene.edgeBounds);
}

} // namespace

QRectF GraphScene::frameTitle(Index frame) const
{
    return {layout.frames[frame].topLeft(), QSizeF(layout.frames[frame].width(), graphmetrics::FrameTitleHeight)};
}

QPainterPath GraphScene::edgePath(Index edge) const
{
    const Spline& spline = layout.edges[edge].spline;
    QPainterPath path(spline.front());
    for (qsizetype point = 1; point + 2 < spline.size(); point += 3)
        path.cubicTo(spline[point], spline[point + 1], spline[point + 2]);
    return path;
}

Maybe<Index> GraphScene::nodeAt(QPointF point) const
{
    const auto found = std::ranges::find_if(layout.nodes, [point](const QRectF& node) { return node.contains(point); });
    return found == layout.nodes.end() ? Maybe<Index>() : static_cast<Index>(found - layout.nodes.begin());
}

Index GraphScene::nodeNearest(QPointF point) const
{
    const auto nearest = std::ranges::min_element(
        layout.nodes, {}, [point](const QRectF& box) { return (box.center() - point).manhattanLength(); });
    return static_cast<Index>(nearest - layout.nodes.begin());
}

Maybe<Index> GraphScene::frameTitleAt(QPointF point) const
{
    for (auto frame = static_cast<Index>(layout.frames.size()); frame-- > 0;) {
        if (frameTitle(frame).contains(point))
            return frame;
    }
    return std::nullopt;
}

const WorkloadBox* GraphScene::workloadAt(QPointF point) const
{
    if (const Maybe<Index> node = nodeAt(point)) {
        for (const WorkloadBox& box : contents[*node].workloads) {
            if (box.place.contains(point - layout.nodes[*node].topLeft()))
                return &box;
        }
    }
    return nullptr;
}

Maybe<Index> GraphScene::nodeOf(const Selected& selected) const
{
    if (level != GraphLevel::Network)
        return graph.nodeOf(selected.layer);
    return selected.network.isIn(graph.nodes) ? selected.network : std::nullopt;
}

Selected GraphScene::subjectOf(Index node) const
{
    if (level == GraphLevel::Network)
        return Selected::ofNetwork(NetworkId(node));
    return {.network = groups->network, .layer = graph.nodes[node].members.front()};
}

QRectF GraphScene::placeOf(const Selected& selected) const
{
    const Maybe<Index> node = nodeOf(selected);
    if (!node)
        return {};
    for (const WorkloadBox& box : contents[*node].workloads) {
        if (box.workload && box.workload == selected.workload)
            return box.place.translated(layout.nodes[*node].topLeft());
    }
    return layout.nodes[*node];
}

Maybe<Index> GraphScene::frameWith(const std::vector<LayerId>& layers) const
{
    const Maybe<Index> group = groups->groupWith(layers);
    const auto frame = std::ranges::find_if(graph.frames, [&](const auto& each) { return each.group == group; });
    return frame == graph.frames.end() ? Maybe<Index>() : static_cast<Index>(frame - graph.frames.begin());
}

QRectF GraphScene::placeOfGroup(Index group) const
{
    const auto frame = std::ranges::find(graph.frames, group, &FoldedGraph::Frame::group);
    return frame != graph.frames.end() ? layout.frames[frame - graph.frames.begin()]
                                       : layout.nodes[*graph.nodeOf(groups->groups[group].layers.front())];
}

Maybe<Index> GraphScene::neighbourOf(Index node, Qt::Key arrow) const
{
    const bool isVertical = arrow == Qt::Key_Up || arrow == Qt::Key_Down;
    const double sign = arrow == Qt::Key_Down || arrow == Qt::Key_Right ? 1 : -1;
    Maybe<Index> best{};
    double bestDistance = std::numeric_limits<double>::max();
    const auto consider = [&](Index other, bool isConnected) {
        const QPointF offset = layout.nodes[other].center() - layout.nodes[node].center();
        const double ahead = sign * (isVertical ? offset.y() : offset.x());
        const double aside = std::abs(isVertical ? offset.x() : offset.y());
        const double distance = std::abs(ahead) + aside * (isVertical ? 0.25 : 8);
        const bool liesThatWay = ahead > (isVertical ? 1 : graphmetrics::NarrowestNode / 2);
        if ((isConnected || liesThatWay) && distance < bestDistance) {
            best = other;
            bestDistance = distance;
        }
    };
    for (const FoldedGraph::Edge& edge : graph.edges) {
        if (arrow == Qt::Key_Down && edge.from == node)
            consider(edge.to, true);
        if (arrow == Qt::Key_Up && edge.to == node)
            consider(edge.from, true);
    }
    if (!best) {
        for (Index other = 0; other < layout.nodes.size(); ++other)
            consider(other, false);
    }
    return best;
}

std::size_t sceneHash(const Trace& trace, GraphLevel level, NetworkId network)
{
    if (level != GraphLevel::Network)
        return structureHash(trace, network);
    std::size_t hash = 0;
    for (const Network& each : trace.networks)
        hash =
            qHashRange(each.layers.begin(), each.layers.end(), qHashMulti(hash, each.label, backendsOf(trace, each)));
    return hash;
}

OpenGroups openGroupsOf(const GraphSceneRequest& request)
{
    const LayerGroups& groups = request.statistics->groupsOf(*request.network);
    OpenGroups open = request.open.value_or(
        request.level == GraphLevel::Block ? openToBlocks(groups) : OpenGroups(groups.groups.size(), true));
    if (const Maybe<Index> group = groups.groupWith(request.shownLayers)) {
        openUpTo(groups, groups.groups[*group].parent, open);
        return open;
    }
    for (const LayerId layer : request.shownLayers) {
        if (groups.places.contains(layer))
            openUpTo(groups, groups.places.value(layer).innermost, open);
    }
    return open;
}

GraphScenePtr makeGraphScene(const GraphSceneRequest& request, const std::stop_token& stop)
{
    if (request.level == GraphLevel::Network)
        return makeNetworksScene(request);

    auto scene = std::make_shared<GraphScene>();
    scene->level = request.level;
    scene->groups = request.statistics->groups[*request.network];
    scene->open = openGroupsOf(request);
    scene->toggledLayers = request.toggledLayers;
    scene->part = request.part;
    scene->dot = request.earlier ? request.earlier->dot : DotLayouts();
    scene->graph = foldGraph(*request.statistics->trace, *scene->groups, scene->open, request.part);

    const GraphSizes sizes = nameAndMeasure(request, *scene, stop);
    if (stop.stop_requested())
        return nullptr;
    std::optional<GraphLayout> layout = layOutGraph(scene->graph, sizes, request.room, scene->dot, stop);
    if (!layout)
        return nullptr;
    scene->layout = std::move(*layout);
    scene->nodeRuns = boundsOfRuns(scene->layout.nodes);
    scene->frameRuns = boundsOfRuns(scene->layout.frames);
    addEdgeBounds(sizes, *scene);
    return scene;
}

} // namespace nnscope
