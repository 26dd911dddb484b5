// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/timeparts.h"

#include "model/document/items/layerrows.h"
#include "model/text/format.h"
#include "model/trace/families.h"

#include <map>

namespace nnscope {
namespace {

class PartSums {
public:
    explicit PartSums(const Statistics& statistics)
        : m_statistics(statistics)
    {
    }

    void add(const QString& name, Index layer, Nanos total)
    {
        if (total > 0)
            m_times[name][layer] += perInference(m_statistics, layer, total);
    }

    std::vector<TimePart> parts() const
    {
        std::vector<TimePart> parts;
        for (const auto& [name, byLayer] : m_times) {
            TimePart& part = parts.emplace_back(TimePart{.name = printable(name)});
            for (const auto& [layer, time] : byLayer) {
                part.time += time;
                part.layers.push_back(layer);
            }
            std::ranges::stable_sort(part.layers, {}, [&times = byLayer](Index layer) { return times.at(layer); });
        }
        std::ranges::stable_sort(parts, std::greater(), &TimePart::time);
        return parts;
    }

private:
    const Statistics& m_statistics;
    std::map<QString, std::map<Index, double>> m_times;
};

} // namespace

std::vector<TimePart> timeByBackend(const Statistics& statistics, std::span<const Index> layers)
{
    PartSums sums(statistics);
    for (const Index layer : layers)
        sums.add(statistics.trace->layers[layer].backend, layer, statistics.layers[layer].time.total);
    return sums.parts();
}

std::vector<TimePart> timeByKind(const Statistics& statistics, std::span<const Index> layers)
{
    PartSums sums(statistics);
    for (const Index id : layers) {
        const Layer& layer = statistics.trace->layers[id];
        const bool takesFamily = layer.details.kind.isEmpty() && layer.family != OperatorFamily::Unknown;
        sums.add(takesFamily ? familyName(layer.family) : layer.details.kind, id, statistics.layers[id].time.total);
    }
    return sums.parts();
}

std::vector<TimePart> timeByKernel(const Statistics& statistics, std::span<const Index> layers)
{
    PartSums sums(statistics);
    for (const Index layer : layers) {
        const LayerStatistics& figures = statistics.layers[layer];
        const std::vector<Kernel>& kernels = statistics.trace->layers[layer].details.kernels;
        for (std::size_t kernel = 0; kernel < figures.kernels.size(); ++kernel)
            sums.add(kernels[kernel].name, layer, figures.kernels[kernel]);
        sums.add({}, layer, figures.time.total - figures.kernelTime);
    }
    return sums.parts();
}

} // namespace nnscope
