// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/graph/dotlayout.h"

#include <QFont>
#include <QPainterPath>

namespace nnscope {

/// In scene units, which are logical pixels at a zoom of 1.
namespace graphmetrics {

constexpr double Padding = 8;
constexpr double NodeHeight = 40;
constexpr double LineHeight = 15;
constexpr double FrameTitleHeight = 22;
constexpr double ToggleWidth = 18; ///< Of the plus or minus before a group's name.
constexpr double BadgeWidth = 24; ///< Of the count of folded constants.
constexpr double ShareWidth = 46;

QFont nameFont();
QFont detailFont();

} // namespace graphmetrics

/// A laid-out graph with its texts. It holds no figures, so it outlasts them. It never changes.
struct GraphScene {
    std::shared_ptr<const LayerGroups> groups;
    OpenGroups open;
    FoldedGraph graph;
    GraphLayout layout;
    std::vector<QStringList> nodeNames; ///< The node's own, then those of its constants if they are listed.
    std::vector<QString> frameNames;
    std::vector<QPainterPath> edgePaths;
    std::vector<QRectF> edgeBounds; ///< With arrow and label.

    QRectF bounds() const { return {QPointF(), layout.size}; }
    QRectF frameTitle(Index frame) const;

    Index nodeAt(QPointF point) const;
    Index frameTitleAt(QPointF point) const;

    /// Of the group's frame, or else of the node that holds its first layer.
    QRectF placeOfGroup(Index group) const;

    /// The node to go to by an arrow key: along an edge for up and down, if there is one. NoIndex at the border.
    Index neighbourOf(Index node, Qt::Key arrow) const;
};

using GraphScenePtr = std::shared_ptr<const GraphScene>;

struct GraphSceneRequest {
    TracePtr trace;
    Index network = 0; ///< It must have layers.
    std::shared_ptr<const LayerGroups> groups; ///< Null: work them out, and open those that are open at first.
    OpenGroups open;
    std::vector<Index> shownLayers; ///< The groups around these are opened as well.
    bool fullNames = false; ///< Nodes grow to fit their names, and list their constants.
};

/// Waits for Graphviz. Returns null if stopped, and throws Error if there can be no layout.
GraphScenePtr makeGraphScene(const GraphSceneRequest& request, const std::stop_token& stop = {});

} // namespace nnscope
