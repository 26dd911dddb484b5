// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"

#include "model/analysis/inferencerate.h"
#include "model/analysis/measurelayers.h"
#include "model/text/format.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// What most of its inferences have, but at least one execution for each layer between the inputs and the outputs.
Index expectedExecutionsOf(const Trace& trace, const Network& network)
{
    std::map<Index, std::int64_t> frequency;
    for (const Index id : network.inferences) {
        if (trace.inferences[id].finished)
            ++frequency[trace.inferences[id].executionCount - trace.inferences[id].nestedCount];
    }
    const auto usual = std::max_element(frequency.rbegin(), frequency.rend(),
                                        [](const auto& left, const auto& right) { return left.second < right.second; });
    const auto inner = std::ranges::count_if(network.layers, [&](Index id) {
        const Layer& layer = trace.layers[id];
        return network.structure == Structure::Connected && !layer.inputs.empty() && !layer.outputs.empty()
            && !layer.workloads.empty();
    });
    return std::max(static_cast<Index>(inner), usual == frequency.rend() ? 0 : usual->first);
}

// Far beyond the usual spread, and slow enough to matter.
Nanos outlierThreshold(const Distribution& time)
{
    if (time.count < FewestToJudgeOutliers)
        return std::numeric_limits<Nanos>::max();
    return std::max(time.upperQuartile + 3 * (time.upperQuartile - time.lowerQuartile), time.median + time.median / 4);
}

// The first inference, unless that would leave nothing as good as it.
int automaticWarmUp(const Statistics& statistics, const Network& network)
{
    const auto isComplete = [&](std::size_t number) {
        return !statistics.isIncomplete(statistics.trace->inferences[network.inferences[number]]);
    };
    for (std::size_t number = 1; number < network.inferences.size(); ++number) {
        if (isComplete(number) || !isComplete(0))
            return 1;
    }
    return 0;
}

void measureInferences(Statistics& statistics, Index index)
{
    const Trace& trace = *statistics.trace;
    const Network& network = trace.networks[index];
    NetworkStatistics& figures = statistics.networks[index];
    figures.expectedExecutions = expectedExecutionsOf(trace, network);
    figures.warmUp = static_cast<Index>(statistics.coverage.warmUp.value_or(automaticWarmUp(statistics, network)));

    std::vector<Nanos> lengths;
    lengths.reserve(network.inferences.size());
    for (const Index id : network.inferences) {
        const Inference& inference = trace.inferences[id];
        figures.incomplete += statistics.isIncomplete(inference) ? 1 : 0;
        figures.estimated = figures.estimated || inference.isEstimated();
        if (!statistics.covers(inference))
            continue;
        lengths.push_back(inference.span().length());
        figures.uncovered += std::max<Nanos>(0, lengths.back() - inference.busy);
    }
    figures.onlyIncomplete =
        figures.incomplete == static_cast<std::int64_t>(network.inferences.size()) && figures.incomplete > 0;
    figures.time = distributionOf(lengths);
    figures.outlierAbove = outlierThreshold(figures.time);

    Nanos nearest = std::numeric_limits<Nanos>::max();
    for (const Index id : network.inferences) {
        if (!statistics.covers(trace.inferences[id]))
            continue;
        const Nanos length = trace.inferences[id].span().length();
        figures.outliers += length > figures.outlierAbove ? 1 : 0;
        if (length == figures.time.max && figures.slowestInference == NoIndex)
            figures.slowestInference = id;
        if (std::abs(length - figures.time.median) < nearest) {
            nearest = std::abs(length - figures.time.median);
            figures.medianInference = id;
        }
    }
}

// Totals are taken as they are: neither warm-up nor a range can be cut out of them.
void takeTotals(Statistics& statistics, Index index)
{
    const Network& network = statistics.trace->networks[index];
    NetworkStatistics& figures = statistics.networks[index];
    figures = {.time = distributionOf(network.tally), .uncovered = network.tally.total};
    for (const Index layer : network.layers) {
        const Tally totals = statistics.trace->tallyOf(layer);
        statistics.layers[layer].time = distributionOf(totals);
        statistics.layers[layer].wallClock = totals.total;
        const std::vector<Kernel>& kernels = statistics.trace->layers[layer].details.kernels;
        for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
            statistics.layers[layer].kernels[kernel] = kernels[kernel].total;
            statistics.layers[layer].kernelTime += kernels[kernel].total;
        }
        figures.uncovered = std::max<Nanos>(figures.uncovered - totals.total, 0);
    }
}

void findWhatCountsForLayers(Statistics& statistics)
{
    statistics.straysCount = std::ranges::none_of(
        statistics.networks, [](const NetworkStatistics& network) { return network.time.count > 0; });
    statistics.countsForLayers.resize(statistics.trace->inferences.size());
    for (std::size_t id = 0; id < statistics.countsForLayers.size(); ++id) {
        const Inference& inference = statistics.trace->inferences[id];
        statistics.countsForLayers[id] = inference.network == NoIndex ? statistics.straysCount
                                                                      : !statistics.isWarmUp(inference)
                && (statistics.networks[inference.network].onlyIncomplete || !statistics.isIncomplete(inference));
    }
}

} // namespace

bool Statistics::isCold(Index network) const
{
    const NetworkStatistics& figures = networks[network];
    return figures.time.count == 1 && figures.warmUp == 0 && !coverage.range
        && trace->networks[network].times != Times::SteadyTotals
        && (trace->networks[network].hasOnlyTotals() || trace->inferences[figures.medianInference].number == 0);
}

bool Statistics::isWarmUp(const Inference& inference) const
{
    return inference.network != NoIndex && inference.number < networks[inference.network].warmUp;
}

bool Statistics::isIncomplete(const Inference& inference) const
{
    return !inference.finished || inference.network == NoIndex
        || inference.executionCount - inference.nestedCount < networks[inference.network].expectedExecutions;
}

bool Statistics::isOutlier(const Inference& inference) const
{
    return !isIncomplete(inference) && !isWarmUp(inference)
        && inference.span().length() > networks[inference.network].outlierAbove;
}

bool Statistics::covers(const Inference& inference) const
{
    return !isIncomplete(inference) && !isWarmUp(inference)
        && (!coverage.range || coverage.range->contains(inference.span().begin));
}

QString Statistics::describeCoverage(Index network) const
{
    std::int64_t all = 0;
    std::int64_t counted = 0;
    std::int64_t warmUp = 0;
    std::int64_t incomplete = 0;
    std::int64_t standingIn = 0;
    bool hasTotals = false;
    bool omitsWarmUp = false;
    for (Index index = 0; index < networks.size(); ++index) {
        if (network != NoIndex && index != network)
            continue;
        const NetworkStatistics& figures = networks[index];
        const Network& each = trace->networks[index];
        const std::int64_t size = each.hasOnlyTotals() ? each.tally.count : std::ssize(each.inferences);
        // A subgraph runs within the inferences of the main one.
        if (network == NoIndex && index > 0 && each.subgraph != 0 && each.hasOnlyTotals())
            continue;
        hasTotals |= each.hasOnlyTotals();
        omitsWarmUp |= each.times == Times::SteadyTotals;
        const std::int64_t skipped = std::min<std::int64_t>(figures.warmUp, size);
        all += size;
        warmUp += skipped;
        counted += figures.time.count;
        standingIn += figures.onlyIncomplete ? size - skipped : 0;
        incomplete += figures.onlyIncomplete ? 0 : figures.incomplete;
    }
    QStringList leftOut;
    if (warmUp > 0)
        leftOut << formatCount(warmUp) + u" warm-up"_s;
    if (incomplete > 0)
        leftOut << formatCount(incomplete) + u" incomplete"_s;
    QString text = countOf(all, "inference");
    if (counted + standingIn != all)
        text.prepend(formatCount(counted + standingIn) + u" of "_s);
    if (standingIn > 0)
        text += counted == 0 ? u", all incomplete"_s : u", %1 incomplete"_s.arg(formatCount(standingIn));
    if (!leftOut.isEmpty())
        text += u" (%1 left out)"_s.arg(leftOut.join(u" and "_s));
    if (hasTotals)
        return all == 0 ? u"all inferences, as totals"_s
                        : text + (omitsWarmUp ? u", as totals after the warm-up"_s : u", as totals with any warm-up"_s);
    if (const std::optional<TimeRange>& range = coverage.range) {
        const Nanos resolution = std::max<Nanos>(1, range->length() / 100);
        text += u", only what starts from %1 to %2"_s.arg(formatInstant(range->begin - trace->extent.begin, resolution),
                                                          formatInstant(range->end - trace->extent.begin, resolution));
    }
    return text;
}

StatisticsPtr computeStatistics(TracePtr trace, const Coverage& coverage, const std::stop_token& stop)
{
    auto statistics = std::make_shared<Statistics>();

    statistics->networks.resize(trace->networks.size());
    statistics->trace = std::move(trace);
    statistics->coverage = coverage;
    for (Index network = 0; network < statistics->networks.size() && !stop.stop_requested(); ++network)
        measureInferences(*statistics, network);
    findWhatCountsForLayers(*statistics);
    statistics->layers = measureLayers(*statistics, stop);
    if (stop.stop_requested())
        return nullptr;

    for (Index network = 0; network < statistics->networks.size(); ++network) {
        if (statistics->trace->networks[network].hasOnlyTotals())
            takeTotals(*statistics, network);
        NetworkStatistics& figures = statistics->networks[network];
        const std::vector<Index>& layers = statistics->trace->networks[network].layers;
        for (const Index layer : layers) {
            figures.layerTime += statistics->layers[layer].time.total;
            figures.gpuWait += statistics->layers[layer].gpuWait;
        }
        for (const Index layer : layers) {
            statistics->layers[layer].share = static_cast<double>(statistics->layers[layer].time.total)
                / static_cast<double>(std::max<Nanos>(1, figures.layerTime));
        }
    }
    statistics->efficiency = efficiencyOf(*statistics);
    statistics->inferenceRate = inferenceRateOf(*statistics->trace);
    statistics->deviceUse = deviceUseOf(*statistics);
    return statistics;
}

StatisticsPtr carriedOver(const Statistics& earlier, TracePtr later)
{
    const Trace& before = *earlier.trace;
    if (later->networks.size() != before.networks.size() || later->layers.size() != before.layers.size()
        || later->workloads.size() != before.workloads.size())
        return nullptr;
    auto statistics = std::make_shared<Statistics>(earlier);
    statistics->countsForLayers.resize(later->inferences.size());
    statistics->trace = std::move(later);
    return statistics;
}

} // namespace nnscope
