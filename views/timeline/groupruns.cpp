// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/groupruns.h"

namespace nnscope {
namespace {

Maybe<Index> groupIndexOf(const LayerGroups& groups, LayerId layer, Grouping grouping)
{
    // Constants run far ahead of their readers, and would cut the bars of other blocks to pieces.
    const Maybe<LayerId> deciding = groups.runsAfter.value(layer, layer);
    if (groups.blocks.size() < 2 || !deciding)
        return std::nullopt;
    const LayerGroups::Place place = groups.places.value(*deciding);
    return grouping == Grouping::Stages ? place.stage : Maybe<Index>(place.block);
}

} // namespace

GroupRuns::GroupRuns(const Statistics& statistics, Grouping grouping)
{
    const Trace& trace = *statistics.trace;
    std::vector<Index> firstOfNetwork{0};
    for (const NetworkId network : trace.networks.ids()) {
        const auto count = static_cast<Index>(statistics.groupsOf(network).groups.size());
        firstOfNetwork.push_back(firstOfNetwork.back() + count);
    }
    for (const Workload& workload : trace.workloads) {
        Maybe<Index> number{};
        // The span of a call or a loop is mostly that of the layers inside it, which may lie in other groups.
        if (workload.layer && workload.executions.size() > 0
            && trace.timingOf(workload.layer) != Timing::WithoutSubgraph) {
            const NetworkId network = trace.layers[*workload.layer].network;
            if (const Maybe<Index> group = groupIndexOf(statistics.groupsOf(network), *workload.layer, grouping)) {
                number = firstOfNetwork[network] + *group;
                m_threads.insert(static_cast<Index>(trace.executions[ExecutionId(workload.executions.at(0))].thread));
            }
        }
        m_groups.push_back(number);
    }
}

GroupRuns::Key GroupRuns::keyOf(const Trace& trace, SpanSort sort, Index id) const
{
    const Maybe<ExecutionId> own = sort == SpanSort::Execution ? ExecutionId(id) : trace.activities[id].execution;
    if (!own)
        return {};
    const Execution& execution = trace.executions[*own];
    return {m_groups[execution.workload], execution.inference};
}

std::pair<std::size_t, std::size_t> GroupRuns::endsAround(const Trace& trace, const Lane& lane, SpanSort sort,
                                                          std::size_t position) const
{
    const Key key = keyOf(trace, sort, lane.ids[position]);
    std::size_t first = position;
    while (first > 0 && position - first < Reach && keyOf(trace, sort, lane.ids[first - 1]) == key)
        --first;
    std::size_t last = position;
    while (last + 1 < lane.ids.size() && last - position < Reach && keyOf(trace, sort, lane.ids[last + 1]) == key)
        ++last;
    return {first, last};
}

bool GroupRuns::occurOn(const Trace& trace, Index thread) const
{
    constexpr std::size_t Sampled = 1024;
    if (m_threads.empty())
        return false;
    const Track& executions = trace.threads[thread].executions;
    bool found = m_threads.contains(thread);
    for (std::size_t position = 0; !found && position < std::min(executions.size(), Sampled); ++position)
        found = keyOf(trace, SpanSort::Execution, executions.at(position)).group.hasValue();
    return found;
}

const LayerGroup* groupOfRun(const Statistics& statistics, SpanRef run)
{
    const Maybe<LayerId> layer = run.isRun() ? layerOfSpan(*statistics.trace, run) : std::nullopt;
    if (!layer)
        return nullptr;
    const LayerGroups& groups = statistics.groupsOf(statistics.trace->layers[*layer].network);
    const Maybe<Index> group = groupIndexOf(groups, *layer, run.grouping);
    return group ? &groups.groups[*group] : nullptr;
}

} // namespace nnscope
