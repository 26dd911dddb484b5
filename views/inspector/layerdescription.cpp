// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/layerdescription.h"

#include "model/analysis/parts.h"
#include "model/report/figuretext.h"
#include "model/report/layertable.h"
#include "model/text/format.h"
#include "model/trace/timing.h"
#include "views/inspector/modeldescription.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QStringList timingWarnings(const Trace& trace, Maybe<LayerId> layer)
{
    const QString explanation = !layer ? u"The input does not say which layer this workload belongs to."_s
                                       : timingExplanation(trace, trace.timingOf(layer));
    return explanation.isEmpty() ? QStringList() : QStringList(explanation);
}

FactSection neighbourSection(const Statistics& statistics, const QString& heading, const std::vector<LayerId>& layers)
{
    FactSection section{heading, FactSection::List};
    for (const LayerId layer : layers) {
        const LayerStatistics& figures = statistics.layers[layer];
        section.facts.push_back(
            linkToLayer(*statistics.trace, layer, figures.time.count > 0 ? formatPercent(figures.share) : QString()));
    }
    return section;
}

/// What there is to say about a layer whichever of its runs is selected.
FactSheet layerDetailsSheet(const Statistics& statistics, Maybe<LayerId> index)
{
    if (!index)
        return {};
    const Trace& trace = *statistics.trace;
    const Layer& layer = trace.layers[*index];
    const LayerStatistics& figures = statistics.layers[*index];

    FactSection kernels{{}, FactSection::List};
    for (std::size_t kernel = 0; kernel < figures.kernels.size(); ++kernel) {
        if (figures.kernels[kernel] > 0)
            kernels.add(layer.details.kernels[kernel].name, formatDuration(figures.kernels[kernel]));
    }

    FactSection identity;
    identity.add(u"Full name"_s, layer.displayName);
    identity.add(u"Network"_s, trace.networks[layer.network].label, Selected::ofNetwork(layer.network));
    identity.add(u"GUID"_s, guidText(layer.guid));
    for (const WorkloadId workload : layer.workloads) {
        const Workload& each = trace.workloads[workload];
        identity.add(u"Workload"_s,
                     each.instances > 1 ? u"One per inference"_s
                         : each.guid    ? guidText(each.guid)
                                        : countOf(each.tally.count, "execution"),
                     Selected::ofWorkload(trace, workload));
    }
    if (!trace.networks[layer.network].connectionsKnown())
        identity.note = u"The input does not say which layers are connected."_s;

    std::vector<FactSection> tensors = operatorSections(trace, *index);
    tensors.insert(tensors.begin(), tensorSection(trace, *index));
    tensors.push_back(propertySection(u"Parameters"_s, layer.details.parameters));
    FactSection steps;
    for (const auto& [step, share] : layer.details.stepShares)
        steps.add(printable(step), formatPercent(share));
    return {.folds = {{u"Kernels, per inference"_s, {kernels}},
                      {u"Steps, as shares of the call"_s, {steps}},
                      {u"Tensors and parameters"_s, tensors},
                      {u"Inputs and outputs"_s,
                       {neighbourSection(statistics, u"Inputs"_s, layer.inputs),
                        neighbourSection(statistics, u"Outputs"_s, layer.outputs)}},
                      {u"Full name, GUID and workloads"_s, {identity, propertySection(u"Labels"_s, layer.labels)}}}};
}

QString leadOfLayer(const Statistics& statistics, LayerId index)
{
    const Trace& trace = *statistics.trace;
    const Layer& layer = trace.layers[index];
    const LayerStatistics& figures = statistics.layers[index];
    if (trace.onlyDescribes())
        return layer.details.multiplyAccumulates > 0
            ? formatAmount(*layer.details.multiplyAccumulates, "MAC") + u" per inference."_s
            : QString();
    if (layer.workloads.empty())
        return u"It has no workload, so it takes no time of its own."_s;
    if (!trace.has(Content::LayerTimes))
        return trace.whyNo(Content::LayerTimes);
    if (figures.time.count == 0)
        return u"It has no execution in what the figures cover."_s;

    const QString time = u"%1 per inference%2, %3 of the layers' time."_s.arg(
        formatDuration(figures.time.typical), layer.timing == Timing::Queueing ? u" to queue"_s : QString(),
        formatPercent(figures.share));
    const std::optional<Nanos> gain = statistics.efficiency[index].recoverable;
    if (!gain)
        return time;
    if (*gain == 0)
        return time + u" It is as fast for its work as like layers."_s;
    return time
        + u" At the rate of like layers, it would take about %1 less (an estimate)."_s.arg(formatDuration(*gain));
}

/// What is said first of a layer, whichever of its runs is selected.
FactSheet sheetOfLayer(const Statistics& statistics, LayerId index)
{
    const Trace& trace = *statistics.trace;
    const Layer& layer = trace.layers[index];
    QStringList place{statistics.groupsOf(layer.network).pathTo(index), kindOf(layer), layer.backend};
    if (layer.place.isInferred && !layer.place.operators.empty())
        place << u"operator inferred"_s;
    place.removeAll(QString());
    const Table table = layerTable({rowOfLayer(statistics, index)});
    return {layer.label,
            place.join(u" · "),
            leadOfLayer(statistics, index),
            timingWarnings(trace, index),
            {yardstickSection(statistics, index)},
            {{SpreadFold, {{.facts = factsOf(table, table.rows.front())}}}}};
}

/// With these sections between the lead of its layer and the rest.
Description describeWork(const Statistics& statistics, WorkloadId workload, const std::vector<FactSection>& sections)
{
    const Trace& trace = *statistics.trace;
    const Maybe<LayerId> layer = trace.workloads[workload].layer;
    FactSheet sheet = layer
        ? sheetOfLayer(statistics, *layer)
        : FactSheet{.title = trace.workloadName(workload), .warnings = timingWarnings(trace, layer)};
    sheet.sections.insert(sheet.sections.begin(), sections.begin(), sections.end());
    return {sheet, layerDetailsSheet(statistics, layer)};
}

} // namespace

Description describeLayer(const Statistics& statistics, LayerId index)
{
    return {sheetOfLayer(statistics, index), layerDetailsSheet(statistics, index)};
}

Description describeWorkload(const Statistics& statistics, WorkloadId index)
{
    const Trace& trace = *statistics.trace;
    const Workload& workload = trace.workloads[index];
    const Tally& tally = workload.tally;

    FactSection facts{u"This workload"_s};
    facts.add(u"Backend"_s, workload.backend);
    if (workload.instances > 1)
        facts.add(u"Stands for"_s, countOf(workload.instances, "workload") + u", one per inference"_s);
    else
        facts.add(u"GUID"_s, guidText(workload.guid));

    FactSection times{u"Wall clock, warm-up included"_s};
    if (tally.count > 2) {
        times.add(u"Mean"_s, formatDuration(tally.total / tally.count));
        if (tally.hasExtremes())
            times.add(u"Min to max"_s, formatDuration(tally.min) + u" to "_s + formatDuration(tally.max));
    }
    times.add(u"Total"_s, u"%1 in %2"_s.arg(formatDuration(tally.total), countOf(tally.count, "execution")));
    return describeWork(
        statistics, index,
        {facts, times, unfinishedSection(trace, index, std::nullopt), propertySection(u"Labels"_s, workload.labels)});
}

Description describeExecution(const Statistics& statistics, ExecutionId index)
{
    const Trace& trace = *statistics.trace;
    const Execution& execution = trace.executions[index];
    const Workload& workload = trace.workloads[execution.workload];
    const Nanos cost = trace.costOf(execution);
    const Inference* inference = !execution.inference ? nullptr : &trace.inferences[*execution.inference];

    // The life of work for a GPU is only its queueing, which must not pass for its cost.
    const bool isOnGpu = trace.timingOf(workload.layer) == Timing::GpuKernels;
    FactSection queueing{u"Queueing on the CPU"_s};
    FactSection facts{u"This execution"_s};
    addLife(isOnGpu ? queueing : facts, lifeOfExecution(trace, index));
    const bool holdsOthers = trace.timingOf(workload.layer) == Timing::WithoutSubgraph;
    if (isOnGpu || cost != execution.duration)
        facts.add(isOnGpu           ? u"On the GPU"_s
                      : holdsOthers ? u"Its own time"_s
                                    : u"Less the wait"_s,
                  formatDuration(cost));
    if (workload.layer && statistics.layers[*workload.layer].time.count > 1
        && statistics.layers[*workload.layer].runs > 0) {
        const LayerStatistics& figures = statistics.layers[*workload.layer];
        const Nanos typical = std::llround(static_cast<double>(figures.time.typical) / figures.runs);
        facts.add(u"Typical"_s, u"%1 (%2)"_s.arg(formatDuration(typical), formatChange(cost - typical)));
    }
    if (inference)
        facts.add(u"In"_s, inferenceTitle(*inference), Selected::ofInference(trace, execution.inference));
    if (!statistics.covers(execution))
        facts.note = u"This execution is left out of the figures."_s;

    FactSection kernels{u"Kernels, in this execution"_s, FactSection::List};
    if (workload.layer) {
        const LayerDetails& details = trace.layers[*workload.layer].details;
        for (const Kernel& kernel : details.kernels) {
            if (const Nanos time = trace.entryFor(execution, kernel.durations); time > 0)
                kernels.add(kernel.name, formatDuration(time));
        }
        if (const Nanos wait = trace.entryFor(execution, details.gpuWaits); wait > 0)
            facts.add(u"GPU wait"_s, formatDuration(wait));
    }
    Description description = describeWork(statistics, execution.workload, {facts, queueing});
    description.details.folds.insert(description.details.folds.begin(),
                                     {std::exchange(kernels.heading, {}), {kernels}});
    return description;
}

} // namespace nnscope
