// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/networkfacts.h"

#include "model/text/format.h"
#include "model/trace/limits.h"
#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Nanos unreportedTimeOf(const NetworkFacts& facts)
{
    constexpr double NextToNothing = 0.02;
    const Nanos whole = facts.figures.time.typical;
    if (whole < NoticeableDelay || facts.copies.empty() || facts.lacksGpuTimes)
        return 0;
    // With a graph, a network without operators is one that has none.
    const auto isVendors = [&](LayerId layer) { return facts.trace.backendOf(layer).isVendors(); };
    if (facts.operators.empty() ? !facts.network.connectionsKnown()
                                : std::ranges::all_of(facts.operators, isVendors)
                && ratioOf(facts.timeOf(facts.operators), whole) < NextToNothing)
        return whole - facts.timeOf(facts.operators);
    Nanos waiting = 0;
    for (const LayerId copy : facts.copies)
        waiting += facts.trace.layers[copy].details.waitsIn.isEmpty() ? 0 : facts.timeOf(copy);
    return 2 * waiting > facts.figures.layerTime ? waiting : 0;
}

} // namespace

NetworkFacts::NetworkFacts(const Statistics& allFigures, NetworkId networkIndex)
    : statistics(allFigures)
    , trace(*allFigures.trace)
    , index(networkIndex)
    , network(trace.networks[networkIndex])
    , figures(allFigures.networks[networkIndex])
{
    isCold = statistics.isCold(*index);
    steadyLayerTime = steadyTimeOf(network.layers);
    bool usesGpu = false;
    bool hasGpuTimes = false;
    for (const LayerId id : network.layers) {
        const Layer& layer = trace.layers[id];
        if (layer.role == LayerRole::Constant || statistics.layers[id].time.count == 0)
            continue;
        (layer.role == LayerRole::Copy ? copies : operators).push_back(id);
        usesGpu |= trace.timingOf(id) == Timing::Queueing && layer.role == LayerRole::Operator;
        hasGpuTimes |= trace.timingOf(id) == Timing::GpuKernels;
    }
    lacksGpuTimes = usesGpu && !hasGpuTimes;
    const auto time = [this](LayerId layer) { return isCold ? steadyTimeOf(layer) : timeOf(layer); };
    std::ranges::stable_sort(operators, std::greater(), time);
    std::ranges::stable_sort(copies, std::greater(), time);
    unreportedTime = unreportedTimeOf(*this);
}

Nanos NetworkFacts::steadyTimeOf(LayerId layer) const
{
    const LayerStatistics& measured = statistics.layers[layer];
    const Nanos usual = std::llround(static_cast<double>(measured.time.usual()) * measured.runs);
    // Where more than a quarter of the inferences stall, the typical one keeps some of that.
    if (figures.typicalCount < figures.time.count)
        return measured.time.typical > 2 * usual ? usual : measured.time.typical;
    if (!isCold || measured.kernels.empty())
        return usual;
    Nanos recurring = 0;
    for (std::size_t kernel = 0; kernel < measured.kernels.size(); ++kernel)
        recurring += trace.layers[layer].details.kernels[kernel].isPreparation ? 0 : measured.kernels[kernel];
    return recurring;
}

Nanos NetworkFacts::steadyTimeOf(const std::vector<LayerId>& layers) const
{
    Nanos total = 0;
    for (const LayerId layer : layers)
        total += steadyTimeOf(layer);
    return total;
}

Nanos NetworkFacts::timeOf(const std::vector<LayerId>& layers) const
{
    Nanos total = 0;
    for (const LayerId layer : layers)
        total += timeOf(layer);
    return total;
}

double NetworkFacts::firmShareOf(const std::vector<LayerId>& layers) const
{
    Nanos rounding = 0;
    for (const LayerId layer : layers)
        rounding += std::min(trace.layers[layer].rounding, timeOf(layer));
    const double steady = ratioOf(steadyTimeOf(layers) - rounding, steadyLayerTime);
    return isCold ? steady : std::min(steady, ratioOf(timeOf(layers) - rounding, figures.layerTime));
}

bool NetworkFacts::hasLargerFirstInput() const
{
    return !network.inferences.empty() && statistics.sizeOrderOf(trace.inferences[network.inferences[0]]) > 0;
}

Maybe<LayerId> NetworkFacts::costliestOffCpu() const
{
    const auto found = std::ranges::find_if(
        operators, [&](LayerId layer) { return trace.backendOf(layer).processor != Backend::Cpu; });
    return found == operators.end() ? Maybe<LayerId>() : *found;
}

std::vector<LayerId> NetworkFacts::byWhatCanBeWon(std::vector<LayerId> layers) const
{
    std::ranges::stable_sort(layers, std::greater(), [this](LayerId layer) {
        return std::pair(statistics.efficiency[layer].recoverable.value_or(0), timeOf(layer));
    });
    return layers;
}

Cost NetworkFacts::costOf(const std::vector<LayerId>& layers) const
{
    Cost cost{timeOf(layers)};
    for (const LayerId layer : layers)
        cost.inRun += statistics.layers[layer].time.total;
    return cost;
}

Cost NetworkFacts::costOfEach(Nanos time) const
{
    return {time,
            std::llround(std::min(static_cast<double>(time) * static_cast<double>(figures.time.count),
                                  static_cast<double>(limits::TotalDuration)))};
}

QString NetworkFacts::describeCost(Nanos time) const
{
    return u"%1 per inference (%2 of the layers' time)"_s.arg(formatDuration(time),
                                                              formatPercent(ratioOf(time, figures.layerTime)));
}

QString NetworkFacts::nameList(const std::vector<LayerId>& layers) const
{
    constexpr qsizetype Named = 3;
    QStringList names;
    for (const LayerId layer : layers)
        names << trace.layers[layer].label;
    return firstListedWithAnd(names, Named);
}

std::vector<LayerId> largestFirst(const std::map<LayerId, Nanos>& times, Nanos least)
{
    std::vector<LayerId> keys;
    for (const auto& [key, time] : times) {
        if (time >= least)
            keys.push_back(key);
    }
    std::ranges::stable_sort(keys, std::greater(), [&](LayerId key) { return times.at(key); });
    return keys;
}

QString formatTimes(double ratio)
{
    return u"%1 times"_s.arg(ratio, 0, 'f', ratio < 100 ? 1 : 0);
}

} // namespace nnscope
