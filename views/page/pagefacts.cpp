// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/blocks/layergroups.h"
#include "model/analysis/provenance.h"
#include "model/report/layertable.h"
#include "model/report/runfacts.h"
#include "model/report/runreport.h"
#include "model/text/format.h"
#include "model/trace/timing.h"
#include "views/page/sections.h"

#include <QFileInfo>

#include <set>
#include <span>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QStringList methodSentences(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    if (trace.onlyDescribes())
        return {u"The input describes a network, and no run of it. Nothing on this page was measured."_s};
    if (trace.networks.empty())
        return {};
    QStringList sentences{u"The times are those that the runtime's own profiler recorded."_s};
    if (std::ranges::any_of(statistics.networks, [](const auto& network) { return network.warmUp > 0; }))
        sentences
            << u"A network's first inferences are its warm-up. They are left out because they pay for work that is done only once."_s;
    if (std::ranges::any_of(statistics.networks, [](const auto& network) { return network.time.hasSpread; }))
        sentences
            << u"The typical inference is the mean of the middle half, by length. Half of the runs took at most the median, and 95% at most p95."_s;
    if (trace.has(Content::LayerTimes))
        sentences
            << u"A layer's time per inference is its mean in the same inferences, and its share is of the summed time of its network's layers."_s;
    if (std::ranges::any_of(statistics.networks, &NetworkStatistics::estimated))
        sentences
            << u"An asynchronous inference ends before its work does, so its length is estimated from the extent of that work."_s;
    if (std::ranges::any_of(trace.networks, &Network::instantsEstimated))
        sentences << u"The input has durations only, so positions in time are estimated."_s;
    if (std::ranges::any_of(trace.layers,
                            [](const Layer& layer) { return layer.details.multiplyAccumulates.has_value(); }))
        sentences << u"A MAC is one multiply-accumulate. They are worked out from the shapes, and not measured."_s;
    std::set<Timing> timings;
    for (const Layer& layer : trace.layers)
        timings.insert(layer.timing);
    for (const Timing timing : timings)
        sentences << timingExplanation(trace, timing);
    return sentences << describeProvenance(trace);
}

} // namespace

Html leftOutLine(std::size_t shown, std::size_t all, const char* noun)
{
    if (all <= shown)
        return {};
    return element("p.note",
                   u"These are the first %1 of %2. Open the run in nnscope for the rest."_s.arg(
                       formatCount(static_cast<std::int64_t>(shown)), countOf(static_cast<std::int64_t>(all), noun)));
}

PageSection networksSection(const Statistics& statistics)
{
    constexpr std::size_t MostNetworks = 200;
    PageSection section{u"networks"_s, u"Networks"_s};
    if (featuredNetworks(statistics).size() == statistics.networks.size())
        return section;
    std::vector<NetworkId> networks = statistics.networks.ids().toVector();
    std::ranges::stable_sort(networks, std::greater(),
                             [&](NetworkId id) { return statistics.networks[id].time.total; });
    networks.resize(std::min(networks.size(), MostNetworks));
    section.parts = {tableHtml(networksTable(statistics, networks))
                     + leftOutLine(MostNetworks, statistics.networks.size(), "network")};
    return section;
}

PageSection blocksSection(const Statistics& statistics, const std::stop_token& stop)
{
    constexpr std::size_t MostBlocks = 500;
    PageSection section{u"blocks"_s, u"Blocks"_s};
    std::vector<LayerRow> rows;
    for (const NetworkId network : featuredNetworks(statistics)) {
        const LayerGroups& groups = statistics.groupsOf(network);
        if (groups.blocks.size() < 2)
            continue;
        for (LayerRow& row : layerRows(statistics, GroupBy::Block, network, stop)) {
            // The pictures know a block by all of its layers, timed or not.
            row.layers = groups.blockOf(row.layers.front()).layers;
            rows.push_back(std::move(row));
        }
    }
    rankLayerRows(rows);
    const std::size_t count = rows.size();
    rows.resize(std::min(count, MostBlocks));
    if (rows.empty())
        return section;
    Table table = layerTable(rows, GroupBy::Block);
    table.name = section.id;
    section.parts = {tableHtml(table) + leftOutLine(MostBlocks, count, "block")};
    return section;
}

PageSection layersSection(const Statistics& statistics)
{
    constexpr std::size_t MostLayers = 2000;
    PageSection section{u"layers"_s, u"Layers"_s};
    std::vector<LayerRow> rows = layerRows(statistics, GroupBy::Layer);
    rankLayerRows(rows);
    rows.resize(std::min(rows.size(), MostLayers));
    if (!rows.empty())
        section.parts = {tableHtml(layerTable(rows)) + leftOutLine(MostLayers, statistics.layers.size(), "layer")};
    return section;
}

PageSection notesSection(const Trace& trace)
{
    constexpr std::size_t MostNotes = 200;
    PageSection section{u"notes"_s, u"Notes"_s};
    Html items;
    for (const Note& note : std::span(trace.notes).first(std::min(trace.notes.size(), MostNotes)))
        items += element("li", trace.describe(note));
    if (!items.isEmpty())
        section.parts = {element("ul", items) + leftOutLine(MostNotes, trace.notes.size(), "note")};
    return section;
}

PageSection problemsSection(const std::vector<Problem>& problems)
{
    return {u"problems"_s,
            u"Problems"_s,
            {problems.empty() ? element("p", u"Nothing odd was found in the input."_s)
                              : tableHtml(problemsTable(problems))}};
}

PageSection methodSection(const PageSource& source)
{
    const Statistics& statistics = *source.statistics;
    const Trace& trace = *statistics.trace;
    Html sentences;
    for (const QString& sentence : methodSentences(statistics))
        sentences += elementIfAny("li", sentence);

    FactSection run{u"Run"_s};
    for (const QString& path : source.paths)
        run.add(u"File"_s, path == u"-" ? u"Standard input"_s : QFileInfo(path).fileName());
    run.add(u"Application"_s, trace.run.processName);
    std::ranges::copy(runFacts(trace).facts, std::back_inserter(run.facts));
    Html facts = factsHtml(run) + factsHtml(deviceFacts(statistics));
    for (const NetworkId network : trace.onlyDescribes() ? std::vector<NetworkId>() : featuredNetworks(statistics)) {
        FactSection model = modelFacts(statistics, network);
        if (trace.networks.size() > 1)
            model.heading += u" of "_s + trace.networks[network].label;
        facts += factsHtml(model);
    }
    return {u"method"_s,
            u"How the figures were taken"_s,
            {elementIfAny("ul", sentences) + element("div.card.facts", facts)}};
}

} // namespace nnscope
