// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// NoIndex on the side that has no partner.
struct NetworkMatch {
    Index before = NoIndex;
    Index after = NoIndex;

    bool operator==(const NetworkMatch&) const = default;
};

/// Whether the network has a complete inference that the figures cover.
bool isComparable(const Statistics& statistics, Index network);

/// Puts every comparable network in exactly one match: those after in their order, then those only before.
std::vector<NetworkMatch> matchNetworks(const Statistics& before, const Statistics& after,
                                        const std::stop_token& stop = {});

} // namespace nnscope
