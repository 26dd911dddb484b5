// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/items/structurenode.h"

#include "model/items/figuretext.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

using Key = StructureKey;

// Track::at() runs lane after lane, so its positions shift as the track grows. The order of arrival never does.
Index arrivalsBefore(const Track& track, Index id)
{
    const auto before = [id](const AppendList<Index>& ids) {
        return Index(firstPositionAfter(ids.size(), [&](std::size_t position) { return ids[position] < id; }));
    };
    Index count = before(track.overflow);
    for (const Lane& lane : track.lanes)
        count += before(lane.ids);
    return count;
}

Index executionOfKey(const Trace& trace, Key key)
{
    const Track& track = trace.workloads[key.workload].executions;
    return Index(firstPositionAfter(
        trace.executions.size(), [&](std::size_t id) { return arrivalsBefore(track, Index(id + 1)) <= key.number; }));
}

/// The length of the list that the key heads or is a page of.
Index listLength(const Trace& trace, Key key)
{
    if (key.kind == Key::Others || key.kind == Key::OtherPage)
        return static_cast<Index>(trace.others.size());
    return static_cast<Index>(trace.workloads[key.kind == Key::Workload ? key.number : key.workload].executions.size());
}

std::pair<Index, Index> pageBounds(const Trace& trace, Key page)
{
    return {std::max(RowsBeforePages, page.number * RowsPerPage),
            std::min(listLength(trace, page), (page.number + 1) * RowsPerPage)};
}

bool isLooseWorkload(const Workload& workload)
{
    return workload.layer == NoIndex;
}

QString detailsText(std::optional<std::uint64_t> guid, const std::vector<Property>& labels, QStringList parts = {})
{
    if (guid)
        parts << u"GUID %1"_s.arg(*guid);
    for (const Property& label : labels)
        parts << label.key + u": "_s + label.value;
    parts.removeAll(QString());
    return printable(parts.join(u" · "));
}

struct StructureFacts {
    QString name;
    QString backend;
    std::optional<std::int64_t> runs;
    std::optional<Nanos> time; ///< Of one run.
    std::optional<Nanos> total;
    QString start;
    QString details;
};

StructureFacts withTally(StructureFacts facts, const Tally& tally)
{
    facts.runs = tally.count;
    if (tally.count > 0) {
        facts.time = tally.total / tally.count;
        facts.total = tally.total;
    }
    return facts;
}

QString queueingNote(const Trace& trace, Index layer)
{
    return layer != NoIndex && isQueued(trace.timingOf(layer)) ? u"Time to queue the work"_s : QString();
}

StructureFacts workloadFacts(const Trace& trace, Index index)
{
    const Workload& workload = trace.workloads[index];
    const bool copies = workload.instances > 1;
    return withTally({.name = isLooseWorkload(workload) ? trace.workloadName(index)
                          : copies ? countOf(workload.instances, "workload") + u", one per inference"_s
                                   : u"Workload"_s,
                      .backend = printable(workload.backend),
                      .details = detailsText(copies ? std::nullopt : workload.guid, workload.labels,
                                             {queueingNote(trace, workload.layer)})},
                     workload.tally);
}

StructureFacts executionFacts(const Trace& trace, Key key)
{
    const Execution& execution = trace.executions[executionOfKey(trace, key)];
    QStringList details{trace.threads[execution.thread].displayName};
    if (execution.inference != NoIndex && trace.inferences[execution.inference].network != NoIndex) {
        const Inference& inference = trace.inferences[execution.inference];
        details.prepend(u"Inference "_s + formatCount(inference.number + 1));
        if (trace.networks[inference.network].instantsEstimated)
            details << u"start estimated"_s;
    }
    return {.name = u"Execution "_s + formatCount(key.number + 1),
            .time = Nanos(execution.duration),
            .start = formatStart(trace, execution.start),
            .details = details.join(u" · ")};
}

StructureFacts structureFacts(const Trace& trace, Key key)
{
    switch (key.kind) {
    case Key::Network: {
        const Network& network = trace.networks[key.number];
        const QString layers =
            network.isDescribed ? countOf(std::ssize(network.layers), "layer") : u"Its layers are not in the input"_s;
        return withTally({.name = network.displayName, .details = detailsText(network.guid, network.labels, {layers})},
                         network.tally);
    }
    case Key::Layer: {
        const Layer& layer = trace.layers[key.number];
        return withTally(
            {.name = layer.displayName,
             .backend = printable(layer.backend),
             .details = detailsText(layer.guid, layer.labels, {layer.details.kind, queueingNote(trace, key.number)})},
            trace.tallyOf(key.number));
    }
    case Key::Workload:
        return workloadFacts(trace, key.number);
    case Key::Execution:
        return executionFacts(trace, key);
    case Key::Other: {
        const OtherEntity& other = trace.others[key.number];
        return {.name = other.name.isEmpty() ? u"Entity %1"_s.arg(other.guid) : printable(other.name),
                .details = detailsText(other.guid, other.labels, {other.type})};
    }
    case Key::ExecutionPage:
    case Key::OtherPage: {
        const auto [begin, end] = pageBounds(trace, key);
        return {.name = u"%1 %2 to %3"_s.arg(key.kind == Key::OtherPage ? u"Entities"_s : u"Executions"_s,
                                             formatCount(begin + 1), formatCount(end))};
    }
    case Key::LooseWorkloads:
        return {.name = u"Workloads without a layer"_s, .details = u"The input does not say whose they are"_s};
    case Key::Others:
        return {.name = u"Other entities"_s, .details = u"Of kinds that nnscope does not know"_s};
    case Key::Root:
        break;
    }
    return {};
}

} // namespace

std::vector<StructureKey> childKeys(const Trace& trace, StructureKey parent)
{
    std::vector<Key> keys;
    const auto addRange = [&keys](Key::Kind kind, Index begin, Index end, Index workload = NoIndex) {
        for (Index number = begin; number < end; ++number)
            keys.push_back({kind, number, workload});
    };
    const auto addPagedList = [&](Key::Kind item, Key::Kind page, Index workload) {
        const Index length = listLength(trace, parent);
        addRange(item, 0, std::min(length, RowsBeforePages), workload);
        if (length > RowsBeforePages)
            addRange(page, 0, (length - 1) / RowsPerPage + 1, workload);
    };
    const auto addSorted = [&keys](Key::Kind kind, const std::vector<Index>& numbers) {
        for (const Index number : numbers)
            keys.push_back({kind, number});
        std::ranges::sort(keys);
    };

    switch (parent.kind) {
    case Key::Root:
        addRange(Key::Network, 0, static_cast<Index>(trace.networks.size()));
        if (std::ranges::any_of(trace.workloads, isLooseWorkload))
            keys.push_back({Key::LooseWorkloads});
        if (!trace.others.empty())
            keys.push_back({Key::Others});
        break;
    case Key::Network:
        addSorted(Key::Layer, trace.networks[parent.number].layers);
        break;
    case Key::Layer:
        addSorted(Key::Workload, trace.layers[parent.number].workloads);
        break;
    case Key::LooseWorkloads:
        for (Index workload = 0; workload < trace.workloads.size(); ++workload) {
            if (isLooseWorkload(trace.workloads[workload]))
                keys.push_back({Key::Workload, workload});
        }
        break;
    case Key::Workload:
        addPagedList(Key::Execution, Key::ExecutionPage, parent.number);
        break;
    case Key::Others:
        addPagedList(Key::Other, Key::OtherPage, NoIndex);
        break;
    case Key::ExecutionPage:
    case Key::OtherPage: {
        const auto [begin, end] = pageBounds(trace, parent);
        addRange(parent.kind == Key::OtherPage ? Key::Other : Key::Execution, begin, end, parent.workload);
        break;
    }
    case Key::Execution:
    case Key::Other:
        break;
    }
    return keys;
}

bool hasChildKeys(const Trace& trace, StructureKey parent)
{
    switch (parent.kind) {
    case Key::Root:
    case Key::LooseWorkloads:
        return !childKeys(trace, parent).empty();
    case Key::Network:
        return !trace.networks[parent.number].layers.empty();
    case Key::Layer:
        return !trace.layers[parent.number].workloads.empty();
    case Key::Workload:
        return listLength(trace, parent) > 0;
    default:
        return parent.kind != Key::Execution && parent.kind != Key::Other;
    }
}

std::vector<StructureKey> pathTo(const Trace& trace, const Selected& selected)
{
    std::vector<Key> path;
    const auto addListed = [&path](Key item, Key::Kind page) {
        if (item.number >= RowsBeforePages)
            path.push_back({page, item.number / RowsPerPage, item.workload});
        path.push_back(item);
    };
    if (selected.other != NoIndex) {
        path.push_back({Key::Others});
        addListed({Key::Other, selected.other}, Key::OtherPage);
        return path;
    }

    const Index layer = selected.workload != NoIndex ? trace.workloads[selected.workload].layer : selected.layer;
    if (layer != NoIndex)
        path = {{Key::Network, trace.layers[layer].network}, {Key::Layer, layer}};
    else if (selected.workload != NoIndex)
        path.push_back({Key::LooseWorkloads});
    else if (selected.network != NoIndex && selected.inference == NoIndex)
        path.push_back({Key::Network, selected.network});
    if (selected.workload == NoIndex)
        return path;

    path.push_back({Key::Workload, selected.workload});
    if (selected.execution != NoIndex) {
        const Index place = arrivalsBefore(trace.workloads[selected.workload].executions, selected.execution);
        addListed({Key::Execution, place, selected.workload}, Key::ExecutionPage);
    }
    return path;
}

Selected selectionOf(const Trace& trace, StructureKey key)
{
    switch (key.kind) {
    case Key::Network:
        return Selected::ofNetwork(key.number);
    case Key::Layer:
        return Selected::ofLayer(trace, key.number);
    case Key::Workload:
        return Selected::ofWorkload(trace, key.number);
    case Key::ExecutionPage:
        return Selected::ofWorkload(trace, key.workload);
    case Key::Execution:
        return Selected::ofExecution(trace, executionOfKey(trace, key));
    case Key::Other:
        return {.other = key.number};
    default:
        return {};
    }
}

QString structureText(const Trace& trace, StructureKey key, StructureColumn column)
{
    const StructureFacts facts = structureFacts(trace, key);
    switch (column) {
    case StructureColumn::Name:
        return facts.name;
    case StructureColumn::Backend:
        return facts.backend;
    case StructureColumn::Runs:
        return facts.runs ? formatCount(*facts.runs) : QString();
    case StructureColumn::Time:
        return facts.time ? formatDuration(*facts.time) : QString();
    case StructureColumn::Total:
        return facts.total ? formatDuration(*facts.total) : QString();
    case StructureColumn::Start:
        return facts.start;
    case StructureColumn::Details:
        break;
    }
    return facts.details;
}

} // namespace nnscope
