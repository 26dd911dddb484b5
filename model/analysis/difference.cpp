// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/difference.h"

#include <algorithm>
#include <map>

namespace nnscope {

InferenceDifference differenceFromTypical(const Statistics& statistics, Index inference)
{
    const Trace& trace = *statistics.trace;
    const Index network = trace.inferences[inference].network;
    std::map<Index, InferenceDifference::Row> byLayer;
    for (const Index layer : network == NoIndex ? std::vector<Index>() : trace.networks[network].layers) {
        if (const Nanos typical = statistics.layers[layer].time.typical; typical > 0)
            byLayer[layer].typical = typical;
    }
    for (const Index id : trace.executionsOf(inference)) {
        if (const Index layer = trace.layerOf(trace.executions[id]); layer != NoIndex) {
            byLayer[layer].time += trace.costOf(trace.executions[id]);
            byLayer[layer].execution = id;
        }
    }

    InferenceDifference difference;
    difference.outside = difference.whole = trace.inferences[inference].span().length()
        - (network == NoIndex ? 0 : statistics.networks[network].time.typical);
    for (auto& [layer, row] : byLayer) {
        row.layer = layer;
        difference.outside -= row.change();
        difference.rows.push_back(row);
    }
    std::ranges::stable_sort(difference.rows, std::greater(), [](const auto& row) { return std::abs(row.change()); });
    return difference;
}

} // namespace nnscope
