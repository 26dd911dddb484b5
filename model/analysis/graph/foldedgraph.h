// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/blocks/layergroups.h"

namespace nnscope {

/// A node shows no more, so further ones do not change the structure.
constexpr std::size_t MostWorkloadsInNode = 12;

/// Whether each of LayerGroups::groups is open. One inside a folded group stays hidden all the same.
using OpenGroups = std::vector<bool>;

/// Opens the group and all around it.
void openUpTo(const LayerGroups& groups, Maybe<Index> group, OpenGroups& open);
/// Everything around the blocks is open, and they are folded.
OpenGroups openToBlocks(const LayerGroups& groups);

/// The nodes and edges that are left of a network once some of its groups are folded.
struct FoldedGraph {
    /// One layer with its constants, a folded group, or a whole network.
    struct Node {
        Maybe<LayerId> layer{};
        Maybe<Index> group{};
        Maybe<Index> frame{}; ///< The one directly around it.
        std::vector<LayerId> members; ///< Every layer that it stands for, constants included.
        Maybe<NetworkId> network{}; ///< Only for a whole one, which may have no members.
    };

    struct Edge {
        Index from = 0;
        Index to = 0;
        QString shape; ///< Of the tensor, if it is known and the same for all connections that the edge stands for.
    };

    /// An open group.
    struct Frame {
        Index group = 0;
        Maybe<Index> parent{}; ///< An earlier frame.
        bool isPartition = false;
        bool holdsBlocks = false;
    };

    std::vector<Node> nodes; ///< From the inputs to the outputs. Those of a frame are consecutive.
    std::vector<Edge> edges; ///< Distinct, and none from a node to itself. They may form cycles.
    std::vector<Frame> frames;
    QHash<LayerId, Maybe<Index>> nodeByLayer;
    bool holdsBlocks = false; ///< Or runs of layers, outside of any frame.
    bool isExecutionOrder = false; ///< The edges say what runs next, since the connections are not known.

    Maybe<Index> nodeOf(Maybe<LayerId> layer) const { return layer ? nodeByLayer.value(*layer) : std::nullopt; }
};

/// With `part`, only of what lies in that group.
FoldedGraph foldGraph(const Trace& trace, const LayerGroups& groups, const OpenGroups& open, Maybe<Index> part = {});

/// Each network as one node, at its own index, without edges.
FoldedGraph foldNetworks(const Trace& trace);

/// Changes with whatever groups, nodes and edges are made from, and not with the figures.
std::size_t structureHash(const Trace& trace, NetworkId network);

/// Empty if the layer has outputs of several shapes, or none that is known.
QString outputShapeOf(const Layer& layer);

} // namespace nnscope
