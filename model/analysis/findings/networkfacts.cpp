// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/networkfacts.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Nanos unreportedTimeOf(const NetworkFacts& facts)
{
    constexpr double NextToNothing = 0.02;
    const Nanos whole = facts.figures.time.total;
    if (facts.figures.time.typical() < NoticeableDelay || facts.copies.empty() || facts.lacksGpuTimes)
        return 0;
    // With a graph, a network without operators is one that has none.
    const auto isVendors = [&](Index layer) { return facts.trace.backendOf(layer).processor == Backend::Unknown; };
    if (facts.operators.empty() ? !facts.network.connectionsKnown()
                                : std::ranges::all_of(facts.operators, isVendors)
                && ratioOf(facts.timeOf(facts.operators), whole) < NextToNothing)
        return whole - facts.timeOf(facts.operators);
    Nanos waiting = 0;
    for (const Index copy : facts.copies)
        waiting += facts.trace.layers[copy].details.waitsIn.isEmpty() ? 0 : facts.steadyTimeOf(copy);
    return 2 * waiting > facts.steadyLayerTime ? waiting : 0;
}

} // namespace

NetworkFacts::NetworkFacts(const Statistics& allFigures, Index networkIndex)
    : statistics(allFigures)
    , trace(*allFigures.trace)
    , index(networkIndex)
    , network(trace.networks[networkIndex])
    , figures(allFigures.networks[networkIndex])
{
    isCold = statistics.isCold(index);
    steadyLayerTime = steadyTimeOf(network.layers);
    bool usesGpu = false;
    bool hasGpuTimes = false;
    for (const Index id : network.layers) {
        const Layer& layer = trace.layers[id];
        if (layer.role == LayerRole::Constant || statistics.layers[id].time.count == 0)
            continue;
        (layer.role == LayerRole::Copy ? copies : operators).push_back(id);
        usesGpu |= trace.timingOf(id) == Timing::Queueing && layer.role == LayerRole::Operator;
        hasGpuTimes |= trace.timingOf(id) == Timing::GpuKernels;
    }
    lacksGpuTimes = usesGpu && !hasGpuTimes;
    const auto time = [this](Index layer) { return steadyTimeOf(layer); };
    std::ranges::stable_sort(operators, std::greater(), time);
    std::ranges::stable_sort(copies, std::greater(), time);
    unreportedTime = unreportedTimeOf(*this);
}

Nanos NetworkFacts::steadyTimeOf(Index layer) const
{
    const LayerStatistics& measured = statistics.layers[layer];
    if (!isCold || measured.kernels.empty())
        return measured.time.usual() * measured.time.count;
    Nanos recurring = 0;
    for (std::size_t kernel = 0; kernel < measured.kernels.size(); ++kernel)
        recurring += trace.layers[layer].details.kernels[kernel].isPreparation ? 0 : measured.kernels[kernel];
    return recurring;
}

Nanos NetworkFacts::steadyTimeOf(const std::vector<Index>& layers) const
{
    Nanos total = 0;
    for (const Index layer : layers)
        total += steadyTimeOf(layer);
    return total;
}

Nanos NetworkFacts::timeOf(const std::vector<Index>& layers) const
{
    Nanos total = 0;
    for (const Index layer : layers)
        total += timeOf(layer);
    return total;
}

QString NetworkFacts::describeCost(Nanos part, Nanos whole) const
{
    return u"%1 per inference (%2 of the layers' time)"_s.arg(formatDuration(ratioOf(part, figures.time.count)),
                                                              formatPercent(ratioOf(part, whole)));
}

QString NetworkFacts::describeSteadyCost(Nanos part) const
{
    const auto hasSlowest = [&](Index layer) { return statistics.layers[layer].time.hasExtremes; };
    const bool dropsSlowest = network.hasOnlyTotals() && !isCold && std::ranges::any_of(operators, hasSlowest);
    return describeCost(part, steadyLayerTime) + (dropsSlowest ? u" without the slowest execution"_s : QString());
}

QString NetworkFacts::nameList(const std::vector<Index>& layers) const
{
    constexpr std::size_t Named = 3;
    QStringList names;
    for (std::size_t position = 0; position < std::min(layers.size(), Named); ++position)
        names << trace.layers[layers[position]].label;
    if (layers.size() > Named)
        names << u"%1 more"_s.arg(formatCount(static_cast<std::int64_t>(layers.size() - Named)));
    return listedWithAnd(names);
}

std::map<Index, Nanos> NetworkFacts::delaysIn(Index inference) const
{
    std::map<Index, Nanos> delays;
    for (const Index id : trace.executionsOf(inference)) {
        const Execution& execution = trace.executions[id];
        if (const Index layer = trace.layerOf(execution); layer != NoIndex)
            delays[layer] += trace.costOf(execution) - statistics.layers[layer].time.usual();
    }
    return delays;
}

std::vector<Index> largestFirst(const std::map<Index, Nanos>& times, Nanos least)
{
    std::vector<Index> keys;
    for (const auto& [key, time] : times) {
        if (time >= least)
            keys.push_back(key);
    }
    std::ranges::stable_sort(keys, std::greater(), [&](Index key) { return times.at(key); });
    return keys;
}

QString formatTimes(double ratio)
{
    return u"%1 times"_s.arg(ratio, 0, 'f', ratio < 100 ? 1 : 0);
}

} // namespace nnscope
