// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/summarytext.h"

#include "app/commands/texttable.h"
#include "model/analysis/modelfigures.h"
#include "model/analysis/provenance.h"
#include "model/base/ratio.h"
#include "model/document/items/layerrows.h"
#include "model/document/items/timeparts.h"
#include "model/text/format.h"
#include "model/trace/timing.h"

#include <set>
#include <span>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString labelledLine(const QString& label, const QString& value)
{
    return u"  "_s + label.leftJustified(21) + value + u'\n';
}

QString runText(const Trace& trace)
{
    QStringList parts{printable(trace.run.processName), printable(trace.run.version)};
    const auto threads =
        std::ranges::count_if(trace.threads, [](const Thread& thread) { return !thread.executions.empty(); });
    if (trace.has(Content::Timeline) || trace.networks.empty())
        parts << u"%1 on %2"_s.arg(countOf(static_cast<std::int64_t>(trace.executions.size()), "execution"),
                                   countOf(threads, "thread"));
    parts.removeAll(QString());
    QString text = parts.isEmpty() ? QString() : parts.join(u", "_s) + u'\n';
    if (!trace.networks.empty() && !trace.has(Content::Timeline) && !findProblem(trace.problems, Severity::Empty))
        text += trace.whyNo(Content::Timeline) + u'\n';
    if (const QString provenance = describeProvenance(trace); !provenance.isEmpty())
        text += provenance + u'\n';
    return text;
}

/// For async inferences of which none is complete, so that they have no figures.
QString partialExtentsText(const Statistics& statistics, const Network& network)
{
    Tally extents;
    for (const Index id : network.inferences) {
        const Inference& inference = statistics.trace->inferences[id];
        if (inference.isEstimated() && !statistics.isWarmUp(inference))
            extents.add(inference.span().length());
    }
    if (extents.count == 0)
        return u"unknown"_s;
    return u"%1 to %2, estimated from the executions that arrived"_s.arg(formatDuration(extents.min),
                                                                         formatDuration(extents.max));
}

QString inferencesText(const Statistics& statistics, Index id)
{
    const Network& network = statistics.trace->networks[id];
    const NetworkStatistics& figures = statistics.networks[id];
    const Distribution& time = figures.time;
    QString text;
    const auto addLine = [&](const QString& label, const QString& value) { text += labelledLine(label, value); };
    const auto perInference = [&](Nanos total) {
        return u"%1 per inference (%2)"_s.arg(formatDuration(ratioOf(total, time.count)),
                                              formatPercent(ratioOf(total, time.total)));
    };

    addLine(u"Figures cover"_s, statistics.describeCoverage(id));
    if (time.count > 0) {
        QString spread = time.hasSpread
            ? u"median %1, p95 %2"_s.arg(formatDuration(time.median), formatDuration(time.p95))
            : u"mean "_s + formatDuration(time.mean);
        if (time.hasExtremes)
            spread += u", min %1, max %2"_s.arg(formatDuration(time.min), formatDuration(time.max));
        addLine(u"Inference"_s,
                (time.count == 1 ? formatDuration(time.total) : spread)
                    + (figures.estimated ? u" (estimated from the extent of async work)"_s : QString()));
        if (network.isDescribed() && network.knowsTimeBetweenLayers())
            addLine(u"Between workloads"_s, perInference(figures.uncovered));
        if (figures.gpuWait > 0)
            addLine(u"Waiting for the GPU"_s, perInference(figures.gpuWait));
    }
    if (figures.onlyIncomplete && figures.estimated)
        addLine(u"Inference"_s, partialExtentsText(statistics, network));
    if (network.optimiseTime)
        addLine(u"Optimisation"_s, formatDuration(*network.optimiseTime));
    if (network.loadTime)
        addLine(u"Load"_s, formatDuration(*network.loadTime));
    return text;
}

QString layersText(const Statistics& statistics, const Network& network, int rows)
{
    const Trace& trace = *statistics.trace;
    std::vector<Index> layers = network.layers;
    std::erase_if(layers, [&](Index layer) { return statistics.layers[layer].time.count == 0; });
    if (layers.empty())
        return {};
    std::ranges::stable_sort(layers, std::greater(), [&](Index layer) { return statistics.layers[layer].time.total; });

    QStringList headings{u"Share"_s,      u"Per inference"_s, u"Median"_s,  u"p95"_s,
                         u"Executions"_s, u"Total"_s,         u"Backend"_s, u"Layer"_s};
    if (trace.has(Content::Details))
        headings.insert(headings.size() - 1, u"Kind"_s);
    TextTable table(headings, 6);
    std::set<Timing> timings;
    std::int64_t listed = 0;
    double restShare = 0;
    for (const Index id : layers) {
        const Layer& layer = trace.layers[id];
        const LayerStatistics& figures = statistics.layers[id];
        timings.insert(trace.timingOf(id));
        if (listed == rows) {
            restShare += figures.share;
            continue;
        }
        ++listed;
        QStringList cells{formatPercent(figures.share),
                          formatDuration(perInference(statistics, id)),
                          figures.time.hasSpread ? formatDuration(figures.time.median) : u"-"_s,
                          figures.time.hasSpread ? formatDuration(figures.time.p95) : u"-"_s,
                          formatCount(figures.time.count),
                          formatDuration(figures.time.total),
                          printable(layer.backend),
                          layer.label};
        if (trace.has(Content::Details))
            cells.insert(cells.size() - 1, printable(layer.details.kind));
        table.addRow(cells);
    }

    QString text = u'\n' + table.toText();
    if (listed < std::ssize(layers)) {
        text += u"  %1 in %2 (--top 0 lists all)\n"_s.arg(formatPercent(restShare),
                                                          countOf(std::ssize(layers) - listed, "more layer"));
    }
    timings.erase(Timing::WallClock);
    for (const Timing timing : timings)
        text += u"  "_s + timingExplanation(trace, timing) + u'\n';
    return text;
}

QString modelText(const Statistics& statistics, Index id)
{
    const Network& network = statistics.trace->networks[id];
    if (!network.model)
        return {};
    const std::optional<double> share = mappedShare(statistics, id);
    const auto inferred = std::ranges::count_if(network.layers, [&](Index layer) {
        const ModelPlace& place = statistics.trace->layers[layer].place;
        return place.isInferred && !place.operators.empty();
    });
    const QString caveat = inferred > 0 ? u" (inferred for %1)"_s.arg(countOf(inferred, "layer")) : QString();
    return labelledLine(u"Model"_s, describeModel(*network.modelGraph()))
        + (share ? labelledLine(u"On the model"_s, formatPercent(*share) + u" of the layers' time"_s + caveat)
                 : QString());
}

/// For a network without times.
QString workText(const Trace& trace, const Network& network, int rows)
{
    const auto workOf = [&](Index layer) { return trace.layers[layer].details.multiplyAccumulates.value_or(0); };
    std::vector<Index> layers = network.layers;
    std::erase_if(layers, [&](Index layer) { return trace.layers[layer].role != LayerRole::Operator; });
    if (layers.empty())
        return {};
    std::ranges::stable_sort(layers, std::greater(), workOf);
    double whole = 0;
    for (const Index layer : layers)
        whole += workOf(layer);

    TextTable table({u"Share"_s, u"Work"_s, u"Weights"_s, u"Output"_s, u"Layer"_s}, 3);
    const std::int64_t listed = std::min<std::int64_t>(rows, std::ssize(layers));
    for (const Index id : std::span(layers).first(static_cast<std::size_t>(listed))) {
        const LayerDetails& details = trace.layers[id].details;
        const Tensor* output = details.shaped(TensorRole::Output);
        table.addRow({workOf(id) > 0 ? formatPercent(workOf(id) / whole) : u"-"_s,
                      workOf(id) > 0 ? formatAmount(workOf(id), "MAC") : u"-"_s,
                      details.weightBytes > 0 ? formatBytes(details.weightBytes.value_or(0)) : u"-"_s,
                      output ? (output->shapeText() + u' ' + details.dataType).trimmed() : u"-"_s,
                      trace.layers[id].label});
    }
    const std::int64_t rest = std::ssize(layers) - listed;
    return u'\n' + table.toText()
        + (rest > 0 ? u"  %1 (--top 0 lists all)\n"_s.arg(countOf(rest, "more layer")) : QString());
}

/// The largest groups; nothing if there is only one.
QString groupsText(const QString& heading, std::vector<TimePart> parts, double whole)
{
    constexpr std::size_t Listed = 5;
    std::erase_if(parts, [](const TimePart& part) { return part.name.isEmpty(); });
    if (parts.size() < 2)
        return {};
    parts.resize(std::min(parts.size(), Listed));

    TextTable table({u"Share"_s, u"Per inference"_s, heading}, 2);
    for (const TimePart& part : parts)
        table.addRow({formatPercent(part.time / whole), formatDuration(part.time), part.name});
    return u'\n' + table.toText();
}

QString networkText(const Statistics& statistics, Index id, int rows)
{
    const Network& network = statistics.trace->networks[id];
    double whole = 0;
    for (const Index layer : network.layers)
        whole += perInference(statistics, layer);
    const QString size = !network.layers.empty() ? countOf(std::ssize(network.layers), "layer")
                                                 : u"the input does not describe its layers"_s;
    const QString heading = network.label.contains(size) ? network.label : network.label + u": "_s + size;
    if (statistics.trace->onlyDescribes())
        return u"\n%1\n"_s.arg(heading) + modelText(statistics, id) + workText(*statistics.trace, network, rows);
    return u"\n%1\n"_s.arg(heading) + inferencesText(statistics, id) + modelText(statistics, id)
        + layersText(statistics, network, rows)
        + groupsText(u"Backend"_s, timeByBackend(statistics, network.layers), whole)
        + groupsText(u"Kind"_s, timeByKind(statistics, network.layers), whole)
        + groupsText(u"Kernel"_s, timeByKernel(statistics, network.layers), whole);
}

QString unknownWorkloadsText(const Trace& trace)
{
    Tally tally;
    for (const Workload& workload : trace.workloads) {
        if (workload.layer == NoIndex)
            tally.add(workload.tally);
    }
    if (tally.count == 0)
        return {};
    return u"\nOf no known layer: %1, %2 in all.\n"_s.arg(countOf(tally.count, "execution"),
                                                          formatDuration(tally.total));
}

QString countersText(const Trace& trace)
{
    TextTable table({u"Samples"_s, u"Total"_s, u"Counter"_s}, 2);
    bool any = false;
    for (const Counter& counter : trace.counters) {
        if (counter.samples.empty())
            continue;
        any = true;
        // Levels do not add up to anything.
        const QString total =
            counter.isDelta ? QString::number(counter.total(), 'g', 15) + u' ' + printable(counter.units) : u"-"_s;
        table.addRow({formatCount(static_cast<std::int64_t>(counter.samples.size())), total.trimmed(),
                      printable(counter.name) + (counter.core ? u" (core %1)"_s.arg(*counter.core) : QString())});
    }
    return any ? u"\nCounters\n"_s + table.toText() : QString();
}

QString deviceText(const Statistics& statistics)
{
    if (statistics.trace->device.empty())
        return {};
    QString text = u"\nDevice\n"_s;
    if (!statistics.deviceUse.coresText.isEmpty())
        text += labelledLine(u"Cores busy"_s, statistics.deviceUse.coresText);
    if (!statistics.deviceUse.memoryText.isEmpty())
        text += labelledLine(u"Peak memory"_s, statistics.deviceUse.memoryText);
    TextTable table({u"Samples"_s, u"Lowest"_s, u"Mean"_s, u"Highest"_s, u"Track"_s}, 4);
    for (const DeviceTrack* track : inOrderShown(statistics.trace->device)) {
        const Counter& series = track->series;
        table.addRow({formatCount(std::ssize(series.samples)), formatFigure(series.summary().min * series.multiplier),
                      formatFigure(series.mean()), formatFigure(series.summary().max * series.multiplier),
                      u"%1 (%2)"_s.arg(series.name, series.units)});
    }
    return text + u'\n' + table.toText();
}

QString notesText(const Trace& trace)
{
    QString text = trace.notes.empty() ? QString() : u"\nNotes\n"_s;
    for (const Note& note : trace.notes)
        text += u"  "_s + trace.describe(note) + u'\n';
    return text;
}

QString findingsText(const Statistics& statistics, const std::vector<Finding>& findings)
{
    if (statistics.trace->onlyDescribes())
        return {};
    if (findings.empty())
        return u"\nNo findings. %1\n"_s.arg(describeChecks(statistics));
    QString text = u"\nFindings\n"_s;
    for (const Finding& finding : findings) {
        const QString stake =
            finding.atStake > 0 ? u" (%1 at stake in this run)"_s.arg(formatDuration(finding.atStake)) : QString();
        text += u"  %1%2\n    %3\n    %4\n"_s.arg(keyOf(finding.kind), stake, finding.evidence, finding.nextStep);
    }
    return text;
}

} // namespace

QString summaryText(const Statistics& statistics, const std::vector<Finding>& findings, int rows)
{
    const Trace& trace = *statistics.trace;
    QString text = runText(trace);
    for (Index network = 0; network < trace.networks.size(); ++network)
        text += networkText(statistics, network, rows);
    return text + unknownWorkloadsText(trace) + countersText(trace) + deviceText(statistics) + notesText(trace)
        + findingsText(statistics, findings);
}

} // namespace nnscope
