// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

struct TrunkBlock {
    std::vector<LayerId> layers; ///< Each after those that it reads from.
    LayerId last{}; ///< Whose output flows on.
    bool hasBranches = false; ///< It forks and joins, as a residual block does.
};

/// Cuts layers of one network into blocks, at those places on their longest path where one tensor carries all that
/// flows on. Without connections it goes by their order and kinds. There must be at least one layer.
std::vector<TrunkBlock> blocksAlongTrunk(const Trace& trace, const std::vector<LayerId>& layers);

} // namespace nnscope
