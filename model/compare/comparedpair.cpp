// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/comparedpair.h"

#include "model/base/error.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::vector<Index> changesByLayer(const Trace& trace, const NetworkComparison& comparison,
                                  std::vector<Index> LayerMatch::*side)
{
    std::vector<Index> changes(trace.layers.size(), NoIndex);
    for (Index change = 0; change < comparison.layers.size(); ++change) {
        for (const Index layer : comparison.layers[change].layers.*side)
            changes[layer] = change;
    }
    return changes;
}

MedianInference medianInferenceOf(const Statistics& statistics, Index network, const std::vector<Index>& changeOfLayer)
{
    const Trace& trace = *statistics.trace;
    const Index id = statistics.networks[network].medianInference;
    if (id == NoIndex)
        return {};
    const Inference& inference = trace.inferences[id];
    const TimeRange whole = inference.span();
    MedianInference median{
        inference.number, whole.length(), inference.isEstimated() || trace.networks[network].instantsEstimated, {}};
    for (const Index executionId : trace.executionsOf(id)) {
        const Execution& execution = trace.executions[executionId];
        const Index layer = trace.layerOf(execution);
        median.spans.push_back({{execution.start - whole.begin, execution.span().end - whole.begin},
                                layer,
                                layer == NoIndex ? NoIndex : changeOfLayer[layer]});
    }
    std::ranges::sort(median.spans, {}, [](const MedianInference::Span& span) { return span.time.begin; });
    return median;
}

Index partnerBefore(const Statistics& before, const Statistics& after, Index network, const std::stop_token& stop)
{
    const bool isWhole =
        before.trace->has(Content::Model) || before.trace->run.runtime.name != after.trace->run.runtime.name;
    const Index leading = isWhole ? partitionsWith(after, network).front() : network;
    Index first = NoIndex;
    for (const NetworkMatch match : matchNetworks(before, after, stop)) {
        if ((match.after == network || match.after == leading) && match.before != NoIndex)
            return match.before;
        first = std::min(first, match.before);
    }
    return first;
}

} // namespace

ComparedPairPtr comparePair(StatisticsPtr before, StatisticsPtr after, NetworkMatch chosen, const RunSets& runs,
                            const std::stop_token& stop)
{
    if (chosen.before == NoIndex)
        chosen.before = partnerBefore(*before, *after, chosen.after, stop);
    if (stop.stop_requested())
        return {};
    if (!isComparable(*before, chosen.before) || !isComparable(*after, chosen.after)) {
        throw Error(u"The network %1 has no complete inference to compare, apart from warm-up."_s.arg(
            isComparable(*before, chosen.before) ? u"after"_s : u"before"_s));
    }

    auto pair = std::make_shared<ComparedPair>();
    pair->runs = {measuredLike(runs.before, *before, stop), measuredLike(runs.after, *after, stop)};
    if (stop.stop_requested())
        return {};
    pair->comparison = compareNetworks(*before, *after, chosen, pair->runs, stop);
    pair->changeOfLayer = changesByLayer(*after->trace, pair->comparison, &LayerMatch::after);
    pair->afterMedian = medianInferenceOf(*after, chosen.after, pair->changeOfLayer);
    pair->beforeMedian = medianInferenceOf(*before, chosen.before,
                                           changesByLayer(*before->trace, pair->comparison, &LayerMatch::before));
    pair->before = std::move(before);
    pair->after = std::move(after);
    return pair;
}

} // namespace nnscope
