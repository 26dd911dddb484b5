// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/rules.h"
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
        const Nanos time = facts.timeOf(layers);
        if (ratioOf(time, facts.figures.layerTime) <= HotShare)
            continue;
        return Finding{
            .evidence = u"%1 %2 %3."_s.arg(facts.nameList(layers), layers.size() == 1 ? u"alone takes"_s : u"take"_s,
                                           facts.describeCost(time)),
            .nextStep = facts.trace.advice(Topic::SpeedUpLayer, layers.front()),
            .atStake = time,
            .layers = layers,
        };
    }
    return {};
}

std::optional<Finding> findHotKernel(const NetworkFacts& facts)
{
    struct Use {
        Nanos total = 0;
        std::map<Index, Nanos> byLayer;
    };
    std::map<QString, Use> uses;
    for (const Index layer : facts.operators) {
        const std::vector<Nanos>& totals = facts.statistics.layers[layer].kernels;
        for (std::size_t kernel = 0; kernel < totals.size(); ++kernel) {
            Use& use = uses[facts.trace.layers[layer].details.kernels[kernel].name];
            use.total += totals[kernel];
            use.byLayer[layer] += totals[kernel];
        }
    }
    const auto hottest = std::ranges::max_element(uses, {}, [](const auto& entry) { return entry.second.total; });
    if (hottest == uses.end() || ratioOf(hottest->second.total, facts.figures.layerTime) <= HotShare)
        return {};

    const Use& use = hottest->second;
    const std::vector<Index> layers = largestFirst(use.byLayer, 1);
    return Finding{
        .evidence = u"The kernel %1 takes %2 in %3, the most in %4."_s.arg(
            printable(hottest->first), facts.describeCost(use.total), countOf(std::ssize(layers), "layer"),
            facts.nameList({layers.front()})),
        .nextStep = facts.trace.advice(Topic::SpeedUpKernel, layers.front()),
        .atStake = use.total,
        .layers = layers,
    };
}

} // namespace

std::optional<Finding> findHotSpot(const NetworkFacts& facts)
{
    if (facts.lacksGpuTimes || facts.operators.size() < FewestOperators)
        return {};
    std::optional<Finding> finding = findHotLayers(facts);
    return finding ? finding : findHotKernel(facts);
}

} // namespace nnscope
