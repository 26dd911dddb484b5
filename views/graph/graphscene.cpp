// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphscene.h"

#include <QFontMetricsF>

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double NarrowestNode = 168;
constexpr double WidestShortName = 232;
constexpr double WidestFullName = 1600;

QFont sceneFont(int pixels)
{
    QFont font;
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting); // Or text would outgrow its node at some zooms.
    return font;
}

/// Leading scopes go first, since the frames around the node show them.
QString shortenedName(const QString& name, const QString& scope, const QFontMetricsF& metrics, double width)
{
    constexpr qsizetype LongestMeasured = 600;
    QString text = name;
    if (name.startsWith(scope + u'/')) {
        qsizetype slash = 0;
        while (slash < scope.size() && metrics.horizontalAdvance(text.left(LongestMeasured)) > width) {
            slash = name.indexOf(u'/', slash + 1);
            text = u'…' + name.mid(slash);
        }
    }
    if (text.size() > LongestMeasured)
        text = text.left(LongestMeasured / 2) + u'…' + text.right(LongestMeasured / 2);
    return metrics.elidedText(text, Qt::ElideMiddle, width);
}

/// The name of the innermost scope that is the group or lies around it.
QString scopeAround(const LayerGroups& groups, Index group)
{
    while (group != NoIndex && groups.groups[group].isRun)
        group = groups.groups[group].parent;
    return group == NoIndex ? QString() : groups.groups[group].name;
}

QString nameWithinParent(const LayerGroups& groups, Index group)
{
    const QString outer = scopeAround(groups, groups.groups[group].parent) + u'/';
    const QString& name = groups.groups[group].name;
    return name.startsWith(outer) ? name.mid(outer.size()) : name;
}

GraphSizes nameAndMeasure(const GraphSceneRequest& request, GraphScene& scene, const std::stop_token& stop)
{
    using namespace graphmetrics;
    const QFontMetricsF names(nameFont());
    const QFontMetricsF details(detailFont());
    const LayerGroups& groups = *scene.groups;
    const std::vector<Layer>& layers = request.trace->layers;
    const double widest = request.fullNames ? WidestFullName : WidestShortName;

    GraphSizes sizes;
    for (const FoldedGraph::Node& node : scene.graph.nodes) {
        if (stop.stop_requested())
            break;
        const bool isGroup = node.group != NoIndex;
        const bool hasBadge = !isGroup && node.members.size() > 1 && !request.fullNames;
        const double beside = isGroup ? ToggleWidth : hasBadge ? BadgeWidth : 0;
        QStringList lines{isGroup ? shortenedName(nameWithinParent(groups, node.group), {}, names, widest)
                                  : shortenedName(layers[node.layer].displayName,
                                                  scopeAround(groups, groups.groupOf(node.layer)), names, widest)};
        double width = names.horizontalAdvance(lines.front()) + beside;
        for (std::size_t member = 1; !isGroup && !hasBadge && member < node.members.size(); ++member) {
            lines.append(shortenedName(layers[node.members[member]].displayName, {}, details, widest));
            width = std::max(width, details.horizontalAdvance(lines.back()) + ToggleWidth);
        }
        sizes.nodes.emplace_back(std::max(NarrowestNode, std::ceil(width) + 2 * Padding),
                                 NodeHeight + LineHeight * static_cast<double>(lines.size() - 1));
        scene.nodeNames.push_back(std::move(lines));
    }
    for (const FoldedGraph::Frame& frame : scene.graph.frames) {
        scene.frameNames.push_back(shortenedName(nameWithinParent(groups, frame.group), {}, details, widest));
        sizes.frameTitles.emplace_back(details.horizontalAdvance(scene.frameNames.back()) + ToggleWidth + ShareWidth,
                                       FrameTitleHeight - 2 * Padding + 2);
    }
    for (const FoldedGraph::Edge& edge : scene.graph.edges) {
        const double width = edge.shape.isEmpty() ? 0 : details.horizontalAdvance(edge.shape) + Padding;
        sizes.edgeLabels.emplace_back(std::min(width, WidestShortName), LineHeight - 4);
    }
    return sizes;
}

void addEdgePaths(const GraphSizes& sizes, GraphScene& scene)
{
    for (std::size_t edge = 0; edge < scene.layout.edges.size(); ++edge) {
        const GraphLayout::Route& route = scene.layout.edges[edge];
        QPainterPath path(route.spline.front());
        for (qsizetype point = 1; point + 2 < route.spline.size(); point += 3)
            path.cubicTo(route.spline[point], route.spline[point + 1], route.spline[point + 2]);
        QRectF label(QPointF(), sizes.edgeLabels[edge]);
        label.moveCenter(route.label);
        scene.edgeBounds.push_back(path.controlPointRect().adjusted(-10, -10, 10, 10).united(label));
        scene.edgePaths.push_back(std::move(path));
    }
}

} // namespace

QFont graphmetrics::nameFont()
{
    return sceneFont(12);
}

QFont graphmetrics::detailFont()
{
    return sceneFont(11);
}

QRectF GraphScene::frameTitle(Index frame) const
{
    return {layout.frames[frame].topLeft(), QSizeF(layout.frames[frame].width(), graphmetrics::FrameTitleHeight)};
}

Index GraphScene::nodeAt(QPointF point) const
{
    const auto found = std::ranges::find_if(layout.nodes, [point](const QRectF& node) { return node.contains(point); });
    return found == layout.nodes.end() ? NoIndex : static_cast<Index>(found - layout.nodes.begin());
}

Index GraphScene::frameTitleAt(QPointF point) const
{
    for (auto frame = static_cast<Index>(layout.frames.size()); frame-- > 0;) {
        if (frameTitle(frame).contains(point))
            return frame;
    }
    return NoIndex;
}

QRectF GraphScene::placeOfGroup(Index group) const
{
    for (std::size_t frame = 0; frame < layout.frames.size(); ++frame) {
        if (graph.frames[frame].group == group)
            return layout.frames[frame];
    }
    const Index node = graph.nodeOf(groups->groups[group].layers.front());
    return layout.nodes[node];
}

Index GraphScene::neighbourOf(Index node, Qt::Key arrow) const
{
    const bool isVertical = arrow == Qt::Key_Up || arrow == Qt::Key_Down;
    const double sign = arrow == Qt::Key_Down || arrow == Qt::Key_Right ? 1 : -1;
    Index best = NoIndex;
    double bestDistance = std::numeric_limits<double>::max();
    const auto consider = [&](Index other, bool isConnected) {
        const QPointF offset = layout.nodes[other].center() - layout.nodes[node].center();
        const double ahead = sign * (isVertical ? offset.y() : offset.x());
        const double aside = std::abs(isVertical ? offset.x() : offset.y());
        const double distance = std::abs(ahead) + aside * (isVertical ? 0.25 : 8);
        const bool liesThatWay = ahead > (isVertical ? 1 : NarrowestNode / 2);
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
    if (best == NoIndex) {
        for (Index other = 0; other < layout.nodes.size(); ++other)
            consider(other, false);
    }
    return best;
}

GraphScenePtr makeGraphScene(const GraphSceneRequest& request, const std::stop_token& stop)
{
    auto scene = std::make_shared<GraphScene>();
    scene->groups =
        request.groups ? request.groups : std::make_shared<LayerGroups>(groupLayers(*request.trace, request.network));
    scene->open = request.groups ? request.open : scene->groups->initiallyOpen();
    for (const Index layer : request.shownLayers)
        scene->groups->openAround(layer, scene->open);
    scene->graph = foldGraph(*request.trace, *scene->groups, scene->open);

    const GraphSizes sizes = nameAndMeasure(request, *scene, stop);
    std::optional<GraphLayout> layout = stop.stop_requested() ? std::nullopt : layOutWithDot(scene->graph, sizes, stop);
    if (!layout)
        return nullptr;
    scene->layout = std::move(*layout);
    addEdgePaths(sizes, *scene);
    return scene;
}

} // namespace nnscope
