// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double SlowerThanYardstick = 2;
constexpr double LeastShareEach = 0.02;
constexpr double LeastShareTogether = 0.05;
constexpr std::size_t MostInefficientLayers = 3;

/// Empty where no kernel is known.
QString mainKernelOf(const NetworkFacts& facts, Index layer)
{
    const LayerDetails& details = facts.trace.layers[layer].details;
    const std::vector<Nanos>& totals = facts.statistics.layers[layer].kernels;
    const auto longest = std::ranges::max_element(totals);
    return longest == totals.end() || *longest == 0 ? QString() : details.kernels[longest - totals.begin()].name;
}

QString otherRoutine(const NetworkFacts& facts, Index layer, Index yardstick)
{
    const auto differ = [](const QString& own, const QString& other) {
        return !own.isEmpty() && !other.isEmpty() && own != other;
    };
    const QString& method = facts.trace.layers[layer].details.convolutionMethod;
    const QString& otherMethod = facts.trace.layers[yardstick].details.convolutionMethod;
    if (const QString own = mainKernelOf(facts, layer), other = mainKernelOf(facts, yardstick); differ(own, other))
        return printable(u"spends most time in the kernel %1, and not in %2"_s.arg(own, other));
    return differ(method, otherMethod) ? printable(u"uses the method %1, and not %2"_s.arg(method, otherMethod))
                                       : QString();
}

// A CPU's vectors have at least 128 bits. A remainder matters only while the channels are few.
QString unfilledVector(const NetworkFacts& facts, Index layer, Index yardstick)
{
    constexpr int VectorBits = 128;
    const LayerDetails& details = facts.trace.layers[layer].details;
    const Backend backend = facts.trace.backendOf(layer);
    const Tensor* output = details.shaped(TensorRole::Output);
    if (backend.isReference || backend.processor != Backend::Cpu || !output || output->bits == 0)
        return {};
    const std::int64_t lanes = std::max(1, VectorBits / output->bits);
    const auto isRagged = [&](std::int64_t channels) { return channels % lanes != 0 && channels < 4 * lanes; };
    const LayerDetails& other = facts.trace.layers[yardstick].details;
    if (other.outputChannels == 0 || isRagged(other.inputChannels) || isRagged(other.outputChannels))
        return {};
    const bool isOutput = isRagged(details.outputChannels);
    if (!isOutput && !isRagged(details.inputChannels))
        return {};
    return u"has %1, where a vector holds %2"_s
        .arg(isOutput ? countOf(details.outputChannels, "output channel")
                      : countOf(details.inputChannels, "input channel"))
        .arg(lanes);
}

QString floatAmongQuantised(const NetworkFacts& facts, Index layer)
{
    std::int64_t balance = 0;
    for (const Index id : facts.operators) {
        const LayerDetails& details = facts.trace.layers[id].details;
        if (details.multiplyAccumulates && !details.dataType.isEmpty())
            balance += details.dataType.contains(u"float") ? -1 : 1;
    }
    const QString& type = facts.trace.layers[layer].details.dataType;
    return balance > 0 && type.contains(u"float") ? u"computes in %1 in a quantised model"_s.arg(type) : QString();
}

QString describeSlowLayer(const NetworkFacts& facts, Index layer, const std::vector<Index>& fallen)
{
    const Efficiency& own = facts.statistics.efficiency[layer];
    const double rate = own.rate.value_or(0);
    const double usual = facts.statistics.efficiency[own.yardstick].rate.value_or(0);
    QStringList causes{otherRoutine(facts, layer, own.yardstick), unfilledVector(facts, layer, own.yardstick),
                       floatAmongQuantised(facts, layer)};
    if (std::ranges::count(fallen, layer) > 0)
        causes << u"fell back to "_s + printable(facts.trace.layers[layer].backend);
    causes.removeAll(QString());
    return u"%1 reaches %2, against %3 for %4, the middle one of %5 like it%6."_s.arg(
        facts.nameList({layer}), formatAmount(rate, "MAC/s"), formatAmount(usual, "MAC/s"),
        facts.nameList({own.yardstick}), countOf(own.peers, "layer"),
        causes.isEmpty() ? QString() : u"; it "_s + causes.join(u"; it "));
}

} // namespace

std::optional<Finding> findInefficient(const NetworkFacts& facts)
{
    const std::vector<Efficiency>& efficiency = facts.statistics.efficiency;
    const std::int64_t inferences = facts.figures.time.count;
    std::map<Index, Nanos> gains;
    for (const Index layer : facts.operators) {
        const Efficiency& own = efficiency[layer];
        if (own.recoverable && own.rate.value_or(0) * SlowerThanYardstick <= efficiency[own.yardstick].rate)
            gains[layer] = *own.recoverable * inferences;
    }
    std::vector<Index> layers =
        largestFirst(gains, std::llround(static_cast<double>(facts.steadyLayerTime) * LeastShareEach));
    layers.resize(std::min(layers.size(), MostInefficientLayers));
    Nanos gain = 0;
    for (const Index layer : layers)
        gain += gains[layer];
    if (ratioOf(gain, facts.steadyLayerTime) < LeastShareTogether)
        return {};

    QStringList sentences{
        u"%1 slow for %2 work. At the rate of comparable layers, an estimated %3 would be saved."_s.arg(
            layers.size() == 1 ? u"One layer is"_s : u"%1 layers are"_s.arg(layers.size()),
            layers.size() == 1 ? u"its"_s : u"their"_s, facts.describeCost(gain, facts.steadyLayerTime))};
    const std::vector<Index> fallen = layersThatFellBack(facts);
    std::vector<Index> yardsticks;
    for (const Index layer : layers) {
        sentences << describeSlowLayer(facts, layer, fallen);
        if (std::ranges::count(yardsticks, efficiency[layer].yardstick) == 0)
            yardsticks.push_back(efficiency[layer].yardstick);
    }
    return Finding{
        .evidence = sentences.join(u' '),
        .nextStep =
            u"Look at what sets a slow layer apart from its yardstick: its channels, filter size, stride or dilation."_s,
        .atStake = gain,
        .layers = layers,
        .relatedLayers = yardsticks,
    };
}

} // namespace nnscope
