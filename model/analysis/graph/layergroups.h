// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QHash>

namespace nnscope {

/// A node shows no more, so further ones do not change the structure.
constexpr std::size_t MostWorkloadsInNode = 12;

/// Layers that can fold into one node: a name scope, a run of consecutive layers, or a delegate's partition.
struct LayerGroup {
    enum Kind { Scope, Run, Partition };

    QString name; ///< The whole scope, the labels of a run's first and last layer, or the partition.
    Maybe<Index> parent{};
    Kind kind = Scope;
    std::vector<LayerId> layers; ///< All inside it at any depth, in execution order, but for folded constants.
};

/// Whether each of LayerGroups::groups is open. One inside a folded group stays hidden all the same.
using OpenGroups = std::vector<bool>;

/// How the layers of one network nest. It depends on the network's structure alone, and not on its figures.
struct LayerGroups {
    NetworkId network{};
    std::vector<LayerId> layers; ///< In execution order, but for folded constants.
    std::vector<LayerGroup> groups; ///< A parent comes before its children.
    QHash<LayerId, Maybe<Index>> innermost; ///< By layer, folded constants included; absent outside of any group.
    QHash<LayerId, std::vector<LayerId>> constants; ///< By the layer that they fold into.

    Maybe<Index> groupOf(LayerId layer) const { return innermost.value(layer); }

    OpenGroups allOpen() const;

    /// Everything folded, but for groups that would leave nothing to see, and the partitions of all but a huge network.
    OpenGroups outline() const;

    /// All open for a small network, and else the outline.
    OpenGroups initiallyOpen() const;

    /// Opens every group around the layer.
    void openAround(LayerId layer, OpenGroups& open) const;
};

LayerGroups groupLayers(const Trace& trace, NetworkId network);

/// Changes with whatever groups, nodes and edges are made from, and not with the figures.
std::size_t structureHash(const Trace& trace, NetworkId network);

} // namespace nnscope
