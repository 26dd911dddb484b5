// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QHash>

#include <span>

namespace nnscope {

/// Layers that belong together.
struct LayerGroup {
    /// From the outermost to the innermost.
    enum Kind {
        Partition, ///< What a delegate took.
        Stage, ///< Blocks with one size of output, or of one scope or one name.
        Block, ///< Every layer lies in exactly one.
        Scope, ///< Within a block.
        Run, ///< Neighbours at any level that are alike, or too many to show side by side.
    };

    QString name; ///< Ready to show. No other block of the network has that of a block, nor a stage that of a stage.
    Maybe<Index> parent{};
    Kind kind = Block;
    std::vector<LayerId> layers{}; ///< All inside it at any depth, with their constants, in rising order.
    Index blocks = 0; ///< How many lie inside it.
    bool areBlocksAlike = false;
    bool isImplied = false; ///< Its only member, or what lies around it, has the same layers. The graph leaves it out.
};

/// How the layers of one network nest, for every view and output. It depends on the structure alone, and on no figure.
struct LayerGroups {
    struct Place {
        Index innermost = 0;
        Index block = 0;
        Maybe<Index> stage{}; ///< Or else its partition.
    };

    Maybe<NetworkId> network{};
    std::vector<LayerId> layers; ///< Group by group, from the inputs to the outputs, but for folded constants.
    std::vector<LayerGroup> groups; ///< In that order. A parent comes before its children.
    std::vector<Index> blocks; ///< Those of the groups that are blocks. A network without structure has only one.
    QHash<LayerId, Place> places; ///< Of every layer of the network.
    QHash<LayerId, std::vector<LayerId>> constants; ///< By the layer that they fold into.
    QHash<LayerId, Maybe<LayerId>> runsAfter; ///< Of each constant: the last operator before it, if there is one.

    const LayerGroup& blockOf(LayerId layer) const { return groups[places.value(layer).block]; }
    /// Null where it has none.
    const LayerGroup* stageOf(LayerId layer) const;
    /// The outermost group that has exactly these layers, which are in rising order. Views find a selected group so.
    Maybe<Index> groupWith(std::span<const LayerId> members) const;
    /// Such as `Stage 64×64 › Block 2`. Empty in a network of one block.
    QString pathTo(LayerId layer) const;
};

/// docs/figures.md gives the rules. It costs as much as the layers and their connections.
LayerGroups groupLayers(const Trace& trace, NetworkId network);

} // namespace nnscope
