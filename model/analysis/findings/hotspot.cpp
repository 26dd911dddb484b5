// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/analysis/parts.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double HotShare = 0.5;
constexpr std::size_t MostHotLayers = 5;
constexpr std::size_t OperatorsPerHotLayer = 5;

/// Its time is no gain, so it advises, and is ranked by, the layer with most to win where that is known.
Finding hotSpotIn(const NetworkFacts& facts, const std::vector<LayerId>& layers, Nanos time, QString evidence)
{
    const std::optional<Nanos> toWin = facts.statistics.efficiency[layers.front()].recoverable;
    if (toWin > 0 && layers.size() > 1)
        evidence += u" %1 has the most to win, an estimated %2."_s.arg(facts.nameList({layers.front()}),
                                                                       formatDuration(toWin.value_or(0)));
    return {.evidence = evidence,
            .nextStep = facts.trace.advice(Topic::SpeedUpLayer, layers.front()),
            .trial = facts.trace.trialOf(Topic::SpeedUpLayer, layers.front()),
            .cost = facts.costOfEach(time),
            .toWin = toWin,
            .layers = layers};
}

std::optional<Finding> findHotLayers(const NetworkFacts& facts)
{
    const std::size_t few =
        std::min((facts.operators.size() + OperatorsPerHotLayer / 2) / OperatorsPerHotLayer, MostHotLayers);
    std::vector<LayerId> longest = facts.operators;
    std::ranges::stable_sort(longest, std::greater(), [&](LayerId layer) { return facts.steadyTimeOf(layer); });
    std::vector<LayerId> layers;
    while (layers.size() < few && facts.firmShareOf(layers) <= HotShare)
        layers.push_back(longest[layers.size()]);
    if (facts.firmShareOf(layers) <= HotShare)
        return {};

    layers = facts.byWhatCanBeWon(layers);
    const Nanos time = facts.timeOf(layers);
    const Nanos recurring = facts.isCold ? facts.steadyTimeOf(layers) : time;
    const QString cost = facts.steadyLayerTime == facts.figures.layerTime || !facts.isCold
        ? facts.describeCost(time)
        : u"%1 in the kernels that recur (%2 of those)"_s.arg(formatDuration(recurring),
                                                              formatPercent(facts.firmShareOf(layers)));
    return hotSpotIn(
        facts, layers, recurring,
        u"%1 %2 %3."_s.arg(facts.nameList(layers), layers.size() == 1 ? u"alone takes"_s : u"take"_s, cost));
}

std::optional<Finding> findHotKernel(const NetworkFacts& facts)
{
    const auto prepares = [&](const TimePart::Member& member) {
        return facts.trace.layers[*member.layer].details.kernels[*member.kernel].isPreparation;
    };
    for (TimePart& part : partsOf(facts.statistics, facts.network.layers, GroupBy::Kernel)) {
        if (part.isRest || (facts.isCold && std::ranges::any_of(part.members, prepares)))
            continue;
        std::erase_if(part.members, [](const TimePart::Member& member) { return member.time == 0; });
        std::vector<LayerId> layers = part.layers();
        const bool isOfCopies = std::ranges::any_of(
            layers, [&](LayerId layer) { return facts.trace.layers[layer].role != LayerRole::Operator; });
        if (isOfCopies || ratioOf(part.time, facts.isCold ? facts.steadyLayerTime : facts.figures.layerTime) <= HotShare
            || facts.firmShareOf(layers) <= HotShare)
            return {};
        layers = facts.byWhatCanBeWon(layers);
        const bool namesLayer = facts.statistics.efficiency[layers.front()].recoverable > 0 && layers.size() > 1;
        return hotSpotIn(
            facts, layers, part.time,
            u"The kernel %1 takes %2 in %3%4."_s.arg(
                part.name, facts.describeCost(part.time), countOf(std::ssize(layers), "layer"),
                namesLayer ? QString() : u", of which %1 is the longest"_s.arg(facts.nameList({layers.front()}))));
    }
    return {};
}

} // namespace

std::optional<Finding> findHotSpot(const NetworkFacts& facts)
{
    std::optional<Finding> finding = findHotLayers(facts);
    if (!finding)
        finding = findHotKernel(facts);
    // Without its kernels, nothing tells how much of a layer's first run was preparation. A reference backend has none.
    const auto mayBeOneOff = [&](LayerId layer) {
        return facts.trace.layers[layer].details.kernels.empty() && !facts.trace.backendOf(layer).isReference;
    };
    return finding && facts.isCold && std::ranges::any_of(finding->layers, mayBeOneOff) ? std::nullopt : finding;
}

} // namespace nnscope
