// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/graph/dotlayout.h"
#include "model/document/selection.h"
#include "views/charts/chart.h"
#include "views/graph/graphnodes.h"

#include <QPainterPath>

#include <set>

namespace nnscope {

/// A laid-out graph with its texts. It holds no figures, so it outlasts them. It never changes.
struct GraphScene {
    GraphLevel level = GraphLevel::Layer;
    std::shared_ptr<const LayerGroups> groups; ///< Empty, and of no network, at the level of networks.
    OpenGroups open;
    std::set<LayerId> toggledLayers; ///< Open at the level of layers, or closed at that of workloads.
    FoldedGraph graph;
    GraphLayout layout;
    std::vector<NodeContent> contents; ///< By node.
    std::vector<QString> frameNames;
    std::vector<QPainterPath> edgePaths;
    std::vector<QRectF> edgeBounds; ///< With arrow and label.

    QRectF bounds() const { return {QPointF(), layout.size}; }
    QRectF frameTitle(Index frame) const;

    Maybe<Index> nodeAt(QPointF point) const;
    Index nodeNearest(QPointF point) const;
    Maybe<Index> frameTitleAt(QPointF point) const;

    /// Null where the point is in none.
    const WorkloadBox* workloadAt(QPointF point) const;

    /// The one that holds what is selected, if any.
    Maybe<Index> nodeOf(const Selected& selected) const;

    /// The node's network or first layer, which finds it again in another scene.
    Selected subjectOf(Index node) const;

    /// Of the workload if its layer is open, and else of nodeOf(). Empty if there is none.
    QRectF placeOf(const Selected& selected) const;

    /// Of the group's frame, or else of the node that holds its first layer.
    QRectF placeOfGroup(Index group) const;

    /// The node to go to by an arrow key: along an edge for up and down, if there is one. Absent at the border.
    Maybe<Index> neighbourOf(Index node, Qt::Key arrow) const;
};

using GraphScenePtr = std::shared_ptr<const GraphScene>;

struct GraphSceneRequest {
    TracePtr trace;
    GraphLevel level = GraphLevel::Layer;
    Maybe<NetworkId> network = NetworkId(0); ///< It must have layers, unless the level is that of networks.
    std::shared_ptr<const LayerGroups> groups; ///< Null: work them out, and open those that are open at first.
    OpenGroups open;
    std::set<LayerId> toggledLayers;
    GraphScenePtr earlier; ///< May be null. If it is folded alike, a large graph keeps its arrangement.
    std::vector<LayerId> shownLayers; ///< The groups around these are opened as well.
    bool fullNames = false; ///< Nodes grow to fit their names, and list their constants.
};

/// Changes when a scene at this level has to be made anew. It is the same for layers and workloads.
std::size_t sceneHash(const Trace& trace, GraphLevel level, NetworkId network);

/// Waits for Graphviz. Returns null if stopped, and throws Error if there can be no layout.
GraphScenePtr makeGraphScene(const GraphSceneRequest& request, const std::stop_token& stop = {});

} // namespace nnscope
