// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/structurenode.h"

namespace nnscope {
namespace {

using Key = StructureKey;

// Track::at() runs lane after lane, so its positions shift as the track grows. The order of arrival never does.
Index arrivalsBefore(const Track& track, ExecutionId id)
{
    const auto before = [id](const AppendList<Index>& ids) {
        return Index(firstPositionAfter(ids.size(), [&](std::size_t position) { return ids[position] < id; }));
    };
    Index count = before(track.overflow);
    for (const Lane& lane : track.lanes)
        count += before(lane.ids);
    return count;
}

/// The length of the list that the key heads or is a page of.
Index listLength(const Trace& trace, Key key)
{
    if (key.kind == Key::Others || key.kind == Key::OtherPage)
        return static_cast<Index>(trace.others.size());
    if (key.kind == Key::Inferences || key.kind == Key::InferencePage)
        return static_cast<Index>(
            trace.networks[key.kind == Key::Inferences ? NetworkId(key.number) : NetworkId(*key.owner)]
                .inferences.size());
    return static_cast<Index>(
        trace.workloads[key.kind == Key::Workload ? WorkloadId(key.number) : WorkloadId(*key.owner)].executions.size());
}

bool isLooseWorkload(const Workload& workload)
{
    return !workload.layer;
}

std::vector<const UnfinishedSpan*> unfinishedOfWorkload(const Trace& trace, WorkloadId workload)
{
    std::vector<const UnfinishedSpan*> spans;
    for (const UnfinishedSpan& span : trace.unfinished) {
        if (span.workload == workload)
            spans.push_back(&span);
    }
    return spans;
}

} // namespace

std::vector<StructureKey> childKeys(const Trace& trace, StructureKey parent)
{
    std::vector<Key> keys;
    const auto addRange = [&keys](Key::Kind kind, Index begin, Index end, Maybe<Index> owner = {}) {
        for (Index number = begin; number < end; ++number)
            keys.push_back({kind, number, owner});
    };
    const auto addPagedList = [&](Key::Kind item, Key::Kind page, Maybe<Index> owner) {
        const Index length = listLength(trace, parent);
        addRange(item, 0, std::min(length, RowsBeforePages), owner);
        if (length > RowsBeforePages)
            addRange(page, 0, (length - 1) / RowsPerPage + 1, owner);
    };
    const auto addSorted = [&keys](Key::Kind kind, const auto& numbers) {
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
        if (!trace.networks[NetworkId(parent.number)].inferences.empty())
            keys.push_back({Key::Inferences, parent.number});
        addSorted(Key::Layer, trace.networks[NetworkId(parent.number)].layers);
        break;
    case Key::Inferences:
        addPagedList(Key::Inference, Key::InferencePage, parent.number);
        break;
    case Key::Layer:
        addSorted(Key::Workload, trace.layers[LayerId(parent.number)].workloads);
        break;
    case Key::LooseWorkloads:
        for (Index workload = 0; workload < trace.workloads.size(); ++workload) {
            if (isLooseWorkload(trace.workloads[WorkloadId(workload)]))
                keys.push_back({Key::Workload, workload});
        }
        break;
    case Key::Workload:
        addPagedList(Key::Execution, Key::ExecutionPage, parent.number);
        addRange(Key::Unfinished, 0, static_cast<Index>(unfinishedOfWorkload(trace, WorkloadId(parent.number)).size()),
                 parent.number);
        break;
    case Key::Others:
        addPagedList(Key::Other, Key::OtherPage, std::nullopt);
        break;
    case Key::ExecutionPage:
    case Key::InferencePage:
    case Key::OtherPage: {
        const auto [begin, end] = pageBounds(trace, parent);
        const Key::Kind item = parent.kind == Key::OtherPage ? Key::Other
            : parent.kind == Key::InferencePage              ? Key::Inference
                                                             : Key::Execution;
        addRange(item, begin, end, parent.owner);
        break;
    }
    case Key::Execution:
    case Key::Inference:
    case Key::Other:
    case Key::Unfinished:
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
        return !trace.networks[NetworkId(parent.number)].layers.empty()
            || !trace.networks[NetworkId(parent.number)].inferences.empty();
    case Key::Layer:
        return !trace.layers[LayerId(parent.number)].workloads.empty();
    case Key::Workload:
        return listLength(trace, parent) > 0 || !unfinishedOfWorkload(trace, WorkloadId(parent.number)).empty();
    case Key::Execution:
    case Key::Inference:
    case Key::Other:
    case Key::Unfinished:
        return false;
    default:
        return true;
    }
}

std::vector<StructureKey> pathTo(const Trace& trace, const Selected& selected)
{
    std::vector<Key> path;
    const auto addListed = [&path](Key item, Key::Kind page) {
        if (item.number >= RowsBeforePages)
            path.push_back({page, item.number / RowsPerPage, item.owner});
        path.push_back(item);
    };
    if (selected.other) {
        path.push_back({Key::Others});
        addListed({Key::Other, *selected.other}, Key::OtherPage);
        return path;
    }

    const Maybe<LayerId> layer = selected.workload ? trace.workloads[*selected.workload].layer : selected.layer;
    if (layer)
        path = {{Key::Network, trace.layers[*layer].network}, {Key::Layer, *layer}};
    else if (selected.workload)
        path.push_back({Key::LooseWorkloads});
    else if (selected.network)
        path.push_back({Key::Network, *selected.network});
    if (path.size() == 1 && !selected.workload && selected.inference) {
        path.push_back({Key::Inferences, *selected.network});
        addListed({Key::Inference, trace.inferences[*selected.inference].number, selected.network}, Key::InferencePage);
    }
    if (!selected.workload)
        return path;

    path.push_back({Key::Workload, *selected.workload});
    if (selected.execution) {
        const Index place = arrivalsBefore(trace.workloads[*selected.workload].executions, *selected.execution);
        addListed({Key::Execution, place, selected.workload}, Key::ExecutionPage);
    }
    return path;
}

Selected selectionOf(const Trace& trace, StructureKey key)
{
    switch (key.kind) {
    case Key::Network:
    case Key::Inferences:
        return Selected::ofNetwork(NetworkId(key.number));
    case Key::InferencePage:
        return Selected::ofNetwork(Maybe<NetworkId>(key.owner));
    case Key::Inference:
        return Selected::ofInference(trace, trace.networks[NetworkId(*key.owner)].inferences[key.number]);
    case Key::Layer:
        return Selected::ofLayer(trace, LayerId(key.number));
    case Key::Workload:
        return Selected::ofWorkload(trace, WorkloadId(key.number));
    case Key::ExecutionPage:
    case Key::Unfinished:
        return Selected::ofWorkload(trace, WorkloadId(*key.owner));
    case Key::Execution:
        return Selected::ofExecution(trace, executionOfKey(trace, key));
    case Key::Other:
        return {.other = key.number};
    default:
        return {};
    }
}

ExecutionId executionOfKey(const Trace& trace, StructureKey key)
{
    const Track& track = trace.workloads[WorkloadId(*key.owner)].executions;
    return ExecutionId(firstPositionAfter(trace.executions.size(), [&](std::size_t id) {
        return arrivalsBefore(track, ExecutionId(id + 1)) <= key.number;
    }));
}

const UnfinishedSpan* unfinishedOfKey(const Trace& trace, StructureKey key)
{
    const std::vector<const UnfinishedSpan*> spans = unfinishedOfWorkload(trace, WorkloadId(*key.owner));
    return key.number < spans.size() ? spans[key.number] : nullptr;
}

std::pair<Index, Index> pageBounds(const Trace& trace, StructureKey page)
{
    return {std::max(RowsBeforePages, page.number * RowsPerPage),
            std::min(listLength(trace, page), (page.number + 1) * RowsPerPage)};
}

} // namespace nnscope
