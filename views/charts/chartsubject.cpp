// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/chartsubject.h"

#include "model/base/error.h"

namespace nnscope {

NetworkId networkToChart(const Statistics& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics.trace;
    if (trace.networks.empty())
        throw Error(trace.whyNo(Content::Layers));
    if (options.inference && trace.inferences[*options.inference].network)
        return *trace.inferences[*options.inference].network;
    if (options.network)
        return *options.network;
    if (options.layer)
        return trace.layers[*options.layer].network;
    const IdList<NetworkStatistics, NetworkId>& networks = statistics.networks;
    auto timed = std::ranges::find_if(networks, [](const auto& each) { return each.layerTime > 0; });
    if (timed == networks.end())
        timed = std::ranges::find_if(networks, [](const auto& each) { return each.time.count > 0; });
    return timed == networks.end() ? NetworkId(0) : NetworkId(timed - networks.begin());
}

} // namespace nnscope
