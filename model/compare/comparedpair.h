// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/comparison.h"

namespace nnscope {

/// The median inference of one side, ready to draw.
struct MedianInference {
    struct Span {
        TimeRange time; ///< From the start of the inference.
        Index layer;
        Index change; ///< Into NetworkComparison::layers; NoIndex for a workload of no known layer.
    };

    Index number = NoIndex; ///< NoIndex if that side has no single inferences.
    Nanos length = 0;
    bool estimated = false; ///< Its length or the places of its spans.
    std::vector<Span> spans;
};

/// Everything that the window shows of two networks. It never changes, so any thread may read it.
struct ComparedPair {
    StatisticsPtr before;
    StatisticsPtr after;
    RunSets runs;
    NetworkComparison comparison;
    MedianInference beforeMedian;
    MedianInference afterMedian;
    std::vector<Index> changeOfLayer; ///< For each layer after, its place in NetworkComparison::layers, or NoIndex.
};

using ComparedPairPtr = std::shared_ptr<const ComparedPair>;

/// Compares a network after with the one chosen before; for NoIndex, with its match, or else the first there is.
/// Throws Error if either has no complete inference.
ComparedPairPtr comparePair(StatisticsPtr before, StatisticsPtr after, NetworkMatch chosen, const RunSets& runs = {},
                            const std::stop_token& stop = {});

} // namespace nnscope
