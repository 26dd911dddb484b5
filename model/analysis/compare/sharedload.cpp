// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/sharedload.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace nnscope {
namespace {

constexpr double TimerNoise = 1'000;
constexpr double LeastShareOfInference = 0.005;
constexpr double LeastShareOfMeanLayer = 0.25;

constexpr double ShareOfGauges = 0.9;
constexpr std::size_t FewestGauges = 5;

/// The layers by which a run's load is gauged. Tiny ones are mostly overhead, which load affects otherwise.
std::vector<std::size_t> gaugesAmong(std::vector<std::size_t> costliestFirst, const std::vector<double>& usual)
{
    double total = 0;
    for (const std::size_t layer : costliestFirst)
        total += std::exp(usual[layer]);
    std::size_t count = 0;
    for (double sum = 0; count < costliestFirst.size() && (count < FewestGauges || sum < ShareOfGauges * total);)
        sum += std::exp(usual[costliestFirst[count++]]);
    costliestFirst.resize(count);
    return costliestFirst;
}

/// `leftOut` is a position in the sorted values, or else their number.
double medianWithout(const std::vector<double>& sorted, std::size_t leftOut)
{
    const std::size_t count = sorted.size() - (leftOut < sorted.size() ? 1 : 0);
    const auto at = [&](std::size_t rank) { return sorted[rank < leftOut ? rank : rank + 1]; };
    return count == 0 ? 0 : std::midpoint(at((count - 1) / 2), at(count / 2));
}

} // namespace

bool isLargeChange(double relative)
{
    return std::abs(std::log1p(relative)) >= std::log(LeastLayerRatio);
}

double leastLayerChange(double inference, std::size_t layers)
{
    const double ofMeanLayer = LeastShareOfMeanLayer / static_cast<double>(std::max<std::size_t>(layers, 1));
    return std::max(TimerNoise, inference * std::min(LeastShareOfInference, ofMeanLayer));
}

std::vector<LogTimes> loadBeside(const std::vector<LogTimes>& layers)
{
    const std::size_t runs = layers.empty() ? 0 : layers.front().size();
    std::vector<double> usual;
    std::vector<std::size_t> costliestFirst;
    for (const LogTimes& times : layers) {
        usual.push_back(medianOf(times));
        if (!std::isnan(usual.back()))
            costliestFirst.push_back(usual.size() - 1);
    }
    std::ranges::stable_sort(costliestFirst, std::greater(), [&](std::size_t layer) { return usual[layer]; });

    std::vector<LogTimes> load(layers.size(), LogTimes(runs));
    for (std::size_t run = 0; run < runs; ++run) {
        const auto slownessOf = [&](std::size_t layer) { return layers[layer][run] - usual[layer]; };
        std::vector<std::size_t> present = costliestFirst;
        std::erase_if(present, [&](std::size_t layer) { return std::isnan(layers[layer][run]); });
        std::vector<std::size_t> gauges = gaugesAmong(std::move(present), usual);
        std::ranges::sort(gauges, {}, slownessOf);
        std::vector<double> sorted(gauges.size());
        std::ranges::transform(gauges, sorted.begin(), slownessOf);
        for (LogTimes& ofLayer : load)
            ofLayer[run] = medianWithout(sorted, sorted.size());
        for (std::size_t rank = 0; rank < gauges.size(); ++rank)
            load[gauges[rank]][run] = medianWithout(sorted, rank);
    }
    return load;
}

LogTimes withoutLoad(LayerRuns runs)
{
    LogTimes times(runs.times.size());
    std::ranges::transform(runs.times, runs.load, times.begin(), std::minus());
    return times;
}

std::optional<LayerEvidence> evidenceOf(LayerRuns before, LayerRuns after, double tests, double leastChange,
                                        std::optional<double> leastSpread)
{
    const std::optional<ChangeInterval> beside =
        changeBetween(withoutLoad(before), withoutLoad(after), tests, leastSpread);
    if (!beside)
        return {};
    const int direction = beside->direction();
    const double timeBefore = std::exp(medianOf(before.times));
    const double measured = std::exp(medianOf(after.times)) - timeBefore;
    if (std::min(direction * measured, direction * timeBefore * beside->estimate) < leastChange)
        return LayerEvidence{*beside};

    // A layer also falls behind the others if they were made faster. Then its own time must show the change too.
    const auto directionOf = [&](LogSpan first, LogSpan second) {
        return changeBetween(first, second, 1, leastSpread).value_or(ChangeInterval()).direction();
    };
    const bool isLeftBehind =
        directionOf(before.load, after.load) == -direction && directionOf(before.times, after.times) != direction;
    return LayerEvidence{*beside, isLeftBehind ? 0 : direction};
}

} // namespace nnscope
