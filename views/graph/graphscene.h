// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/graph/graphlayout.h"
#include "model/document/selection.h"
#include "views/charts/chart.h"
#include "views/graph/graphnodes.h"

#include <QPainterPath>

#include <set>

namespace nnscope {

/// A laid-out graph with its texts. It holds no figures, so it outlasts them. It never changes.
struct GraphScene {
    GraphLevel level = GraphLevel::Block;
    std::shared_ptr<const LayerGroups> groups; ///< Empty, and of no network, at the level of networks.
    OpenGroups open;
    std::set<LayerId> toggledLayers; ///< Closed at the level of workloads, and open at any other.
    Maybe<Index> part{};
    DotLayouts dot; ///< For the next scene, which is mostly the same.
    FoldedGraph graph;
    GraphLayout layout;
    std::vector<NodeContent> contents; ///< By node.
    std::vector<NodeContent> frameTitles;
    std::vector<QRectF> edgeBounds; ///< With arrow and label.

    /// The bounds of each run of so many nodes, edges or frames. They lie together, so a tile passes over most runs.
    static constexpr Index RunLength = 64;
    std::vector<QRectF> nodeRuns;
    std::vector<QRectF> edgeRuns;
    std::vector<QRectF> frameRuns;

    QRectF bounds() const { return {QPointF(), layout.size}; }
    QRectF frameTitle(Index frame) const;

    /// Made anew each time: painting a path fills a cache that its copies share, and several threads paint a scene.
    QPainterPath edgePath(Index edge) const;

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

    /// The frame of the group that has exactly these layers, if that is open.
    Maybe<Index> frameWith(const std::vector<LayerId>& layers) const;
    /// Of the group's frame, or else of the node that holds its first layer.
    QRectF placeOfGroup(Index group) const;

    /// The node to go to by an arrow key: along an edge for up and down, if there is one. Absent at the border.
    Maybe<Index> neighbourOf(Index node, Qt::Key arrow) const;
};

using GraphScenePtr = std::shared_ptr<const GraphScene>;

struct GraphSceneRequest {
    StatisticsPtr statistics;
    GraphLevel level = GraphLevel::Block;
    Maybe<NetworkId> network = NetworkId(0); ///< It must have layers, unless the level is that of networks.
    std::optional<OpenGroups> open{}; ///< Unset: all down to the level.
    std::set<LayerId> toggledLayers{};
    GraphScenePtr earlier{}; ///< May be null. It only saves work.
    std::vector<LayerId>
        shownLayers{}; ///< In rising order. The groups around them, or around their group, are opened too.
    Maybe<Index> part{}; ///< Only this group.
    GraphRoom room{};
    bool fullNames = false; ///< Nodes grow to fit their names, and list their constants.
    bool hasCaptions = false; ///< They are wider than figures.
};

/// What the request has open, with what it is to show.
OpenGroups openGroupsOf(const GraphSceneRequest& request);

/// Changes when a scene at this level has to be made anew. It is the same for all levels of one network.
std::size_t sceneHash(const Trace& trace, GraphLevel level, NetworkId network);

/// Waits for Graphviz. Returns null if stopped, and throws Error if there can be no layout.
GraphScenePtr makeGraphScene(const GraphSceneRequest& request, const std::stop_token& stop = {});

} // namespace nnscope
