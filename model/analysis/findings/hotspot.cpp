// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double HotShare = 0.5;
constexpr std::size_t MostHotLayers = 5;
constexpr std::size_t OperatorsPerHotLayer = 5;
constexpr std::size_t FewestOperators = 3;

std::optional<Finding> findHotLayers(const NetworkFacts& facts)
{
    const std::size_t few =
        std::min((facts.operators.size() + OperatorsPerHotLayer / 2) / OperatorsPerHotLayer, MostHotLayers);
    std::vector<Index> layers;
    while (layers.size() < few) {
        layers.push_back(facts.operators[layers.size()]);
        const Nanos time = facts.steadyTimeOf(layers);
        if (ratioOf(time, facts.steadyLayerTime) <= HotShare)
            continue;
        return Finding{
            .evidence = u"%1 %2 %3."_s.arg(facts.nameList(layers), layers.size() == 1 ? u"alone takes"_s : u"take"_s,
                                           facts.describeSteadyCost(time)),
            .nextStep = facts.trace.advice(Topic::SpeedUpLayer, layers.front()),
            .atStake = time,
            .layers = layers,
        };
    }
    return {};
}

/// Evenly spread, and enough for a median.
std::vector<Index> someCoveredNumbers(const NetworkFacts& facts)
{
    constexpr std::size_t Enough = 1000;
    const AppendList<Index>& ids = facts.network.inferences;
    const std::size_t step = static_cast<std::size_t>(facts.figures.time.count) / Enough + 1;
    std::vector<Index> numbers;
    for (std::size_t number = 0; number < ids.size(); number += step) {
        if (facts.statistics.covers(facts.trace.inferences[ids[number]]))
            numbers.push_back(static_cast<Index>(number));
    }
    return numbers;
}

Nanos steadyKernelTime(const NetworkFacts& facts, const Kernel& kernel, const std::vector<Index>& numbers)
{
    if (facts.isCold && kernel.isPreparation)
        return 0;
    std::vector<Nanos> times;
    times.reserve(numbers.size());
    for (const Index number : numbers)
        times.push_back(number < kernel.durations.size() ? kernel.durations[number] : 0);
    return distributionOf(times).usual() * facts.figures.time.count;
}

std::optional<Finding> findHotKernel(const NetworkFacts& facts)
{
    struct Use {
        Nanos total = 0;
        std::map<Index, Nanos> byLayer;
    };
    const std::vector<Index> numbers = someCoveredNumbers(facts);
    std::map<QString, Use> uses;
    for (const Index layer : facts.operators) {
        for (const Kernel& kernel : facts.trace.layers[layer].details.kernels) {
            const Nanos time = steadyKernelTime(facts, kernel, numbers);
            uses[kernel.name].total += time;
            uses[kernel.name].byLayer[layer] += time;
        }
    }
    const auto hottest = std::ranges::max_element(uses, {}, [](const auto& entry) { return entry.second.total; });
    if (hottest == uses.end() || ratioOf(hottest->second.total, facts.steadyLayerTime) <= HotShare)
        return {};

    const Use& use = hottest->second;
    const std::vector<Index> layers = largestFirst(use.byLayer, 1);
    return Finding{
        .evidence = u"The kernel %1 takes %2 in %3, the most in %4."_s.arg(
            printable(hottest->first), facts.describeSteadyCost(use.total), countOf(std::ssize(layers), "layer"),
            facts.nameList({layers.front()})),
        .nextStep = facts.trace.advice(Topic::SpeedUpLayer, layers.front()),
        .atStake = use.total,
        .layers = layers,
    };
}

} // namespace

std::optional<Finding> findHotSpot(const NetworkFacts& facts)
{
    if (facts.operators.size() < FewestOperators)
        return {};
    std::optional<Finding> finding = findHotLayers(facts);
    if (!finding)
        finding = findHotKernel(facts);
    // Without its kernels, nothing tells how much of a layer's first run was preparation. A reference backend has none.
    const auto mayBeOneOff = [&](Index layer) {
        return facts.trace.layers[layer].details.kernels.empty() && !facts.trace.backendOf(layer).isReference;
    };
    return finding && facts.isCold && std::ranges::any_of(finding->layers, mayBeOneOff) ? std::nullopt : finding;
}

} // namespace nnscope
