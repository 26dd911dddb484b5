// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/sumdescription.h"

#include "model/report/figuretext.h"
#include "model/report/layerrows.h"
#include "model/report/layertable.h"
#include "model/text/format.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

FactSection factsOfSum(const Statistics& statistics, NetworkId network, const std::vector<LayerId>& layers)
{
    const Trace& trace = *statistics.trace;
    const Table table = layerTable({sumOfLayers(statistics, layers)});
    return {.heading = trace.networks.size() > 1 ? trace.networks[network].label : QString(),
            .facts = factsOf(table, table.rows.front()),
            .note = trace.has(Content::LayerTimes) ? statistics.describeCoverage(network) : QString()};
}

/// Empty unless the time is really split.
FactSection splitOfLayers(const QString& heading, const std::vector<TimePart>& parts)
{
    FactSection section{heading, FactSection::List};
    for (const TimePart& part : parts) {
        if (parts.size() > 1 && parts[1].time > 0 && part.time > 0)
            section.add(part.name, formatDuration(part.time));
    }
    return section;
}

FactSection listOfLayers(const Statistics& statistics, std::vector<LayerId> layers)
{
    const auto time = [&](LayerId layer) { return statistics.layers[layer].time.typical; };
    std::ranges::stable_sort(layers, std::greater(), time);
    FactSection section{u"Layers"_s, FactSection::List};
    for (const LayerId layer : layers)
        section.facts.push_back(
            linkToLayer(*statistics.trace, layer, time(layer) > 0 ? formatDuration(time(layer)) : QString()));
    return section;
}

} // namespace

Description describeLayers(const Statistics& statistics, const std::vector<LayerId>& layers)
{
    const Trace& trace = *statistics.trace;
    std::map<NetworkId, std::vector<LayerId>> byNetwork;
    bool queues = false;
    for (const LayerId layer : layers) {
        byNetwork[trace.layers[layer].network].push_back(layer);
        queues |= trace.timingOf(layer) == Timing::Queueing;
    }

    FactSheet sheet{u"Sum"_s, countOf(std::ssize(layers), "layer")};
    if (queues)
        sheet.warnings << timingExplanation(trace, Timing::Queueing);
    for (const auto& [network, own] : byNetwork)
        sheet.sections.push_back(factsOfSum(statistics, network, own));
    if (byNetwork.size() == 1) {
        sheet.sections.push_back(splitOfLayers(u"By backend"_s, partsOf(statistics, layers, GroupBy::Backend)));
        sheet.sections.push_back(splitOfLayers(u"By kind"_s, partsOf(statistics, layers, GroupBy::Kind)));
    }
    sheet.sections.push_back(listOfLayers(statistics, layers));
    return {sheet};
}

} // namespace nnscope
