// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/parts.h"

#include "model/text/format.h"
#include "model/trace/families.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <unordered_map>

namespace nnscope {
namespace {

QString nameOfPart(const Statistics& statistics, LayerId id, GroupBy by)
{
    const Layer& layer = statistics.trace->layers[id];
    const LayerGroups& groups = statistics.groupsOf(layer.network);
    switch (by) {
    case GroupBy::Layer:
        return layer.label;
    case GroupBy::Backend:
        return layer.backend;
    case GroupBy::Block:
        return groups.blockOf(id).name;
    case GroupBy::Stage:
        return (groups.stageOf(id) ? *groups.stageOf(id) : groups.blockOf(id)).name;
    case GroupBy::Kind:
        return kindOf(layer);
    case GroupBy::Processor:
        if (const QString known = statistics.trace->backendOf(id).processorName(); !known.isEmpty())
            return known;
        return layer.role == LayerRole::Operator ? layer.backend : QString();
    case GroupBy::Kernel:
        break;
    }
    return {};
}

} // namespace

QString kindOf(const Layer& layer)
{
    return layer.details.kind.isEmpty() && layer.family != OperatorFamily::Unknown ? familyName(layer.family)
                                                                                   : layer.details.kind;
}

std::vector<LayerId> TimePart::layers() const
{
    std::map<LayerId, Nanos> times;
    for (const Member& member : members)
        times[*member.layer] += member.time;
    std::vector<std::pair<LayerId, Nanos>> ranked(times.begin(), times.end());
    std::ranges::stable_sort(ranked, {}, &std::pair<LayerId, Nanos>::second);
    std::vector<LayerId> layers;
    layers.reserve(ranked.size());
    for (const auto& [layer, time] : ranked)
        layers.push_back(layer);
    return layers;
}

std::vector<TimePart> partsOf(const Statistics& statistics, std::span<const LayerId> layers, GroupBy by,
                              const RangeSums* range)
{
    std::unordered_map<QString, std::vector<TimePart::Member>> groups;
    groups.reserve(layers.size());
    for (const LayerId id : layers) {
        const Layer& layer = statistics.trace->layers[id];
        const LayerStatistics& figures = statistics.layers[id];
        if (layer.workloads.empty())
            continue;
        Nanos rest = range ? range->of(id) : figures.time.typical;
        for (Index kernel = 0; by == GroupBy::Kernel && !range && kernel < figures.kernels.size(); ++kernel) {
            groups[layer.details.kernels[kernel].name].push_back({id, kernel, figures.kernels[kernel]});
            rest -= figures.kernels[kernel];
        }
        groups[nameOfPart(statistics, id, by)].push_back({id, std::nullopt, std::max<Nanos>(rest, 0)});
    }

    constexpr std::array NamesOfRest{"", "", "", "No backend", "Unknown kind", "Outside kernels", "Copies"};
    std::vector<TimePart> parts;
    for (auto& [name, members] : groups) {
        TimePart& part = parts.emplace_back();
        part.isRest = name.isEmpty();
        part.name = part.isRest ? QString::fromLatin1(NamesOfRest[static_cast<std::size_t>(by)]) : printable(name);
        for (const TimePart::Member& member : members)
            part.time += member.time;
        part.members = std::move(members);
    }
    std::ranges::sort(parts, [](const TimePart& one, const TimePart& other) {
        return std::tie(other.time, other.isRest, one.name) < std::tie(one.time, one.isRest, other.name);
    });
    return parts;
}

std::vector<TimePart> processorsOf(const Statistics& statistics, NetworkId network)
{
    std::vector<TimePart> parts = partsOf(statistics, statistics.trace->networks[network].layers, GroupBy::Processor);
    std::erase_if(parts, [](const TimePart& part) { return part.isRest || part.time == 0; });
    return parts;
}

bool spansProcessors(const Statistics& statistics, NetworkId network)
{
    const std::vector<TimePart> parts = processorsOf(statistics, network);
    return parts.size() > 1 && 100 * parts[1].time >= statistics.networks[network].layerTime;
}

std::vector<TimePart> splitOfInference(const Statistics& statistics, NetworkId network, GroupBy by, std::size_t most)
{
    if (!statistics.allowsConclusions(network) || statistics.networks[network].layerTime == 0)
        return {};
    std::vector<TimePart> parts = partsOf(statistics, statistics.trace->networks[network].layers, by);
    parts.push_back({QStringLiteral("Outside the layers"), true, statistics.outsideLayers(network).value_or(0)});
    std::erase_if(parts, [](const TimePart& part) { return part.time <= 0; });
    std::ranges::stable_sort(parts, std::greater(), &TimePart::time);
    for (; parts.size() > most; parts.pop_back()) {
        TimePart& rest = parts[most - 1];
        rest = {QStringLiteral("The rest"), true, rest.time + parts.back().time, std::move(rest.members)};
        rest.members.insert(rest.members.end(), parts.back().members.begin(), parts.back().members.end());
    }
    return parts;
}

} // namespace nnscope
