// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/difference.h"

#include <algorithm>
#include <map>

namespace nnscope {

InferenceDifference differenceFromTypical(const Statistics& statistics, InferenceId inference)
{
    const Trace& trace = *statistics.trace;
    const Maybe<NetworkId> network = trace.inferences[inference].network;
    std::map<LayerId, InferenceDifference::Row> byLayer;
    for (const LayerId layer : !network ? std::vector<LayerId>() : trace.networks[*network].layers) {
        if (const Nanos typical = statistics.layers[layer].time.typical; typical > 0)
            byLayer[layer].typical = typical;
    }
    for (const ExecutionId id : trace.executionsOf(inference)) {
        if (const Maybe<LayerId> layer = trace.layerOf(trace.executions[id])) {
            byLayer[*layer].time += trace.costOf(trace.executions[id]);
            byLayer[*layer].execution = id;
        }
    }

    InferenceDifference difference;
    difference.outside = difference.whole =
        trace.inferences[inference].span().length() - (!network ? 0 : statistics.networks[*network].time.typical);
    for (auto& [layer, row] : byLayer) {
        row.layer = layer;
        difference.outside -= row.change();
        difference.rows.push_back(row);
    }
    std::ranges::stable_sort(difference.rows, std::greater(), [](const auto& row) { return std::abs(row.change()); });
    return difference;
}

} // namespace nnscope
