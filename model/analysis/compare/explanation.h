// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedside.h"
#include "model/analysis/compare/networkcomparison.h"

/// What makes the difference between two runs.
namespace nnscope {

/// From its rows, which are in their final order.
std::vector<KindChange> kindsOf(const NetworkComparison& comparison,
                                Nanos Distribution::*figure = &Distribution::typical);

/// The same by the blocks of the side after. None unless the rows can be placed in several.
std::vector<KindChange> blocksOf(const NetworkComparison& comparison);

/// The few of those that add most, such as `a (+2.10 ms) and b (+400 µs)`. Empty if none adds anything.
QString namedAdditions(const std::vector<KindChange>& parts);

/// At most `count` of them, of which the last may be the sum of all that are left.
std::vector<KindChange> largestKinds(const NetworkComparison& comparison, std::size_t count);

/// A sentence or two on the kinds and operators that make the difference. Empty where there are no kinds.
QString explain(const NetworkComparison& comparison);

} // namespace nnscope
