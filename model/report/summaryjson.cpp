// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/summaryjson.h"

#include "model/analysis/modelfigures.h"
#include "model/analysis/provenance.h"
#include "model/base/ratio.h"
#include "model/report/layertable.h"
#include "model/report/tabledata.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QJsonValue jsonInteger(std::integral auto value)
{
    return static_cast<qint64>(value);
}

QJsonValue jsonIntegerIf(bool known, Nanos value)
{
    return known ? jsonInteger(value) : QJsonValue();
}

QJsonValue jsonTextOrNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : text;
}

QJsonObject tallyJson(const Tally& tally)
{
    return {
        {u"count"_s, jsonInteger(tally.count)},
        {u"total_ns"_s, jsonInteger(tally.total)},
        {u"min_ns"_s, jsonIntegerIf(tally.hasExtremes(), tally.min)},
        {u"max_ns"_s, jsonIntegerIf(tally.hasExtremes(), tally.max)},
    };
}

QJsonObject distributionJson(const Distribution& time)
{
    QJsonObject json =
        tallyJson(time.hasExtremes ? Tally{time.count, time.total, time.min, time.max} : Tally{time.count, time.total});
    json[u"mean_ns"] = jsonIntegerIf(time.count > 0, std::llround(time.mean));
    json[u"median_ns"] = jsonIntegerIf(time.hasMedian, time.median);
    json[u"p95_ns"] = jsonIntegerIf(time.hasMedian, time.p95);
    json[u"deviation_ns"] = jsonIntegerIf(time.hasDeviation, std::llround(time.deviation));
    return json;
}

Nanos sumOfDurations(const AppendList<Nanos>& durations)
{
    Nanos total = 0;
    for (const Nanos duration : durations)
        total += duration;
    return total;
}

void addModelFacts(QJsonObject& json, const Statistics& statistics, LayerId id)
{
    const Layer& layer = statistics.trace->layers[id];
    const LayerDetails& details = layer.details;
    json[u"operators"] = numbersJson(layer.place.operators);
    if (!layer.place.operators.empty())
        json[u"operators_inferred"] = layer.place.isInferred;
    QJsonArray shapes;
    for (const Tensor* output : details.outputs())
        shapes << numbersJson(output->shape);
    if (!shapes.isEmpty())
        json[u"output_shapes"] = shapes;
    if (!details.dataType.isEmpty())
        json[u"data_type"] = details.dataType;
    if (details.weightBytes)
        json[u"weight_bytes"] = jsonInteger(*details.weightBytes);
    if (const std::optional<double> bytes = details.bytesMoved())
        json[u"bytes_moved"] = *bytes;
    if (!details.multiplyAccumulates)
        return;
    const Efficiency& efficiency = statistics.efficiency[id];

    json[u"yardstick"] =
        efficiency.recoverable ? statistics.trace->layers[*efficiency.yardstick].displayName : QJsonValue();
}

QJsonObject modelJson(const Statistics& statistics, NetworkId id)
{
    const Network& network = statistics.trace->networks[id];
    const ModelGraph& graph = *network.modelGraph();
    const NetworkWork& work = statistics.networks[id].work;
    const ActivationMemory memory = activationMemoryOf(graph);
    const std::optional<double> share = mappedShare(statistics, id);
    return {
        {u"file"_s, jsonTextOrNull(network.model->fileName)},
        {u"subgraph"_s, jsonInteger(*network.subgraph)},
        {u"operators"_s, jsonInteger(graph.operators.size())},
        {u"multiply_accumulates"_s, work.isWhole ? QJsonValue(work.atLeast) : QJsonValue()},
        {u"weight_bytes"_s, jsonInteger(network.model->weightBytes(*network.subgraph))},
        {u"peak_activation_bytes"_s, jsonIntegerIf(memory.isWhole, memory.peak())},
        {u"mapped_share"_s, share ? QJsonValue(*share) : QJsonValue()},
    };
}

QJsonObject layerJson(const Statistics& statistics, const LayerRow& row)
{
    const LayerId id = row.layers.front();
    const Trace& trace = *statistics.trace;
    const Layer& layer = trace.layers[id];
    QJsonObject json = tallyJson(trace.tallyOf(id));
    if (layer.guid)
        json[u"guid"] = QString::number(*layer.guid);
    json[u"name"] = layer.name;
    json[u"display_name"] = layer.displayName;
    json[u"label"] = layer.label;
    json[u"backend"] = jsonTextOrNull(layer.backend);
    QJsonArray steps;
    for (const auto& [step, share] : layer.details.stepShares)
        steps << QJsonObject{{u"name"_s, step}, {u"share"_s, share}};
    if (!steps.isEmpty())
        json[u"step_shares"] = steps;

    QJsonObject covered = distributionJson(statistics.layers[id].time);
    covered[u"share"] = ratioOf(row.figures.time.total, statistics.networks[layer.network].layerTotal);
    covered[u"timing"] = QString::fromLatin1(keyOf(trace.timingOf(id)));
    json[u"covered"] = covered;

    if (trace.has(Content::Details)) {
        Nanos kernelTime = 0;
        for (const Kernel& kernel : layer.details.kernels)
            kernelTime += kernel.total + sumOfDurations(kernel.durations);
        json[u"kind"] = jsonTextOrNull(layer.details.kind);
        json[u"kernel_ns"] = jsonInteger(kernelTime);
        if (!layer.details.gpuWaits.empty())
            json[u"gpu_wait_ns"] = jsonInteger(sumOfDurations(layer.details.gpuWaits));
        if (layer.details.multiplyAccumulates)
            json[u"multiply_accumulates"] = *layer.details.multiplyAccumulates;
    }
    addModelFacts(json, statistics, id);
    for (const auto& [heading, cellOf] : layerColumns()) {
        // A released key keeps its meaning.
        if (const QLatin1StringView key(heading.key); (heading.places & InData) != 0 && !json.contains(key))
            json[key] = cellJson(cellOf(row), heading.unit);
    }
    return json;
}

QJsonArray blocksJson(const Statistics& statistics, NetworkId id)
{
    const LayerGroups& groups = statistics.groupsOf(id);
    QJsonArray blocks;
    for (const Index block : groups.blocks) {
        const std::vector<LayerId>& members = groups.groups[block].layers;
        const LayerGroup* stage = groups.stageOf(members.front());
        const QJsonArray layers = displayNamesOf(*statistics.trace, members);
        blocks << QJsonObject{{u"name"_s, groups.groups[block].name},
                              {u"stage"_s, stage ? stage->name : QJsonValue()},
                              {u"typical_ns"_s, cellJson(statistics.groupTime(id, block), Unit::Duration)},
                              {u"layers"_s, layers}};
    }
    return blocks;
}

QJsonArray processorsJson(const Statistics& statistics, NetworkId id)
{
    const Trace& trace = *statistics.trace;
    QJsonArray processors;
    for (const TimePart& part : processorsOf(statistics, id)) {
        const std::vector<LayerId> layers = part.layers();
        QStringList backends;
        for (const LayerId layer : layers)
            backends << trace.layers[layer].backend;
        backends.removeDuplicates();
        processors << QJsonObject{
            {u"processor"_s, jsonTextOrNull(trace.backendNamed(backends.first()).processorName().toLower())},
            {u"backends"_s, QJsonArray::fromStringList(backends)},
            {u"typical_ns"_s, jsonIntegerIf(!trace.anyOnlyQueued(layers), part.time)}};
    }
    return processors;
}

QJsonObject networkJson(const Statistics& statistics, NetworkId id)
{
    const Network& network = statistics.trace->networks[id];
    const NetworkStatistics& figures = statistics.networks[id];
    QJsonObject covered = distributionJson(figures.time);
    covered[u"description"] = statistics.describeCoverage(id);
    covered[u"warm_up"] = jsonInteger(figures.warmUp + network.totals.warmUp);
    covered[u"incomplete"] = jsonInteger(figures.incomplete);
    covered[u"outliers"] = jsonInteger(figures.outliers);
    covered[u"estimated"] = figures.estimated;
    covered[u"between_workloads_ns"] = jsonIntegerIf(network.knowsTimeBetweenLayers(), figures.idleTotal);
    covered[u"gpu_wait_ns"] = jsonInteger(figures.gpuWaitTotal);

    QJsonArray layers;
    for (const LayerRow& row : layerRows(statistics, GroupBy::Layer, id))
        layers << layerJson(statistics, row);
    QJsonObject inferences = tallyJson(network.tally);
    if (!network.totals.isCountKnown)
        covered[u"count"] = covered[u"total_ns"] = inferences[u"count"] = inferences[u"total_ns"] = QJsonValue();

    QJsonObject json{
        {u"display_name"_s, network.displayName},
        {u"connections"_s, jsonInteger(network.connections)},
        {u"inferences"_s, inferences},
        {u"typical_ns"_s, jsonIntegerIf(figures.time.count > 0, figures.time.typical)},
        {u"typical_outside_ns"_s, cellJson(statistics.outsideLayers(id), Unit::Duration)},
        {u"first_inference_ns"_s, cellJson(statistics.firstLength(id), Unit::Duration)},
        {u"processors"_s, processorsJson(statistics, id)},
        {u"covered"_s, covered},
        {u"layers"_s, layers},
        {u"blocks"_s, blocksJson(statistics, id)},
    };
    if (network.guid)
        json[u"guid"] = QString::number(*network.guid);
    if (network.model)
        json[u"model"] = modelJson(statistics, id);
    if (network.optimiseTime)
        json[u"optimise_ns"] = jsonInteger(*network.optimiseTime);
    if (network.loadTime)
        json[u"load_ns"] = jsonInteger(*network.loadTime);
    return json;
}

QJsonArray countersJson(const Trace& trace)
{
    std::multimap<int, const Counter*> byUid;
    for (const Counter& counter : trace.counters) {
        if (!counter.samples.empty())
            byUid.emplace(counter.uid, &counter);
    }
    QJsonArray json;
    for (const auto& [uid, counter] : byUid) {
        json << QJsonObject{
            {u"uid"_s, uid},
            {u"name"_s, counter->name},
            {u"units"_s, jsonTextOrNull(counter->units)},
            {u"samples"_s, jsonInteger(counter->samples.size())},
            {u"total"_s, counter->total()},
        };
    }
    return json;
}

QJsonArray deviceJson(const Trace& trace)
{
    QJsonArray json;
    for (const DeviceTrack* track : inOrderShown(trace.device)) {
        const Counter& series = track->series;
        json << QJsonObject{
            {u"name"_s, series.name},
            {u"units"_s, series.units},
            {u"samples"_s, jsonInteger(series.samples.size())},
            {u"min"_s, series.summary().min * series.multiplier},
            {u"mean"_s, series.mean()},
            {u"max"_s, series.summary().max * series.multiplier},
        };
    }
    return json;
}

QJsonObject problemJson(const Problem& problem)
{
    QJsonObject json{
        {u"kind"_s, keyOf(problem.kind)}, {u"count"_s, jsonInteger(problem.count)}, {u"message"_s, problem.message}};
    if (problem.offset)
        json[u"offset"] = jsonInteger(*problem.offset);
    return json;
}

QJsonObject findingJson(const Trace& trace, const Finding& finding)
{
    constexpr qsizetype ListedInferences = 100;
    const QJsonArray layers = displayNamesOf(trace, finding.layers);
    QJsonArray inferences;
    for (const InferenceId inference : finding.inferences) {
        if (inferences.size() < ListedInferences)
            inferences << jsonInteger(trace.inferences[inference].number + 1);
    }
    return {
        {u"kind"_s, keyOf(finding.kind)},
        {u"message"_s, finding.message()},
        {u"vary"_s, QJsonArray::fromStringList(finding.trial)},
        {u"per_inference_ns"_s, cellJson(finding.cost.perInference, Unit::Duration)},
        {u"at_stake_ns"_s, jsonInteger(finding.cost.inRun)},
        {u"network"_s, !finding.network ? QJsonValue() : trace.networks[*finding.network].displayName},
        {u"layers"_s, layers},
        {u"inferences"_s, inferences},
    };
}

} // namespace

QJsonObject summaryJson(const Statistics& statistics, const std::vector<Finding>& findings)
{
    const Trace& trace = *statistics.trace;
    QJsonArray networks;
    for (const NetworkId network : trace.networks.ids()) {
        if (trace.networks[network].isDescribed())
            networks << networkJson(statistics, network);
    }
    QJsonArray problems;
    for (const Problem& problem : trace.problems)
        problems << problemJson(problem);
    QJsonArray findingList;
    for (const Finding& finding : findings)
        findingList << findingJson(trace, finding);
    QJsonArray notes;
    for (const Note& note : trace.notes) {
        notes << QJsonObject{{u"text"_s, note.text},
                             {u"start_ns"_s, jsonInteger(note.span.begin - trace.extent.begin)},
                             {u"end_ns"_s, jsonInteger(note.span.end - trace.extent.begin)}};
    }
    const DeviceUse& use = statistics.deviceUse;
    const auto hasExecutions = [](const Thread& thread) { return !thread.executions.empty(); };

    return {
        {u"runtime"_s, jsonTextOrNull(trace.run.runtime.key)},
        {u"version"_s, jsonTextOrNull(trace.run.version)},
        {u"process"_s, jsonTextOrNull(trace.run.processName)},
        {u"report_note"_s, jsonTextOrNull(describeProvenance(trace))},
        {u"executions"_s, jsonInteger(trace.executions.size())},
        {u"threads"_s, jsonInteger(std::ranges::count_if(trace.threads, hasExecutions))},
        {u"networks"_s, networks},
        {u"counters"_s, countersJson(trace)},
        {u"device"_s, deviceJson(trace)},
        {u"cores_busy"_s, use.coresInInferences ? QJsonValue(*use.coresInInferences) : QJsonValue()},
        {u"peak_memory_bytes"_s, jsonIntegerIf(use.peakMemory && !use.isPeakEarly, use.peakMemory.value_or(0))},
        {u"notes"_s, notes},
        {u"problems"_s, problems},
        {u"findings"_s, findingList},
    };
}

} // namespace nnscope
