// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/structuretext.h"

#include "model/document/items/lives.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct StructureFacts {
    QString name;
    Life life;
    QString backend;
    std::optional<Tally> runs;
    QString details;
};

QString detailsText(QStringList parts, const std::vector<Property>& labels)
{
    for (const Property& label : labels)
        parts << label.key + u": "_s + label.value;
    parts.removeAll(QString());
    return printable(parts.join(u" · "));
}

QString queueingNote(const Trace& trace, Maybe<LayerId> layer)
{
    return isQueued(trace.timingOf(layer)) ? u"Time to queue the work"_s : QString();
}

QString inferenceNote(const Trace& trace, Maybe<InferenceId> inference)
{
    if (!inference || !trace.inferences[*inference].network)
        return {};
    return u"Inference "_s + formatCount(trace.inferences[*inference].number + 1);
}

StructureFacts networkRowFacts(const Trace& trace, NetworkId index)
{
    const Network& network = trace.networks[index];
    const QString layers =
        network.isDescribed() ? countOf(std::ssize(network.layers), "layer") : u"Its layers are not in the input"_s;
    return {.name = network.label,
            .life = lifeOfNetwork(trace, index),
            .runs = network.tally,
            .details = detailsText({layers}, network.labels)};
}

StructureFacts inferenceRowFacts(const Trace& trace, InferenceId index)
{
    const Inference& inference = trace.inferences[index];
    return {.name = inferenceNote(trace, index),
            .life = lifeOfInference(trace, index),
            .details = detailsText({countOf(inference.executionCount, "execution"),
                                    inference.isEstimated() ? u"Its work ran after its end"_s : QString()},
                                   {})};
}

StructureFacts layerRowFacts(const Trace& trace, LayerId index)
{
    const Layer& layer = trace.layers[index];
    return {.name = layer.label,
            .life = {.guid = guidText(layer.guid)},
            .backend = printable(layer.backend),
            .runs = trace.tallyOf(index),
            .details = detailsText({layer.details.kind, queueingNote(trace, index)}, layer.labels)};
}

StructureFacts workloadRowFacts(const Trace& trace, WorkloadId index)
{
    const Workload& workload = trace.workloads[index];
    const bool copies = workload.instances > 1;
    return {.name = !workload.layer ? trace.workloadName(index)
                : copies            ? countOf(workload.instances, "workload") + u", one per inference"_s
                                    : u"Workload"_s,
            .life = {.guid = copies ? QString() : guidText(workload.guid)},
            .backend = printable(workload.backend),
            .runs = workload.tally,
            .details = detailsText({queueingNote(trace, workload.layer)}, workload.labels)};
}

StructureFacts pageRowFacts(const Trace& trace, StructureKey key, const QString& items)
{
    const auto [begin, end] = pageBounds(trace, key);
    return {.name = u"%1 %2 to %3"_s.arg(items, formatCount(begin + 1), formatCount(end))};
}

StructureFacts structureFacts(const Trace& trace, StructureKey key)
{
    switch (key.kind) {
    case StructureKey::Network:
        return networkRowFacts(trace, NetworkId(key.number));
    case StructureKey::Inferences:
        return {.name = countOf(std::ssize(trace.networks[NetworkId(key.number)].inferences), "inference")};
    case StructureKey::Inference:
        return inferenceRowFacts(trace, trace.networks[NetworkId(*key.owner)].inferences[key.number]);
    case StructureKey::Layer:
        return layerRowFacts(trace, LayerId(key.number));
    case StructureKey::Workload:
        return workloadRowFacts(trace, WorkloadId(key.number));
    case StructureKey::Execution: {
        const ExecutionId execution = executionOfKey(trace, key);
        return {.name = u"Execution "_s + formatCount(key.number + 1),
                .life = lifeOfExecution(trace, execution),
                .details = inferenceNote(trace, trace.executions[execution].inference)};
    }
    case StructureKey::Unfinished:
        // It may have ended in the snapshot that is about to take its row away.
        if (const UnfinishedSpan* span = unfinishedOfKey(trace, key))
            return {.name = u"Unfinished execution"_s,
                    .life = lifeOfUnfinished(trace, *span),
                    .details = inferenceNote(trace, span->inference)};
        break;
    case StructureKey::Other: {
        const OtherEntity& other = trace.others[key.number];
        return {.name = other.name.isEmpty() ? u"Entity %1"_s.arg(other.guid) : printable(other.name),
                .life = {.guid = guidText(other.guid)},
                .details = detailsText({other.type}, other.labels)};
    }
    case StructureKey::ExecutionPage:
        return pageRowFacts(trace, key, u"Executions"_s);
    case StructureKey::InferencePage:
        return pageRowFacts(trace, key, u"Inferences"_s);
    case StructureKey::OtherPage:
        return pageRowFacts(trace, key, u"Entities"_s);
    case StructureKey::LooseWorkloads:
        return {.name = u"Workloads without a layer"_s, .details = u"The input does not say whose they are"_s};
    case StructureKey::Others:
        return {.name = u"Other entities"_s, .details = u"Of kinds that nnscope does not know"_s};
    case StructureKey::Root:
        break;
    }
    return {};
}

/// A workload has it only if it is all of its layer.
QString typicalTimeOfRow(const Statistics& statistics, StructureKey key)
{
    const Trace& trace = *statistics.trace;
    Maybe<LayerId> layer = key.kind == StructureKey::Layer ? LayerId(key.number) : Maybe<LayerId>();
    if (const Maybe<LayerId> owner =
            key.kind == StructureKey::Workload ? trace.workloads[WorkloadId(key.number)].layer : std::nullopt;
        owner && trace.layers[*owner].workloads.size() == 1)
        layer = owner;
    const Distribution time = layer         ? statistics.layers[*layer].time
        : key.kind == StructureKey::Network ? statistics.networks[NetworkId(key.number)].time
                                            : Distribution();
    return time.count > 0 ? formatDuration(time.typical) : QString();
}

} // namespace

QString structureText(const Statistics& statistics, StructureKey key, StructureColumn column)
{
    const Trace& trace = *statistics.trace;
    const StructureFacts facts = structureFacts(trace, key);
    const bool hasRun = facts.runs && facts.runs->count > 0;
    switch (column) {
    case StructureColumn::Name:
        return facts.name;
    case StructureColumn::Start:
        return facts.life.start;
    case StructureColumn::End:
        return facts.life.end;
    case StructureColumn::Duration:
        return facts.life.duration;
    case StructureColumn::Thread:
        return facts.life.thread;
    case StructureColumn::Guid:
        return facts.life.guid;
    case StructureColumn::Backend:
        return facts.backend;
    case StructureColumn::Time:
        return typicalTimeOfRow(statistics, key);
    case StructureColumn::Runs:
        return facts.runs ? formatCount(facts.runs->count) : QString();
    case StructureColumn::Total:
        return hasRun ? formatDuration(facts.runs->total) : QString();
    case StructureColumn::Details:
        break;
    }
    return facts.details;
}

} // namespace nnscope
