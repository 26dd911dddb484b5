// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/inferencespans.h"
#include "model/analysis/compare/networkcomparison.h"

namespace nnscope {

/// Everything that the window shows of two networks. It never changes, so any thread may read it.
struct ComparedPair {
    StatisticsPtr before;
    StatisticsPtr after;
    NetworkComparison comparison;
    InferenceSpans beforeMedian;
    InferenceSpans afterMedian;
    std::vector<Maybe<Index>> changeOfLayer; ///< For each layer after, its place in NetworkComparison::layers, if any.
};

using ComparedPairPtr = std::shared_ptr<const ComparedPair>;

/// The comparison has a network on both sides.
ComparedPairPtr pairToShow(const NetworkComparison& comparison);

} // namespace nnscope
