// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/sumdescription.h"

#include "model/document/items/figuretext.h"
#include "model/document/items/layerrows.h"
#include "model/document/items/timeparts.h"
#include "model/text/format.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

FactSection sumOfLayers(const Statistics& statistics, Index network, const std::vector<Index>& layers)
{
    const Trace& trace = *statistics.trace;
    double share = 0;
    double time = 0;
    double inKernels = 0;
    double work = 0;
    Nanos total = 0;
    for (const Index layer : layers) {
        const LayerStatistics& figures = statistics.layers[layer];
        share += figures.share;
        time += perInference(statistics, layer);
        inKernels += perInference(statistics, layer, figures.kernelTime);
        work += trace.layers[layer].details.multiplyAccumulates.value_or(0);
        total += figures.time.total;
    }

    FactSection section{trace.networks.size() > 1 ? trace.networks[network].label : QString()};
    if (trace.has(Content::LayerTimes)) {
        section.add(u"Share"_s, formatPercent(share));
        section.add(u"Per inference"_s, formatDuration(time));
        section.add(u"In kernels"_s, inKernels > 0 ? formatDuration(inKernels) : QString());
        section.add(u"Total"_s, formatDuration(total));
        section.note = statistics.describeCoverage(network);
    }
    section.add(u"Work"_s, work > 0 ? formatAmount(work, "MAC") : QString());
    return section;
}

/// Empty unless the time is really split.
FactSection splitOfLayers(const QString& heading, const std::vector<TimePart>& parts)
{
    FactSection section{heading, FactSection::List};
    for (const TimePart& part : parts) {
        if (parts.size() > 1)
            section.add(part.name.isEmpty() ? u"Unknown"_s : part.name, formatDuration(part.time));
    }
    return section;
}

FactSection listOfLayers(const Statistics& statistics, std::vector<Index> layers)
{
    const auto time = [&](Index layer) { return perInference(statistics, layer); };
    std::ranges::stable_sort(layers, std::greater(), time);
    FactSection section{u"Layers"_s, FactSection::List};
    for (const Index layer : layers)
        section.facts.push_back(
            linkToLayer(*statistics.trace, layer, time(layer) > 0 ? formatDuration(time(layer)) : QString()));
    return section;
}

} // namespace

Description describeLayers(const Statistics& statistics, const std::vector<Index>& layers)
{
    const Trace& trace = *statistics.trace;
    std::map<Index, std::vector<Index>> byNetwork;
    bool queues = false;
    for (const Index layer : layers) {
        byNetwork[trace.layers[layer].network].push_back(layer);
        queues |= trace.timingOf(layer) == Timing::Queueing;
    }

    FactSheet sheet{u"Sum"_s, countOf(std::ssize(layers), "layer")};
    if (queues)
        sheet.warnings << timingExplanation(trace, Timing::Queueing);
    for (const auto& [network, own] : byNetwork)
        sheet.sections.push_back(sumOfLayers(statistics, network, own));
    if (byNetwork.size() == 1) {
        sheet.sections.push_back(splitOfLayers(u"By backend"_s, timeByBackend(statistics, layers)));
        sheet.sections.push_back(splitOfLayers(u"By kind"_s, timeByKind(statistics, layers)));
    }
    sheet.sections.push_back(listOfLayers(statistics, layers));
    return {sheet};
}

} // namespace nnscope
