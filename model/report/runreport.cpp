// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/runreport.h"
#include "model/analysis/modelfigures.h"
#include "model/analysis/provenance.h"
#include "model/base/ratio.h"
#include "model/formats/configuration.h"
#include "model/report/figuretext.h"
#include "model/report/layertable.h"
#include "model/report/runfacts.h"
#include "model/text/format.h"
#include <algorithm>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

ReportSection openingOf(const Trace& trace)
{
    QStringList parts{trace.run.processName, trace.run.version,
                      trace.run.isEmulated() ? u"under emulation"_s : QString()};
    const auto threads =
        std::ranges::count_if(trace.threads, [](const Thread& thread) { return !thread.executions.empty(); });
    if (trace.has(Content::Timeline) || trace.networks.empty())
        parts << u"%1 on %2"_s.arg(countOf(std::ssize(trace.executions), "execution"), countOf(threads, "thread"));
    parts.removeAll(QString());
    const bool explainsLack = !trace.networks.empty() && !findProblem(trace.problems, Severity::Empty);
    return {{},
            {parts.join(u", "), explainsLack ? trace.whyNo(Content::Timeline) : QString(), describeProvenance(trace)}};
}

FactSection factsOfNetwork(const Statistics& statistics, NetworkId id)
{
    const Network& network = statistics.trace->networks[id];
    FactSection facts;
    if (!statistics.trace->onlyDescribes()) {
        facts = inferenceFacts(statistics, id);
        facts.facts.insert(facts.facts.begin(), {u"Figures cover"_s, statistics.describeCoverage(id)});
    }
    QStringList spread;
    for (const FactLine& fact : spreadFacts(statistics, id).facts)
        spread << fact.key.toLower() + u' ' + fact.value;
    facts.add(u"Spread"_s, spread.join(u", "));
    if (network.model)
        facts.add(u"Model"_s, describeModel(statistics, id));
    if (const std::optional<double> share = network.model ? mappedShare(statistics, id) : std::nullopt) {
        const auto inferred = std::ranges::count_if(network.layers, [&](LayerId layer) {
            const ModelPlace& place = statistics.trace->layers[layer].place;
            return place.isInferred && !place.operators.empty();
        });
        facts.add(u"On the model"_s,
                  formatPercent(*share) + u" of the layers' time"_s
                      + (inferred > 0 ? u" (inferred for %1)"_s.arg(countOf(inferred, "layer")) : QString()));
    }
    return facts;
}

void addLayers(ReportSection& section, const Statistics& statistics, NetworkId network, int most)
{
    const bool hasTimes = !statistics.trace->onlyDescribes();
    std::vector<LayerRow> rows = layerRows(statistics, GroupBy::Layer, network);
    std::erase_if(
        rows, [&](const LayerRow& row) { return hasTimes ? !row.hasRun() : row.layer->role != LayerRole::Operator; });
    rankLayerRows(rows);
    std::set<Timing> timings;
    for (const LayerRow& row : rows)
        timings.insert(row.timing);
    std::vector<LayerId> rest;
    for (; std::ssize(rows) > most; rows.pop_back())
        rest.push_back(rows.back().layers.front());
    section.parts.emplace_back(layerTable(rows));
    if (!rest.empty()) {
        const LayerStatistics sum = sumOfLayers(statistics, rest).figures;
        const QString time =
            hasTimes ? u"%1 (%2) in "_s.arg(formatDuration(sum.time.typical), formatPercent(sum.share)) : QString();
        section.parts.emplace_back(time + countOf(std::ssize(rest), "more layer") + u" (--top 0 lists all)"_s);
    }
    for (const Timing timing : timings)
        section.parts.emplace_back(timingExplanation(*statistics.trace, timing));
}

/// The largest; nothing if there is only one.
Table largestParts(const Statistics& statistics, NetworkId network, GroupBy by)
{
    constexpr std::size_t Listed = 5;
    std::vector<LayerRow> rows;
    for (const TimePart& part : partsOf(statistics, statistics.trace->networks[network].layers, by)) {
        if (!part.isRest && part.time > 0 && rows.size() < Listed) {
            rows.push_back({.statistics = &statistics,
                            .name = part.name,
                            .network = network,
                            .figures = {.time = {.typical = part.time},
                                        .share = ratioOf(part.time, statistics.networks[network].layerTime)}});
        }
    }
    return rows.size() < 2 ? Table() : layerTable(rows, by);
}

ReportSection sectionOfNetwork(const Statistics& statistics, NetworkId id, int rows)
{
    const Network& network = statistics.trace->networks[id];
    const QString size = !network.layers.empty() ? countOf(std::ssize(network.layers), "layer")
                                                 : u"the input does not describe its layers"_s;
    ReportSection section{network.label.contains(size) ? network.label : network.label + u": "_s + size,
                          {factsOfNetwork(statistics, id)}};
    addLayers(section, statistics, id, rows);
    for (const GroupBy by : {GroupBy::Block, GroupBy::Backend, GroupBy::Kind, GroupBy::Kernel})
        section.parts.emplace_back(largestParts(statistics, id, by));
    return section;
}

QString unknownWorkloadsText(const Trace& trace)
{
    Tally tally;
    for (const Workload& workload : trace.workloads) {
        if (!workload.layer)
            tally.add(workload.tally);
    }
    if (tally.count == 0)
        return {};
    return u"Of no known layer: %1, %2 in all."_s.arg(countOf(tally.count, "execution"), formatDuration(tally.total));
}

Table countersTable(const Trace& trace)
{
    Table table{u"counters"_s,
                {{"name", u"Counter"_s}, {"samples", u"Samples"_s, Unit::Count}, {"total", u"Total"_s, Unit::Number}}};
    for (const Counter& counter : trace.counters) {
        // Levels do not add up to anything.
        const Cell total(counter.total(),
                         (QString::number(counter.total(), 'g', 15) + u' ' + printable(counter.units)).trimmed());
        if (!counter.samples.empty())
            table.rows.push_back(
                {{printable(counter.name) + (counter.core ? u" (core %1)"_s.arg(*counter.core) : QString()),
                  counter.samples.size(), cellIf(counter.isDelta, total)}});
    }
    return table;
}

Table deviceTable(const Trace& trace)
{
    Table table{u"tracks"_s,
                {{"name", u"Track"_s},
                 {"samples", u"Samples"_s, Unit::Count},
                 {"min", u"Lowest"_s, Unit::Number},
                 {"mean", u"Mean"_s, Unit::Number},
                 {"max", u"Highest"_s, Unit::Number}}};
    for (const DeviceTrack* track : inOrderShown(trace.device)) {
        const Counter& series = track->series;
        table.rows.push_back(
            {{u"%1 (%2)"_s.arg(series.name, series.units), series.samples.size(),
              series.summary().min * series.multiplier, series.mean(), series.summary().max * series.multiplier}});
    }
    return table;
}

QString describeTrial(const Finding& finding, const ProfiledWith& origin)
{
    if (finding.trial.isEmpty())
        return {};
    QStringList variations = origin.settings;
    const auto nameOf = [](const QString& variation) { return variation.section(u'=', 0, 0).trimmed(); };
    for (const QString& tried : finding.trial) {
        variations.removeIf([&](const QString& setting) { return nameOf(setting) == nameOf(tried); });
        variations << tried;
    }
    QStringList words = origin.arguments + QStringList{u"-o"_s, u"FOLDER"_s};
    for (const QString& variation : std::as_const(variations))
        words << u"--vary"_s << variation;
    std::ranges::transform(words, words.begin(), quotedForShell);
    const bool mayChangeResults =
        std::ranges::any_of(configurationsOf({}, variations), &Configuration::mayChangeResults);
    return printable(u"To measure that: nnscope profile %1%2"_s.arg(
        words.join(u' '), mayChangeResults ? u" (%1)"_s.arg(AccuracyNote) : QString()));
}

} // namespace

Report runReport(const Statistics& statistics, const std::vector<Finding>& findings, int rows,
                 const ProfiledWith& origin)
{
    const Trace& trace = *statistics.trace;
    Report report{.sections = {openingOf(trace)}};
    for (const NetworkId network : trace.networks.ids())
        report.sections.push_back(sectionOfNetwork(statistics, network, rows));
    report.sections.push_back({{}, {unknownWorkloadsText(trace)}});
    report.sections.push_back({u"Counters"_s, {countersTable(trace)}});
    if (!trace.device.empty())
        report.sections.push_back({u"Device"_s, {deviceFacts(statistics), deviceTable(trace)}});
    report.sections.push_back({u"Notes"_s});
    for (const Note& note : trace.notes)
        report.sections.back().parts.emplace_back(trace.describe(note));
    if (!findings.empty())
        report.sections.push_back({u"Findings"_s, {findingsTable(findings, origin)}});
    else if (!trace.onlyDescribes())
        report.sections.push_back({{}, {u"No findings. "_s + describeChecks(statistics)}});
    return report;
}

Table findingsTable(std::span<const Finding> findings, const ProfiledWith& origin)
{
    Table table{u"findings"_s,
                {{"kind", u"Kind"_s},
                 {"cost", u"Cost"_s, Unit::Duration, u"The time that this is about. A fix may save less"_s},
                 {"evidence", u"Evidence"_s, Unit::Sentences},
                 {"next_step", u"Next step"_s, Unit::Sentences},
                 {"trial", {}, Unit::Sentences, {}, InTerminal | OnPage}}};
    for (const Finding& finding : findings)
        table.rows.push_back({.cells = {keyOf(finding.kind), finding.cost.text(), finding.evidence, finding.nextStep,
                                        describeTrial(finding, origin)}});
    return table;
}

Table problemsTable(const std::vector<Problem>& problems)
{
    Table table{u"problems"_s,
                {{"kind", u"Problem"_s},
                 {"message", u"What it means"_s, Unit::Sentences},
                 {"count", u"Count"_s, Unit::Count, {}, InWindow},
                 {"offset", u"First at byte"_s, Unit::Count}}};
    for (const Problem& problem : problems)
        table.rows.push_back(
            {.cells = {keyOf(problem.kind), printable(problem.message), problem.count, problem.offset}});
    return table;
}

Table networksTable(const Statistics& statistics, const std::vector<NetworkId>& networks)
{
    Table table{u"networks"_s,
                {{"label", u"Network"_s},
                 {"typical_ns", u"Typical inference"_s, Unit::Duration},
                 {"total", u"Total"_s, Unit::Duration, u"The sum of the inferences that the figures cover"_s},
                 {"layers", u"Layers"_s, Unit::Count},
                 {"covers", u"Figures cover"_s}}};
    table.sortedBy = table.columnOf("total");
    for (const NetworkId id : networks) {
        const Network& network = statistics.trace->networks[id];
        const NetworkStatistics& figures = statistics.networks[id];
        const bool hasRun = figures.time.count > 0;
        table.rows.push_back(
            {{network.label, cellIf(hasRun, {figures.time.typical, typicalText(figures)}),
              cellIf(hasRun, figures.time.total), network.layers.size(), statistics.describeCoverage(id)}});
    }
    return table;
}

} // namespace nnscope
