// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/comparedpair.h"

namespace nnscope {
namespace {

std::vector<Maybe<Index>> changesByLayer(const Trace& trace, const NetworkComparison& comparison,
                                         std::vector<LayerId> LayerMatch::*side)
{
    std::vector<Maybe<Index>> changes(trace.layers.size());
    for (Index change = 0; change < comparison.layers.size(); ++change) {
        for (const LayerId layer : comparison.layers[change].layers.*side)
            changes[layer] = change;
    }
    return changes;
}

InferenceSpans medianInferenceOf(const Statistics& statistics, NetworkId network,
                                 const std::vector<Maybe<Index>>& changeOfLayer)
{
    const Maybe<InferenceId> id = statistics.networks[network].medianInference;
    return id ? spansOfInference(*statistics.trace, *id, changeOfLayer) : InferenceSpans();
}

} // namespace

ComparedPairPtr pairToShow(const NetworkComparison& comparison)
{
    auto pair = std::make_shared<ComparedPair>();
    pair->before = comparison.runs.before->statistics();
    pair->after = comparison.runs.after->statistics();
    pair->comparison = comparison;
    pair->changeOfLayer = changesByLayer(*pair->after->trace, comparison, &LayerMatch::after);
    pair->afterMedian = medianInferenceOf(*pair->after, *comparison.networks.after, pair->changeOfLayer);
    pair->beforeMedian = medianInferenceOf(*pair->before, *comparison.networks.before,
                                           changesByLayer(*pair->before->trace, comparison, &LayerMatch::before));
    return pair;
}

} // namespace nnscope
