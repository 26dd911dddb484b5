// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/blocks/layergroups.h"

namespace nnscope {

/// The hierarchy while it is being worked out: a layer, or else a group with its members.
struct Branch {
    Maybe<LayerId> layer{};
    LayerGroup::Kind kind = LayerGroup::Scope;
    QString name{}; ///< Empty for a block that is yet to be numbered.
    std::vector<Branch> children{};
    bool areBlocksAlike = false;
    QString path{}; ///< The whole scope that it stands for, if any.

    // These are of a block.
    QString stage{}; ///< The scope around it that holds a row of such blocks.
    LayerId last{}; ///< Whose output flows on.
    bool isNamedByPlace = false; ///< As a stem, a head or by number, and not by the input.
    bool hasBranches = false;

    /// All inside it at any depth.
    std::vector<LayerId> layers() const
    {
        std::vector<LayerId> all;
        addLayersTo(all);
        return all;
    }

    void addLayersTo(std::vector<LayerId>& all) const
    {
        if (layer)
            all.push_back(*layer);
        for (const Branch& child : children)
            child.addLayersTo(all);
    }
};

/// The blocks of these layers of one network, which are in execution order: their name scopes if most have any that
/// hold several, and otherwise those along their trunk.
std::vector<Branch> blocksOf(const Trace& trace, const std::vector<LayerId>& layers);

/// Gathers named blocks into stages, and like blocks in a row into runs.
std::vector<Branch> stagesOf(const Trace& trace, std::vector<Branch> blocks, bool areChannelsLast);

/// Whether a network's images are `1×64×64×24`, and not `1×24×64×64`.
bool areChannelsLast(const Trace& trace, const Network& network);

/// The same for blocks whose operators have the same kinds, shapes and numbers of inputs.
std::size_t likenessOf(const Trace& trace, const Branch& block);

} // namespace nnscope
