// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// Absent on the side that has no partner.
struct NetworkMatch {
    Maybe<NetworkId> before{};
    Maybe<NetworkId> after{};
    bool isBeforeAlone = false; ///< The network was asked for by itself, without the other partitions of its model.
    bool isAfterAlone = false;

    bool operator==(const NetworkMatch&) const = default;
};

/// Whether the network has a complete inference that the figures cover.
bool isComparable(const Statistics& statistics, NetworkId network);

/// Whether some of the network's layers lie on operators of its model.
bool isPlaced(const Trace& trace, NetworkId network);

/// The comparable networks that each run other operators of the same model as this one, itself included, in order.
std::vector<NetworkId> partitionsWith(const Statistics& statistics, NetworkId network);

/// Puts every comparable network in exactly one match: those after in their order, then those only before. Where both
/// runs have the same model, the first of its partitions stands for all.
std::vector<NetworkMatch> matchNetworks(const Statistics& before, const Statistics& after,
                                        const std::stop_token& stop = {});

} // namespace nnscope
