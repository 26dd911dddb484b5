// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/sumdescription.h"

#include "model/report/figuretext.h"
#include "model/report/layerrows.h"
#include "model/report/layertable.h"
#include "model/text/format.h"

#include <map>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

FactSection factsOfSum(const Statistics& statistics, NetworkId network, const std::vector<LayerId>& layers)
{
    const Trace& trace = *statistics.trace;
    const Table table = layerTable({sumOfLayers(statistics, layers)});
    return {.heading = trace.networks.size() > 1 ? trace.networks[network].label : QString(),
            .facts = factsOf(table, table.rows.front())};
}

/// The longest few, and the rest in one line.
FactSection partsOfRange(const QString& heading, const Statistics& statistics, const RangeSums& sums, GroupBy by)
{
    constexpr std::size_t MostListed = 3;
    const Trace& trace = *statistics.trace;
    std::vector<TimePart> parts;
    for (const NetworkId network : trace.networks.ids()) {
        if (by == GroupBy::Block && statistics.groupsOf(network).blocks.size() < 2 && trace.networks.size() == 1)
            continue;
        for (TimePart& part : partsOf(statistics, trace.networks[network].layers, by, &sums)) {
            if (trace.networks.size() > 1)
                part.name += u" · "_s + trace.networks[network].displayName;
            if (part.time > 0)
                parts.push_back(std::move(part));
        }
    }
    if (std::ranges::all_of(parts, &TimePart::isRest))
        return {};
    std::ranges::stable_sort(parts, std::greater(), &TimePart::time);
    FactSection section{heading, FactSection::List};
    Nanos rest = sums.total;
    for (const TimePart& part : std::span(parts).first(parts.size() > MostListed + 1 ? MostListed : parts.size())) {
        section.add(part.name, formatDuration(part.time),
                    by == GroupBy::Layer ? std::optional(Selected::ofLayer(trace, part.members.front().layer))
                                         : std::nullopt);
        rest -= part.time;
    }
    if (parts.size() > section.facts.size())
        section.add(countOf(std::ssize(parts) - std::ssize(section.facts), "other"), formatDuration(rest));
    return section;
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
    FactSection section{u"Layers"_s, FactSection::List};
    for (const LayerId layer : statistics.costliestFirst(std::move(layers)))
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

    FactSheet sheet{countOf(std::ssize(layers), "layer")};
    if (byNetwork.size() == 1) {
        const LayerGroups& groups = statistics.groupsOf(byNetwork.begin()->first);
        if (const Maybe<Index> group = groups.groupWith(layers))
            sheet.place = std::exchange(sheet.title, groups.groups[*group].name);
        if (const LayerRow sum = sumOfLayers(statistics, layers); sum.hasRun())
            sheet.lead = u"%1 per inference, %2 of the layers' time."_s.arg(formatDuration(sum.figures.time.typical),
                                                                            formatPercent(sum.figures.share));
    }
    if (queues)
        sheet.warnings << timingExplanation(trace, Timing::Queueing);
    std::vector<FactSection> figures;
    figures.reserve(byNetwork.size());
    for (const auto& [network, own] : byNetwork)
        figures.push_back(factsOfSum(statistics, network, own));
    if (sheet.lead.isEmpty())
        sheet.sections = std::move(figures);
    else
        sheet.folds = {{u"Other figures"_s, figures}};
    if (byNetwork.size() == 1) {
        sheet.sections.push_back(splitOfLayers(u"By backend"_s, partsOf(statistics, layers, GroupBy::Backend)));
        sheet.sections.push_back(splitOfLayers(u"By kind"_s, partsOf(statistics, layers, GroupBy::Kind)));
    }
    sheet.sections.push_back(listOfLayers(statistics, layers));
    return {sheet};
}

Description describeRange(const Statistics& statistics, const RangeSums& sums)
{
    const Trace& trace = *statistics.trace;
    FactSheet sheet{u"Range of "_s + formatDuration(sums.range.length())};
    sheet.lead = sums.total == 0
        ? u"No layer ran in it."_s
        : u"Layers take %1 in it%2."_s.arg(formatDuration(sums.total),
                                           sums.total > sums.range.length() ? u", some side by side"_s : QString());
    std::set<Timing> timings;
    for (const LayerId layer : trace.layers.ids())
        timings.insert(sums.of(layer) > 0 && isQueued(trace.timingOf(layer)) ? trace.timingOf(layer)
                                                                             : Timing::WallClock);
    if (timings.contains(Timing::Queueing))
        sheet.warnings << timingExplanation(trace, Timing::Queueing);
    if (timings.contains(Timing::GpuKernels))
        sheet.warnings << u"Work on the GPU counts where it was queued, and not where it ran."_s;
    sheet.sections = {partsOfRange(u"By layer"_s, statistics, sums, GroupBy::Layer),
                      partsOfRange(u"By block"_s, statistics, sums, GroupBy::Block),
                      partsOfRange(u"By kind"_s, statistics, sums, GroupBy::Kind)};
    return {sheet};
}

} // namespace nnscope
