// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/rundigest.h"

#include "model/analysis/compare/comparedside.h"
#include "model/analysis/compare/networkmatch.h"

#include <QHash>

namespace nnscope {
namespace {

std::size_t hashOfNames(const Layer& layer)
{
    std::size_t hash = 0;
    for (const LayerPart& part : layer.parts)
        hash = qHashMulti(hash, part.name);
    return hash;
}

} // namespace

RunFigure runFigureOf(const Distribution& time)
{
    return {time.medianOrMean(), std::llround(time.mean), time.typical, time.count};
}

std::vector<LayerId> layersByName(const Trace& trace, NetworkId network)
{
    std::vector<LayerId> layers = trace.networks[network].layers;
    std::ranges::stable_sort(layers, {}, [&](LayerId layer) { return hashOfNames(trace.layers[layer]); });
    return layers;
}

RunDigest digestOfRun(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    RunDigest digest;
    for (const NetworkId network : trace.networks.ids()) {
        if (!isComparable(statistics, network))
            continue;
        const ComparedSide side(statistics, {network});
        NetworkDigest& own = digest.emplace_back(NetworkDigest{0, network, runFigureOf(side.wholeTime()), {}});
        own.isInner = trace.isInner(network);
        for (const LayerId layer : layersByName(trace, network)) {
            own.signature = qHashMulti(own.signature, hashOfNames(trace.layers[layer]), trace.layers[layer].backend,
                                       side.trace().anyOnlyQueued({layer}));
            for (const Tensor& tensor : trace.layers[layer].details.tensors)
                own.tensors = qHashRange(tensor.shape.begin(), tensor.shape.end(), own.tensors);
            own.layers.push_back(runFigureOf(side.timeOf({layer})));
        }
    }
    std::ranges::stable_sort(digest, {}, &NetworkDigest::signature);
    return digest;
}

Nanos totalOf(const RunDigest& digest, Nanos RunFigure::*figure)
{
    Nanos total = 0;
    for (const NetworkDigest& network : digest)
        total += network.isInner ? 0 : network.whole.*figure;
    return total;
}

} // namespace nnscope
