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

MedianInference medianInferenceOf(const Statistics& statistics, NetworkId network,
                                  const std::vector<Maybe<Index>>& changeOfLayer)
{
    const Trace& trace = *statistics.trace;
    const Maybe<InferenceId> id = statistics.networks[network].medianInference;
    if (!id)
        return {};
    const Inference& inference = trace.inferences[*id];
    const TimeRange whole = inference.span();
    MedianInference median{
        inference.number, whole.length(), inference.isEstimated() || trace.networks[network].instantsEstimated(), {}};
    for (const ExecutionId executionId : trace.executionsOf(*id)) {
        const Execution& execution = trace.executions[executionId];
        const Maybe<LayerId> layer = trace.layerOf(execution);
        median.spans.push_back({{execution.start - whole.begin, execution.span().end - whole.begin},
                                layer,
                                layer ? changeOfLayer[*layer] : Maybe<Index>()});
    }
    std::ranges::sort(median.spans, {}, [](const MedianInference::Span& span) { return span.time.begin; });
    return median;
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
