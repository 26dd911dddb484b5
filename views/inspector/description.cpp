// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/description.h"

#include "model/analysis/provenance.h"
#include "model/report/figuretext.h"
#include "model/report/runfacts.h"
#include "model/text/format.h"
#include "views/inspector/inferencedescription.h"
#include "views/inspector/layerdescription.h"
#include "views/inspector/modeldescription.h"

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Description describeRun(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    const RunInfo& run = trace.run;
    FactSheet sheet{u"Run"_s, run.processName.isEmpty() ? u"Overview"_s : run.processName};
    if (run.inputs.isEmpty() && trace.networks.empty()) {
        sheet.sections.push_back({.note = u"Nothing has been read yet."_s});
        return {sheet};
    }

    sheet.sections.push_back(runFacts(trace));

    FactSection networks{u"Networks"_s, FactSection::List};
    for (Index network = 0; network < trace.networks.size(); ++network)
        networks.add(trace.networks[network].label,
                     trace.onlyDescribes() ? countOf(std::ssize(trace.networks[network].layers), "layer")
                                           : countOf(trace.networks[network].tally.count, "inference"),
                     Selected::ofNetwork(network));
    if (trace.networks.size() == 1)
        sheet.sections.insert(sheet.sections.end(), {inferenceFacts(statistics, 0), spreadFacts(statistics, 0)});
    else
        sheet.sections.push_back(networks);

    sheet.sections.push_back(deviceFacts(statistics));

    std::vector<Index> layers(trace.layers.size());
    std::iota(layers.begin(), layers.end(), 0);
    sheet.sections.push_back(hottestLayers(statistics, layers));
    if (trace.networks.size() > 1)
        sheet.sections.back().note = figureNotes(statistics, NoIndex).join(u" · ");
    sheet.sections.push_back(mostToWin(statistics, layers));
    if (trace.networks.size() == 1)
        sheet.sections.push_back(modelFacts(statistics, 0));
    if (!trace.layers.empty())
        sheet.sections.push_back(
            {.note = u"Select a layer, an execution or an inference in any view to see its figures here."_s});
    return {sheet};
}

Description describeNetwork(const Statistics& statistics, Index index)
{
    const Network& network = statistics.trace->networks[index];
    FactSheet sheet{u"Network"_s, network.label};
    if (!network.isDescribed())
        sheet.warnings << u"The input does not describe its layers."_s;
    if (network.instantsEstimated())
        sheet.warnings << u"The input has durations only, so positions in time are estimated."_s;

    FactSection facts;
    addLife(facts, lifeOfNetwork(*statistics.trace, index));
    if (!network.startOfLife && !network.endOfLife)
        facts.note = u"The input does not say when it was loaded or unloaded."_s;
    else if (!network.endOfLife)
        facts.note = u"It was still loaded where the input ends."_s;
    facts.add(u"Layers"_s, formatCount(std::ssize(network.layers)));
    facts.add(u"Connections"_s, network.connectionsKnown() ? formatCount(network.connections) : u"Not in the input"_s);
    sheet.sections = {facts,
                      inferenceFacts(statistics, index),
                      spreadFacts(statistics, index),
                      hottestLayers(statistics, network.layers),
                      mostToWin(statistics, network.layers),
                      modelFacts(statistics, index),
                      propertySection(u"Labels"_s, network.labels)};
    return {sheet};
}

Description describeOther(const OtherEntity& other)
{
    FactSection facts{.note = u"nnscope does not know this kind of thing, and shows it as the input has it."_s};
    facts.add(u"Type"_s, other.type);
    facts.add(u"GUID"_s, guidText(other.guid));
    return {{.category = u"Other entity"_s,
             .title = other.name.isEmpty() ? u"Entity %1"_s.arg(other.guid) : other.name,
             .sections = {facts, propertySection(u"Labels"_s, other.labels)}}};
}

} // namespace

FactSection hottestLayers(const Statistics& statistics, std::vector<Index> layers)
{
    const auto time = [&](Index layer) { return statistics.layers[layer].time.typical; };
    std::erase_if(layers, [&](Index layer) { return time(layer) == 0; });
    std::ranges::stable_sort(layers, std::greater(), time);
    layers.resize(std::min<std::size_t>(layers.size(), 8));
    FactSection section{statistics.networks.size() > 1 ? u"Most time per inference"_s : u"Most time"_s,
                        FactSection::List};
    for (const Index layer : layers) {
        section.facts.push_back(linkToLayer(*statistics.trace, layer,
                                            statistics.networks.size() > 1
                                                ? formatDuration(time(layer))
                                                : formatPercent(statistics.layers[layer].share)));
    }
    return section;
}

Description describeSelection(const Statistics& statistics, const Selected& selected)
{
    if (selected.other != NoIndex)
        return describeOther(statistics.trace->others[selected.other]);
    if (selected.execution != NoIndex)
        return describeExecution(statistics, selected.execution);
    if (selected.workload != NoIndex)
        return describeWorkload(statistics, selected.workload);
    if (selected.layer != NoIndex)
        return describeLayer(statistics, selected.layer);
    if (selected.inference != NoIndex)
        return describeInference(statistics, selected.inference);
    if (selected.network != NoIndex)
        return describeNetwork(statistics, selected.network);
    return describeRun(statistics);
}

} // namespace nnscope
