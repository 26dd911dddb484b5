// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/networkcomparison.h"

namespace nnscope {

/// The median inference of one side, ready to draw.
struct MedianInference {
    struct Span {
        TimeRange time; ///< From the start of the inference.
        Maybe<LayerId> layer;
        Maybe<Index> change; ///< Into NetworkComparison::layers; absent for a workload of no known layer.
    };

    Maybe<Index> number{}; ///< Absent if that side has no single inferences.
    Nanos length = 0;
    bool estimated = false; ///< Its length or the places of its spans.
    std::vector<Span> spans;
};

/// Everything that the window shows of two networks. It never changes, so any thread may read it.
struct ComparedPair {
    StatisticsPtr before;
    StatisticsPtr after;
    NetworkComparison comparison;
    MedianInference beforeMedian;
    MedianInference afterMedian;
    std::vector<Maybe<Index>> changeOfLayer; ///< For each layer after, its place in NetworkComparison::layers, if any.
};

using ComparedPairPtr = std::shared_ptr<const ComparedPair>;

/// The comparison has a network on both sides.
ComparedPairPtr pairToShow(const NetworkComparison& comparison);

} // namespace nnscope
