// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"

#include "model/analysis/inferencerate.h"
#include "model/analysis/measurelayers.h"
#include "model/base/ratio.h"
#include "model/text/format.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// What most of its inferences have, but at least one execution for each layer between the inputs and the outputs.
Index expectedExecutionsOf(const Trace& trace, const Network& network)
{
    std::map<Index, std::int64_t> frequency;
    for (const InferenceId id : network.inferences) {
        if (trace.inferences[id].finished)
            ++frequency[trace.inferences[id].executionCount - trace.inferences[id].nestedCount];
    }
    const auto usual = std::max_element(frequency.rbegin(), frequency.rend(),
                                        [](const auto& left, const auto& right) { return left.second < right.second; });
    const auto inner = std::ranges::count_if(network.layers, [&](LayerId id) {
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

// Whether the typical inference takes so many times as long, and other inputs are not the reason.
bool exceedsAmongLikeInferences(const Statistics& statistics, NetworkId id, Nanos length, double factor)
{
    const Network& network = statistics.trace->networks[id];
    const Distribution& time = statistics.networks[id].time;
    return !network.hasOnlyTotals() && network.inputSizes.byInference.empty() && time.count >= FewestToJudgeOutliers
        && time.typical - length >= NoticeableDelay
        && static_cast<double>(time.typical) >= factor * static_cast<double>(length);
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

/// Says of each length, in the order of the run, whether a stable sort would put it among the typical ones.
class TypicalPicker {
public:
    TypicalPicker(const std::vector<Nanos>& lengths, const Distribution& time)
        : m_time(time)
    {
        for (const Nanos length : lengths) {
            m_rankOfLeast += length < time.leastKept ? 1 : 0;
            m_rankOfGreatest += length < time.greatestKept ? 1 : 0;
        }
    }

    bool takes(Nanos length)
    {
        if (length != m_time.leastKept && length != m_time.greatestKept)
            return m_time.leastKept < length && length < m_time.greatestKept;
        const std::int64_t rank = length == m_time.leastKept ? m_rankOfLeast++ : m_rankOfGreatest++;
        return rank >= trimmedFrom(m_time.count) && rank < m_time.count - trimmedFrom(m_time.count);
    }

private:
    const Distribution& m_time;
    std::int64_t m_rankOfLeast = 0;
    std::int64_t m_rankOfGreatest = 0;
};

void measureInferences(Statistics& statistics, NetworkId index)
{
    const Trace& trace = *statistics.trace;
    const Network& network = trace.networks[index];
    NetworkStatistics& figures = statistics.networks[index];
    figures.expectedExecutions = expectedExecutionsOf(trace, network);
    figures.warmUp = static_cast<Index>(statistics.coverage.warmUp.value_or(automaticWarmUp(statistics, network)));

    std::vector<Nanos> lengths;
    lengths.reserve(network.inferences.size());
    for (const InferenceId id : network.inferences) {
        const Inference& inference = trace.inferences[id];
        figures.incomplete += statistics.isIncomplete(inference) ? 1 : 0;
        figures.estimated = figures.estimated || inference.isEstimated();
        if (statistics.covers(inference))
            lengths.push_back(inference.span().length());
    }
    figures.onlyIncomplete =
        figures.incomplete == static_cast<std::int64_t>(network.inferences.size()) && figures.incomplete > 0;
    figures.time = distributionOf(lengths);
    figures.outlierAbove = outlierThreshold(figures.time);

    Nanos nearest = std::numeric_limits<Nanos>::max();
    TypicalPicker picker(lengths, figures.time);
    Nanos typicalTotal = 0;
    Nanos typicalIdle = 0;
    for (const InferenceId id : network.inferences) {
        const Inference& inference = trace.inferences[id];
        const bool isCovered = statistics.covers(inference);
        if (!isCovered) {
            // Their executions can lie in a range, or be all there is.
            if (!statistics.isWarmUp(inference) && (figures.onlyIncomplete || !statistics.isIncomplete(inference)))
                statistics.uses[id] = lengths.empty() ? Statistics::Typical : Statistics::Covered;
            continue;
        }
        const Nanos length = inference.span().length();
        const Nanos idle = std::max<Nanos>(0, length - inference.busy);
        const bool isTypical = picker.takes(length);
        statistics.uses[id] = isTypical ? Statistics::Typical : Statistics::Covered;
        figures.typicalCount += isTypical ? 1 : 0;
        typicalTotal += isTypical ? length : 0;
        typicalIdle += isTypical ? idle : 0;
        figures.idleTotal += idle;
        if (length == figures.time.max && !figures.slowestInference)
            figures.slowestInference = id;
        if (std::abs(length - figures.time.median) < nearest) {
            nearest = std::abs(length - figures.time.median);
            figures.medianInference = id;
        }
    }
    figures.time.typical = meanOf(typicalTotal, figures.typicalCount);
    figures.idle = meanOf(typicalIdle, figures.typicalCount);

    nearest = std::numeric_limits<Nanos>::max();
    for (const InferenceId id : network.inferences) {
        const Inference& inference = trace.inferences[id];
        const Nanos length = inference.span().length();
        const Nanos distance = std::abs(length - figures.time.typical);
        if (length > figures.outlierAbove && statistics.isOutlier(inference) && statistics.covers(inference))
            ++figures.outliers;
        if (distance < nearest && statistics.covers(inference)) {
            nearest = distance;
            figures.nearestInference = id;
        }
    }
}

// Totals are taken as they are: neither warm-up nor a range can be cut out of them.
void takeTotals(Statistics& statistics, NetworkId index)
{
    const Network& network = statistics.trace->networks[index];
    NetworkStatistics& figures = statistics.networks[index];
    const TotalsFacts& facts = network.totals;
    figures = {.time = distributionOf(network.tally), .typicalCount = network.tally.count};
    figures.time.hasMedian = facts.median.has_value();
    figures.time.median = facts.median.value_or(0);
    figures.time.p95 = facts.p95.value_or(0);
    figures.time.hasDeviation = facts.deviation && network.tally.count > 1;
    figures.time.deviation = static_cast<double>(facts.deviation.value_or(0));
    const std::int64_t layerRuns = network.runsOfLayers();
    double inLayers = 0;
    for (const LayerId layer : network.layers) {
        const Tally totals = statistics.trace->tallyOf(layer);
        const std::int64_t count = layerRuns > 0 ? layerRuns : totals.count;
        LayerStatistics& own = statistics.layers[layer];
        own.time = distributionOf(totals);
        own.time.typical = own.wallClock = meanOf(totals.total, count);
        own.runs = ratioOf(totals.count, count);
        const std::vector<Kernel>& kernels = statistics.trace->layers[layer].details.kernels;
        for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
            own.kernelTime += own.kernels[kernel] = meanOf(kernels[kernel].total, count);
            own.kernelTotal += kernels[kernel].total;
        }
        inLayers += static_cast<double>(totals.total) * ratioOf(network.tally.count, layerRuns);
    }
    figures.idleTotal = std::llround(std::max(static_cast<double>(network.tally.total) - inLayers, 0.0));
    figures.time.typical = meanOf(network.tally.total, network.tally.count);
    figures.idle = meanOf(figures.idleTotal, network.tally.count);
}

void admitStrays(Statistics& statistics)
{
    if (std::ranges::any_of(statistics.networks,
                            [](const NetworkStatistics& network) { return network.time.count > 0; }))
        return;
    statistics.useOfStrays = Statistics::Typical;
    for (InferenceId id{}; id < statistics.uses.size(); ++id) {
        if (!statistics.trace->inferences[id].network)
            statistics.uses[id] = Statistics::Typical;
    }
}

void addUpLayers(Statistics& statistics, NetworkId network)
{
    NetworkStatistics& figures = statistics.networks[network];
    const std::vector<LayerId>& layers = statistics.trace->networks[network].layers;
    for (const LayerId layer : layers) {
        const LayerStatistics& own = statistics.layers[layer];
        figures.layerTime += own.time.typical;
        figures.layerTotal += own.time.total;
        figures.gpuWait += own.gpuWait;
        figures.gpuWaitTotal += own.gpuWaitTotal;
    }
    for (const LayerId layer : layers)
        statistics.layers[layer].share = ratioOf(statistics.layers[layer].time.typical, figures.layerTime);
}

bool startsAllWithin(const Trace& trace, const Inference& inference, TimeRange range)
{
    const InferenceId id = trace.networks[*inference.network].inferences[inference.number];
    return std::ranges::all_of(trace.executionsOf(id),
                               [&](ExecutionId each) { return range.contains(trace.executions[each].start); });
}

QString describeRange(const Statistics& statistics, Maybe<NetworkId> network, std::int64_t wholeInferences,
                      const QString& ofInferences)
{
    std::int64_t executions = 0;
    for (const LayerId layer : statistics.layers.ids()) {
        if (!network || statistics.trace->layers[layer].network == network)
            executions += statistics.layers[layer].time.count;
    }
    const TimeRange range = statistics.coverage.range.value_or(TimeRange());
    const auto instant = [&](Nanos time) {
        return formatInstant(time - statistics.trace->extent.begin, std::max<Nanos>(1, range.length() / 100));
    };
    const QString place = u"from %1 to %2"_s.arg(instant(range.begin), instant(range.end));
    if (executions == 0 && wholeInferences > 0)
        return ofInferences + u", "_s + place;
    return u"%1 that start%2 %3%4"_s.arg(countOf(executions, "whole execution"), executions == 1 ? u"s"_s : QString(),
                                         place, wholeInferences > 0 ? u", among them "_s + ofInferences : QString());
}

} // namespace

std::optional<Nanos> Statistics::groupTime(NetworkId network, Index group) const
{
    std::optional<Nanos> sum;
    for (const LayerId layer : groupsOf(network).groups[group].layers) {
        if (layers[layer].time.count > 0)
            sum = sum.value_or(0) + layers[layer].time.typical;
    }
    return sum;
}

bool Statistics::isCold(NetworkId network) const
{
    const NetworkStatistics& figures = networks[network];
    return figures.time.count == 1 && figures.warmUp == 0 && !coverage.range
        && trace->networks[network].times != Times::SteadyTotals
        && (trace->networks[network].hasOnlyTotals() || trace->inferences[*figures.medianInference].number == 0);
}

std::vector<LayerId> Statistics::costliestFirst(std::vector<LayerId> some) const
{
    std::ranges::stable_sort(some, std::greater(), [this](LayerId layer) { return layers[layer].time.typical; });
    return some;
}

bool Statistics::allowsConclusions(NetworkId network) const
{
    return !networks[network].onlyIncomplete && !trace->networks[network].lacksLayers()
        && !trace->anyOnlyQueued(trace->networks[network].layers) && !isInflated(network);
}

bool Statistics::isInflated(NetworkId network) const
{
    constexpr double LeastFactor = 1.5;
    return exceedsAmongLikeInferences(*this, network, networks[network].time.median, LeastFactor);
}

QString Statistics::describeUnevenness(NetworkId network) const
{
    // Where most inferences stall, only the fastest shows it.
    constexpr double LeastFactor = 4;
    const Distribution& time = networks[network].time;
    if (isInflated(network))
        return u"inflated by slow inferences (median %1)"_s.arg(formatDuration(time.median));
    return exceedsAmongLikeInferences(*this, network, time.min, LeastFactor)
        ? u"far slower than the fastest inference (%1)"_s.arg(formatDuration(time.min))
        : QString();
}

bool Statistics::isWarmUp(const Inference& inference) const
{
    return inference.network && inference.number < networks[*inference.network].warmUp;
}

bool Statistics::isIncomplete(const Inference& inference) const
{
    return !inference.finished || !inference.network
        || inference.executionCount - inference.nestedCount < networks[*inference.network].expectedExecutions;
}

bool Statistics::isOutlier(const Inference& inference) const
{
    return !isIncomplete(inference) && !isWarmUp(inference)
        && inference.span().length() > networks[*inference.network].outlierAbove && sizeOrderOf(inference) <= 0;
}

int Statistics::sizeOrderOf(const Inference& inference) const
{
    constexpr double OtherSize = 1.25;
    const std::vector<InputSizes::Size>& sizes = trace->networks[*inference.network].inputSizes.byInference;
    const Maybe<InferenceId> median = networks[*inference.network].medianInference;
    if (!median || std::max(inference.number, trace->inferences[*median].number) >= sizes.size())
        return 0;
    const InputSizes::Size& own = sizes[inference.number];
    const InputSizes::Size& usual = sizes[trace->inferences[*median].number];
    if (own.scale == 0 || usual.scale == 0 || own.shape == usual.shape)
        return 0;
    return own.scale >= OtherSize * usual.scale ? 1 : usual.scale >= OtherSize * own.scale ? -1 : 0;
}

bool Statistics::covers(const Inference& inference) const
{
    if (isIncomplete(inference) || isWarmUp(inference))
        return false;
    if (!coverage.range)
        return true;
    return coverage.range->contains(inference.span().begin)
        && (coverage.range->contains(inference.span().end) || startsAllWithin(*trace, inference, *coverage.range));
}

std::optional<Nanos> Statistics::outsideLayers(NetworkId network) const
{
    const NetworkStatistics& figures = networks[network];
    if (figures.time.count == 0 || !trace->networks[network].isDescribed()
        || !trace->networks[network].knowsTimeBetweenLayers())
        return std::nullopt;
    const Nanos outside = figures.time.typical - figures.layerTime;
    // Rows of totals never overlap. Beyond their rounding, their means take in a slow warm-up.
    const bool isOfOtherRuns = trace->networks[network].times == Times::SteadyTotals && isOverlap(network, outside);
    return isOfOtherRuns ? std::nullopt : std::optional(outside);
}

std::optional<Nanos> Statistics::firstLength(NetworkId network) const
{
    const Maybe<InferenceId> first = firstInference(network);
    return first ? trace->inferences[*first].span().length() : trace->networks[network].totals.first;
}

Maybe<InferenceId> Statistics::firstInference(NetworkId network) const
{
    const AppendList<InferenceId>& ids = trace->networks[network].inferences;
    const bool beganUnseen = std::ranges::any_of(trace->problems, &ProblemKind::hidesBeginning, &Problem::kind);
    return ids.empty() || beganUnseen || isIncomplete(trace->inferences[ids[0]]) ? Maybe<InferenceId>() : ids[0];
}

QString Statistics::describeCoverage(Maybe<NetworkId> network) const
{
    std::int64_t all = 0;
    std::int64_t counted = 0;
    std::int64_t warmUp = 0;
    std::int64_t incomplete = 0;
    std::int64_t standingIn = 0;
    bool hasTotals = false;
    bool omitsWarmUp = false;
    bool isCountKnown = true;
    std::int64_t totalsWarmUp = 0;
    for (NetworkId index = network.valueOr(NetworkId(0)); index < networks.size() && index <= network; ++index) {
        const NetworkStatistics& figures = networks[index];
        const Network& each = trace->networks[index];
        const std::int64_t size = each.hasOnlyTotals() ? each.tally.count : std::ssize(each.inferences);
        if (!network && trace->isInner(index))
            continue;
        hasTotals |= each.hasOnlyTotals();
        omitsWarmUp |= each.times == Times::SteadyTotals;
        isCountKnown &= each.totals.isCountKnown;
        totalsWarmUp += each.totals.warmUp;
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
    if (hasTotals && (all == 0 || !isCountKnown))
        return u"all inferences, as totals"_s;
    if (hasTotals && totalsWarmUp > 0)
        return text + u", as totals after %1 of warm-up"_s.arg(formatCount(totalsWarmUp));
    if (hasTotals)
        return text + (omitsWarmUp ? u", as totals after the warm-up"_s : u", as totals with any warm-up"_s);
    return coverage.range ? describeRange(*this, network, counted, text) : text;
}

StatisticsPtr computeStatistics(TracePtr trace, const Coverage& coverage, const std::stop_token& stop)
{
    auto statistics = std::make_shared<Statistics>();

    statistics->networks.resize(trace->networks.size());
    statistics->uses.resize(trace->inferences.size());
    statistics->trace = std::move(trace);
    statistics->coverage = coverage;
    for (NetworkId network{}; network < statistics->networks.size() && !stop.stop_requested(); ++network)
        measureInferences(*statistics, network);
    admitStrays(*statistics);
    statistics->layers = measureLayers(*statistics, stop);
    if (stop.stop_requested())
        return nullptr;

    for (const NetworkId network : statistics->networks.ids()) {
        if (statistics->trace->networks[network].hasOnlyTotals())
            takeTotals(*statistics, network);
        addUpLayers(*statistics, network);
        statistics->networks[network].work = workOf(*statistics, network);
    }
    // What a layer can win does not depend on the part of the run that is looked at.
    const StatisticsPtr whole =
        coverage.range ? computeStatistics(statistics->trace, {coverage.warmUp}, stop) : nullptr;
    if (stop.stop_requested())
        return nullptr;
    statistics->efficiency = whole ? whole->efficiency : efficiencyOf(*statistics);
    for (const NetworkId network : statistics->networks.ids()) {
        statistics->groups.push_back(whole ? whole->groups[network]
                                           : std::make_shared<LayerGroups>(groupLayers(*statistics->trace, network)));
    }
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
    statistics->uses.resize(later->inferences.size());
    statistics->trace = std::move(later);
    return statistics;
}

} // namespace nnscope
