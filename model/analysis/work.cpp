// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/work.h"

#include <algorithm>

namespace nnscope {

bool ranksByWork(const Trace& trace)
{
    return !trace.has(Content::LayerTimes)
        && std::ranges::any_of(trace.layers, [](const Layer& layer) { return layer.details.multiplyAccumulates > 0; });
}

std::vector<double> workShares(const Trace& trace)
{
    std::vector<double> shares(trace.layers.size());
    for (const Network& network : trace.networks) {
        double whole = 0;
        for (const LayerId layer : network.layers)
            whole += trace.layers[layer].details.multiplyAccumulates.value_or(0);
        for (const LayerId layer : network.layers)
            shares[layer] = whole > 0 ? trace.layers[layer].details.multiplyAccumulates.value_or(0) / whole : 0;
    }
    return shares;
}

} // namespace nnscope
