// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <functional>
#include <stop_token>
#include <utility>
#include <vector>

namespace nnscope {

using PositionPairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// The pairs of positions, rising on both sides, with the highest sum of scores. A score of 0 forbids a pair.
/// Sequences of more than about 2,000 items are searched only near the diagonal, which bounds time and memory.
PositionPairs alignSequences(std::size_t firstSize, std::size_t secondSize,
                             const std::function<float(std::size_t, std::size_t)>& score, const std::stop_token& stop);

/// The longest run of the pairs, which rise in their first position, that also rises in the second.
PositionPairs longestRisingRun(const PositionPairs& pairs);

} // namespace nnscope
