// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

/// The few figures that are kept of each of many runs, so that only one run has to be in memory.
namespace nnscope {

/// Per inference.
struct RunFigure {
    Nanos median = 0; ///< The mean, where there are only totals.
    Nanos mean = 0;
    Nanos typical = 0;
    std::int64_t count = 0; ///< 0 for a layer that never ran.

    bool operator==(const RunFigure&) const = default;
};

RunFigure runFigureOf(const Distribution& time);

struct NetworkDigest {
    std::size_t signature = 0; ///< Equal for networks with the same layers on the same backends, timed alike.
    NetworkId network{};
    RunFigure whole;
    std::vector<RunFigure> layers; ///< In the order of layersByName().
    std::size_t tensors = 0; ///< Equal where the layers' shapes are, as far as they are known.
    bool isInner = false; ///< Its time lies inside a layer of another network.

    bool operator==(const NetworkDigest&) const = default;
};

/// Its comparable networks, in the order of their signatures.
using RunDigest = std::vector<NetworkDigest>;

RunDigest digestOfRun(const Statistics& statistics);

/// The order of layers can vary between runs of the same network. This one does not.
std::vector<LayerId> layersByName(const Trace& trace, NetworkId network);

/// The time of one inference of each network that is not inside another.
Nanos totalOf(const RunDigest& digest, Nanos RunFigure::*figure = &RunFigure::typical);

} // namespace nnscope
