// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinerows.h"

#include "views/timeline/spansearch.h"

#include <numeric>

namespace nnscope {

SpanSort Row::sort() const
{
    switch (shown().kind) {
    case RowKind::Stages:
    case RowKind::Blocks:
        return level == OfGpuKernels ? SpanSort::Activity : SpanSort::Execution;
    case RowKind::Inferences:
    case RowKind::Network:
        return SpanSort::Inference;
    case RowKind::ActivitiesAbove:
    case RowKind::ActivitiesBelow:
    case RowKind::CpuKernels:
    case RowKind::GpuKernels:
    case RowKind::LayerKernels:
        return SpanSort::Activity;
    case RowKind::Lives:
        return SpanSort::Life;
    case RowKind::Notes:
        return SpanSort::Note;
    case RowKind::Unfinished:
        return SpanSort::Unfinished;
    default:
        return strip == Queueing ? SpanSort::Activity : SpanSort::Execution;
    }
}

Grouping Row::grouping() const
{
    return kind == RowKind::Stages ? Grouping::Stages : kind == RowKind::Blocks ? Grouping::Blocks : Grouping::None;
}

Maybe<LayerId> hostOf(const Trace& trace, Maybe<LayerId> layer)
{
    return layer && trace.layers[*layer].foldsInto ? trace.layers[*layer].foldsInto : layer;
}

std::vector<WorkloadId> hostedWorkloads(const Trace& trace, LayerId layer)
{
    std::vector<WorkloadId> workloads = trace.layers[layer].workloads;
    for (const LayerId input : trace.layers[layer].inputs) {
        const Layer& producer = trace.layers[input];
        if (producer.foldsInto == layer)
            workloads.insert(workloads.end(), producer.workloads.begin(), producer.workloads.end());
    }
    return workloads;
}

TimelineRows::TimelineRows(const Statistics& statistics, Arrangement arrangement, const TimelineRows& earlier)
    : m_trace(statistics.trace)
    , m_groups(statistics.groups)
    , m_inferenceRate(statistics.inferenceRate)
    , m_stages(earlier.isOf(statistics) ? earlier.m_stages : GroupRuns(statistics, Grouping::Stages))
    , m_blocks(earlier.isOf(statistics) ? earlier.m_blocks : GroupRuns(statistics, Grouping::Blocks))
{
    const std::vector<UnfinishedSpan>& spans = trace().unfinished;
    std::vector<Index> order(spans.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index id) { return spans[id].known.begin; });
    for (const Index id : order) {
        const Maybe<Index> owner = arrangement == Arrangement::ByThread
            ? Maybe<Index>(spans[id].thread)
            : Maybe<Index>(selectionOfSpan(trace(), {SpanSort::Unfinished, id}).network);
        m_unfinished[owner].add(id, spans[id].known);
    }

    order.clear();
    for (Index network = 0; network < trace().networks.size(); ++network) {
        if (hasLife(trace().networks[NetworkId(network)]))
            order.push_back(network);
    }
    std::ranges::stable_sort(order, {}, [&](Index network) { return lifeOf(trace(), NetworkId(network)).begin; });
    for (const Index network : order) {
        for (const Maybe<Index> subject : {Maybe<Index>(network), Maybe<Index>()})
            m_lives[subject].add(network, lifeOf(trace(), NetworkId(network)));
    }
    for (Index note = 0; note < trace().notes.size(); ++note)
        m_notes.add(note, trace().notes[note].span);
}

void TimelineRows::assign(std::vector<Row> rows)
{
    m_rows = std::move(rows);
    m_inferenceRows.clear();
    for (std::size_t position = 0; position < m_rows.size(); ++position) {
        const Row& row = m_rows[position];
        if (row.sort() == SpanSort::Inference && row.lanes > 0 && !row.staysOnTop)
            m_inferenceRows.push_back(position);
    }
    stack();
}

std::span<const Row> TimelineRows::onTop() const
{
    return {m_rows.begin(), std::ranges::partition_point(m_rows, &Row::staysOnTop)};
}

std::span<const Row> TimelineRows::between(double top, double bottom) const
{
    return {std::ranges::partition_point(m_rows, [&](const Row& row) { return row.top + row.height <= top; }),
            std::ranges::partition_point(m_rows, [&](const Row& row) { return row.top <= std::max(top, bottom); })};
}

const Row* TimelineRows::find(const RowKey& key) const
{
    const auto found = std::ranges::find_if(m_rows, [&](const RowKey& row) { return row == key; });
    return found == m_rows.end() ? nullptr : &*found;
}

const Row* TimelineRows::inferencesAbove(double y) const
{
    const auto below =
        std::ranges::partition_point(m_inferenceRows, [&](std::size_t position) { return m_rows[position].top < y; });
    return below == m_inferenceRows.begin() ? nullptr : &m_rows[*std::prev(below)];
}

void TimelineRows::scaleTo(double wanted)
{
    const auto scales = [isSqueezed = wanted < height()](const Row& row) { return isSqueezed || !row.isHeading(); };
    double scalable = 0;
    for (const Row& row : m_rows)
        scalable += scales(row) ? row.height : 0;
    const double factor = 1 + (wanted - height()) / std::max(scalable, 1.0);
    for (Row& row : m_rows)
        row.height *= scales(row) ? factor : 1;
    stack();
}

std::vector<const Track*> TimelineRows::tracksOf(const Row& row) const
{
    std::vector<const Track*> tracks;
    const RowKey shown = row.shown();
    switch (shown.kind) {
    case RowKind::Stages:
    case RowKind::Blocks:
        return tracksOf({{row.level == OfGpuKernels ? RowKind::GpuKernels : RowKind::Executions, row.subject}});
    case RowKind::Executions:
        return {&trace().threads[*row.subject].executions};
    case RowKind::Inferences:
        return {&trace().threads[*row.subject].inferences};
    case RowKind::ActivitiesAbove:
        return {&trace().threads[*row.subject].activitiesAbove[shown.level]};
    case RowKind::ActivitiesBelow:
        return {&trace().threads[*row.subject].activitiesBelow[shown.level]};
    case RowKind::CpuKernels:
        return {&trace().threads[*row.subject].cpuKernels};
    case RowKind::GpuKernels:
        return {&trace().threads[*row.subject].gpuKernels};
    case RowKind::Notes:
        return {&m_notes};
    case RowKind::Lives:
        if (const auto found = m_lives.find(row.subject); found != m_lives.end())
            tracks.push_back(&found->second);
        break;
    case RowKind::Network:
        return {&trace().networks[NetworkId(*row.subject)].inferenceTrack};
    case RowKind::Workload:
        return {&trace().workloads[WorkloadId(*row.subject)].executions};
    case RowKind::Unfinished:
        if (const auto found = m_unfinished.find(row.subject); found != m_unfinished.end())
            tracks.push_back(&found->second);
        break;
    case RowKind::Layer:
        return layerTracks(LayerId(*row.subject),
                           row.strip == Row::Queueing ? &Workload::kernels : &Workload::executions);
    case RowKind::LayerKernels:
        return layerTracks(LayerId(*row.subject), &Workload::kernels);
    default:
        break;
    }
    return tracks;
}

std::vector<const Track*> TimelineRows::stripTracksOf(const Row& row) const
{
    if (row.strip == Row::NoStrip)
        return {};
    return layerTracks(LayerId(*row.subject), row.strip == Row::Kernels ? &Workload::kernels : &Workload::executions);
}

std::vector<const Track*> TimelineRows::waitTracksOf(const Row& row) const
{
    if (row.shown().kind == RowKind::Executions)
        return {&trace().threads[*row.subject].gpuWaits};
    if (row.kind == RowKind::Workload)
        return {&trace().workloads[WorkloadId(*row.subject)].gpuWaits};
    if (row.kind == RowKind::Layer && row.strip != Row::Queueing)
        return layerTracks(LayerId(*row.subject), &Workload::gpuWaits);
    return {};
}

std::vector<const Track*> TimelineRows::layerTracks(LayerId layer, Track Workload::*track) const
{
    std::vector<const Track*> tracks;
    for (const WorkloadId workload : hostedWorkloads(trace(), layer))
        tracks.push_back(&(trace().workloads[workload].*track));
    return tracks;
}

SpanRef TimelineRows::barOf(const Row& row, SpanRef span) const
{
    if (!span || row.grouping() == Grouping::None)
        return span;
    const GroupRuns& runs = runsOf(row.grouping());
    for (const Lane& lane : tracksOf(row).front()->lanes) {
        const std::optional<std::size_t> position = positionIn(trace(), lane, span);
        if (position && runs.keyOf(trace(), span.sort, *span.id).group) {
            const auto [first, last] = runs.endsAround(trace(), lane, span.sort, *position);
            return {span.sort, lane.ids[first], row.grouping(), lane.ids[last]};
        }
    }
    return {};
}

const Counter& TimelineRows::counterOf(const RowKey& row) const
{
    return row.level == RuntimeCounters ? trace().counters[*row.subject]
        : row.level == DeviceTracks     ? trace().device[*row.subject].series
                                        : m_inferenceRate;
}

Maybe<LayerId> TimelineRows::layerOf(const Row& row) const
{
    return row.kind == RowKind::Layer || row.kind == RowKind::LayerKernels ? Maybe<LayerId>(row.subject)
        : row.kind == RowKind::Workload ? trace().workloads[WorkloadId(*row.subject)].layer
                                        : std::nullopt;
}

void TimelineRows::stack()
{
    for (std::size_t position = 0; position < m_rows.size(); ++position)
        m_rows[position].top = position == 0 ? 0 : m_rows[position - 1].top + m_rows[position - 1].height;
}

} // namespace nnscope
