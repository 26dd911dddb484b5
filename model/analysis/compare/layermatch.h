// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedside.h"

namespace nnscope {

/// Layers that do the same work in two runs, each side in execution order. A side has several where the other has
/// them fused, and none where the layer has no partner.
struct LayerMatch {
    std::vector<LayerId> before;
    std::vector<LayerId> after;
};

/// Puts every layer of the two sides in exactly one match.
std::vector<LayerMatch> matchLayers(const ComparedSide& before, const ComparedSide& after,
                                    const std::stop_token& stop = {});

} // namespace nnscope
