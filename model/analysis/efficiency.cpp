// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/efficiency.h"

#include "model/analysis/statistics.h"

#include <map>

namespace nnscope {
namespace {

constexpr std::size_t FewestPeers = 2;
// Below these, a layer's time is mostly that of starting it, or the clock's own steps.
constexpr double LeastWork = 10'000;
constexpr double LeastTime = 3'000;
constexpr Nanos StalledFactor = 10;
constexpr double LeastShareOfLarge = 0.1;

double workOf(const Statistics& statistics, LayerId layer)
{
    return statistics.trace->layers[layer].details.multiplyAccumulates.value_or(0);
}

/// Whether its time is of the work alone, and not of preparing weights or of waiting for the core as well.
bool canHavePeers(const Statistics& statistics, LayerId id)
{
    const Layer& layer = statistics.trace->layers[id];
    const bool isOneSort = layer.family != OperatorFamily::Other && layer.family != OperatorFamily::Unknown;
    const Distribution& time = statistics.layers[id].time;
    const bool mostlyWaits =
        time.hasExtremes && StalledFactor * time.min < time.typical && statistics.layers[id].runs <= 1;
    return isOneSort && !mostlyWaits && !statistics.networks[layer.network].onlyIncomplete
        && (!statistics.isCold(layer.network) || statistics.trace->backendOf(id).isReference);
}

/// Slowest first. One huge layer must not make all the others look small, so size is judged by the third largest.
std::vector<LayerId> largeOnes(const Statistics& statistics, std::vector<LayerId> group,
                               const IdList<Efficiency, LayerId>& figures)
{
    std::ranges::sort(group, std::greater(), [&](LayerId layer) { return workOf(statistics, layer); });
    const double large = workOf(statistics, group[std::min(FewestPeers, group.size() - 1)]);
    std::erase_if(group, [&](LayerId layer) {
        return workOf(statistics, layer) < std::max(LeastWork, large * LeastShareOfLarge)
            || figures[layer].timeOfOneRun < LeastTime;
    });
    std::ranges::sort(group, {}, [&](LayerId layer) { return std::pair(figures[layer].rate, layer); });
    return group;
}

void judgeGroup(const Statistics& statistics, const std::vector<LayerId>& group, IdList<Efficiency, LayerId>& figures)
{
    const std::vector<LayerId> large = largeOnes(statistics, group, figures);
    const auto byRate = [&](LayerId layer) { return std::pair(figures[layer].rate, layer); };
    for (const LayerId id : group) {
        const auto own = std::ranges::lower_bound(large, byRate(id), {}, byRate);
        const bool isLarge = own != large.end() && *own == id;
        const std::size_t peers = large.size() - (isLarge ? 1 : 0);
        if (peers < FewestPeers)
            continue;
        // Of two in the middle it is the slower, which promises less.
        auto middle = large.begin() + static_cast<std::ptrdiff_t>((peers - 1) / 2);
        middle += isLarge && own <= middle ? 1 : 0;

        const double needed = workOf(statistics, id) / figures[*middle].rate.value_or(1) * 1e9;
        figures[id].yardstick = *middle;
        figures[id].peers = static_cast<std::int64_t>(peers);
        figures[id].recoverable =
            std::llround(std::max(0.0, figures[id].timeOfOneRun - needed) * statistics.layers[id].runs);
    }
}

} // namespace

bool hasMuchToWin(const Statistics& statistics, LayerId layer)
{
    const Nanos gain = statistics.efficiency[layer].recoverable.value_or(0);
    return gain > 0 && 10 * gain >= statistics.layers[layer].time.typical;
}

IdList<Efficiency, LayerId> efficiencyOf(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    IdList<Efficiency, LayerId> figures(trace.layers.size());
    std::map<std::tuple<QString, OperatorFamily, QString>, std::vector<LayerId>> groups;
    for (const LayerId id : trace.layers.ids()) {
        const Layer& layer = trace.layers[id];
        const LayerStatistics& own = statistics.layers[id];
        const double time = own.runs > 0 ? static_cast<double>(own.time.typical) / own.runs : 0;
        if (workOf(statistics, id) <= 0 || time <= 0
            || time < static_cast<double>(RoundingsInAFirmTime * layer.rounding) || layer.timing == Timing::Queueing)
            continue;
        figures[id].timeOfOneRun = time;
        figures[id].rate = workOf(statistics, id) / time * 1e9;
        if (canHavePeers(statistics, id))
            groups[{layer.backend, layer.family, layer.details.dataType}].push_back(id);
    }
    for (const auto& [key, group] : groups)
        judgeGroup(statistics, group, figures);
    return figures;
}

} // namespace nnscope
