// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/description.h"

#include "model/analysis/difference.h"
#include "model/analysis/provenance.h"
#include "model/report/figuretext.h"
#include "model/report/layerrows.h"
#include "model/report/runfacts.h"
#include "model/text/format.h"
#include "model/trace/timing.h"
#include "views/charts/chartsubject.h"
#include "views/inspector/factsheet.h"
#include "views/inspector/layerdescription.h"
#include "views/inspector/modeldescription.h"

#include <map>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

using DifferenceRow = InferenceDifference::Row;
constexpr std::size_t MostRowsOfInference = 8;

FactLine lineOfRow(const Trace& trace, const DifferenceRow& row, const QString& figure)
{
    FactLine line = linkToLayer(trace, *row.layer, figure);
    if (row.execution)
        line.link = Selected::ofExecution(trace, *row.execution);
    return line;
}

/// Its lines add up to the whole difference.
FactSection differenceSection(const Trace& trace, const InferenceDifference& difference)
{
    FactSection section{u"Against the typical inference"_s, FactSection::List};
    Nanos rest = difference.whole - difference.outside;
    for (const DifferenceRow& row : difference.rows) {
        if (section.facts.size() == MostRowsOfInference || row.change() == 0)
            break;
        section.facts.push_back(lineOfRow(trace, row, formatChange(row.change())));
        rest -= row.change();
    }
    if (rest != 0)
        section.add(countOf(std::ssize(difference.rows) - std::ssize(section.facts), "other layer"),
                    formatChange(rest));
    if (!difference.rows.empty() && difference.outside != 0)
        section.add(u"Outside the layers"_s, formatChange(difference.outside));
    return section;
}

FactSection longestSection(const Trace& trace, std::vector<DifferenceRow> rows)
{
    std::erase_if(rows, [](const DifferenceRow& row) { return row.time == 0; });
    std::ranges::stable_sort(rows, std::greater(), &DifferenceRow::time);
    FactSection section{{}, FactSection::List};
    for (const DifferenceRow& row : rows) {
        if (section.facts.size() < MostRowsOfInference)
            section.facts.push_back(lineOfRow(trace, row, formatDuration(row.time)));
        if (trace.timingOf(row.layer) == Timing::Queueing && section.note.isEmpty())
            section.note = timingExplanation(trace, Timing::Queueing);
    }
    return section;
}

QStringList inferenceWarnings(const Statistics& statistics, const Inference& inference)
{
    QStringList warnings;
    if (!inference.finished)
        warnings << u"Unfinished: the input lacks its start or its end, so it is left out of the figures."_s;
    else if (statistics.isIncomplete(inference))
        warnings << u"Incomplete: it lacks executions, so it is left out of the figures."_s;
    else if (statistics.isWarmUp(inference))
        warnings << u"Warm-up: it is left out of the figures."_s;
    else if (statistics.isOutlier(inference))
        warnings << u"An outlier among this network's inferences."_s;
    if (inference.isEstimated())
        warnings
            << u"It ran asynchronously, so its work came after its end of life. Its length is estimated from the extent of its executions."_s;
    return warnings;
}

/// Its figures, and how its layers differ from those of the typical inference.
Description describeInference(const Statistics& statistics, InferenceId index)
{
    const Trace& trace = *statistics.trace;
    const Inference& inference = trace.inferences[index];
    const bool hasNetwork = inference.network.hasValue();
    const bool isComparable = hasNetwork && !statistics.isIncomplete(inference)
        && statistics.networks[*inference.network].time.count > (statistics.covers(inference) ? 1 : 0);
    const InferenceDifference difference = differenceFromTypical(statistics, index);
    const TimeRange span = inference.span();

    FactSection facts;
    addLife(facts, lifeOfInference(trace, index));
    if (inference.isEstimated())
        facts.add(u"Its work"_s, formatDuration(span.length()) + u" (estimated)"_s);
    if (isComparable) {
        facts.add(u"Typical one"_s, formatDuration(statistics.networks[*inference.network].time.typical));
        facts.add(u"Difference"_s, formatChange(difference.whole));
    }
    facts.add(u"Executions"_s, formatCount(inference.executionCount));
    if (inference.finished && trace.has(Content::Layers))
        facts.add(u"Between workloads"_s, formatDuration(std::max<Nanos>(0, span.length() - inference.busy)));
    if (hasNetwork)
        facts.add(u"Network"_s, trace.networks[*inference.network].label, Selected::ofNetwork(inference.network));

    FactSheet sheet{
        inferenceTitle(inference), {}, findingOfInference(statistics, index), inferenceWarnings(statistics, inference)};
    if (!sheet.lead.isEmpty())
        sheet.lead = u"It"_s + sheet.lead.sliced(sheet.title.size()) + u'.';
    FactSheet details{.sections = {facts, unfinishedSection(trace, std::nullopt, index)}};
    if (isComparable)
        details.sections.insert(details.sections.begin(), differenceSection(trace, difference));
    details.folds = {{u"Most time"_s, {longestSection(trace, difference.rows)}}};
    return {sheet, details};
}

QString leadOfLayers(const Statistics& statistics, NetworkId network)
{
    constexpr std::size_t Few = 3;
    std::vector<LayerId> layers = statistics.costliestFirst(statistics.trace->networks[network].layers);
    std::erase_if(layers, [&](LayerId layer) { return statistics.layers[layer].time.typical == 0; });
    if (layers.size() <= Few || !statistics.allowsConclusions(network))
        return {};
    layers.resize(Few);
    return u"The three costliest layers take %1 of the layers' time."_s.arg(
        formatPercent(sumOfLayers(statistics, layers).figures.share));
}

/// What the overview and a selected network have in common.
FactSheet sheetOfNetwork(const Statistics& statistics, NetworkId index)
{
    const Network& network = statistics.trace->networks[index];
    FactSection inferences = inferenceFacts(statistics, index);
    inferences.note.clear();
    FactSection model = modelFacts(statistics, index);
    FactSheet sheet{network.label, {}, leadOfLayers(statistics, index)};
    if (statistics.trace->onlyDescribes()) {
        sheet.sections = {model, mostToWin(statistics, network.layers)};
        return sheet;
    }
    sheet.sections = {hottestLayers(statistics, network.layers, 3), mostToWin(statistics, network.layers)};
    sheet.folds = {{u"Inferences"_s, {inferences, spreadFacts(statistics, index)}},
                   {std::exchange(model.heading, {}), {model}}};
    return sheet;
}

Description describeRun(const Statistics& statistics, NetworkId shown)
{
    const Trace& trace = *statistics.trace;
    if (trace.run.inputs.isEmpty() && trace.networks.empty())
        return {{.title = u"Overview"_s, .lead = u"Nothing has been read yet."_s}};

    FactSheet sheet = shown < trace.networks.size() ? sheetOfNetwork(statistics, shown) : FactSheet();
    sheet.title = u"Overview"_s;
    FactSection networks{u"Networks"_s, FactSection::List};
    for (const NetworkId network : trace.networks.ids()) {
        const Network& each = trace.networks[network];
        const Distribution& time = statistics.networks[network].time;
        const QString length = time.count > 0 ? u" of "_s + formatDuration(time.typical) : QString();
        networks.add(each.label,
                     trace.onlyDescribes() ? countOf(std::ssize(each.layers), "layer")
                                           : countOf(each.tally.count, "inference") + length,
                     Selected::ofNetwork(network));
    }
    if (trace.networks.size() > 1) {
        sheet.place = trace.networks[shown].label;
        sheet.sections.push_back(networks);
    }
    FactSection device = deviceFacts(statistics);
    sheet.folds.push_back({std::exchange(device.heading, {}), {device}});
    FactSection run = runFacts(trace);
    run.add(u"Program"_s, trace.run.processName);
    sheet.folds.push_back({u"Run"_s, {run}});
    return {sheet};
}

Description describeNetwork(const Statistics& statistics, NetworkId index)
{
    const Network& network = statistics.trace->networks[index];
    FactSheet sheet = sheetOfNetwork(statistics, index);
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
    sheet.sections.push_back(facts);
    sheet.sections.push_back(propertySection(u"Labels"_s, network.labels));
    return {sheet};
}

Description describeOther(const OtherEntity& other)
{
    FactSection facts{.note = u"nnscope does not know this kind of thing, and shows it as the input has it."_s};
    facts.add(u"Type"_s, other.type);
    facts.add(u"GUID"_s, guidText(other.guid));
    return {{.title = other.name.isEmpty() ? u"Entity %1"_s.arg(other.guid) : other.name,
             .sections = {facts, propertySection(u"Labels"_s, other.labels)}}};
}

} // namespace

FactSection hottestLayers(const Statistics& statistics, std::vector<LayerId> layers, std::size_t most)
{
    const auto time = [&](LayerId layer) { return statistics.layers[layer].time.typical; };
    std::erase_if(layers, [&](LayerId layer) { return time(layer) == 0; });
    layers = statistics.costliestFirst(std::move(layers));
    layers.resize(std::min(layers.size(), most));
    FactSection section{statistics.networks.size() > 1 ? u"Most time per inference"_s : u"Most time"_s,
                        FactSection::List};
    for (const LayerId layer : layers) {
        section.facts.push_back(linkToLayer(*statistics.trace, layer,
                                            statistics.networks.size() > 1
                                                ? formatDuration(time(layer))
                                                : formatPercent(statistics.layers[layer].share)));
    }
    return section;
}

Description describeSelection(const Statistics& statistics, const Selected& selected, NetworkId shown)
{
    if (selected.other)
        return describeOther(statistics.trace->others[*selected.other]);
    if (selected.execution)
        return describeExecution(statistics, *selected.execution);
    if (selected.workload)
        return describeWorkload(statistics, *selected.workload);
    if (selected.layer)
        return describeLayer(statistics, *selected.layer);
    if (selected.inference)
        return describeInference(statistics, *selected.inference);
    if (selected.network)
        return describeNetwork(statistics, *selected.network);
    return describeRun(statistics, shown);
}

} // namespace nnscope
