// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinerows.h"

#include "model/text/format.h"
#include "views/timeline/countertext.h"

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString activityRowLabel(const Trace& trace, const Row& row, const Track& track)
{
    if (trace.activities[track.at(0)].kind == Activity::Vendor)
        return u"Other events"_s;
    if (row.kind == RowKind::ActivitiesAbove)
        return row.level == 0 ? u"Runtime"_s : u"Runtime, level %1"_s.arg(row.level + 1);
    return row.level == 0 ? u"Kernels and steps"_s : u"Steps, level %1"_s.arg(row.level + 1);
}

QString counterGroupLabel(const Counter& counter)
{
    return counter.category.isEmpty() ? u"Counters"_s : u"Counters: "_s + printable(counter.category);
}

} // namespace

SpanSort Row::sort() const
{
    switch (kind) {
    case RowKind::Inferences:
    case RowKind::Network:
        return SpanSort::Inference;
    case RowKind::ActivitiesAbove:
    case RowKind::ActivitiesBelow:
        return SpanSort::Activity;
    case RowKind::Unfinished:
        return SpanSort::Unfinished;
    default:
        return SpanSort::Execution;
    }
}

Index hostOf(const Trace& trace, Index layer)
{
    return layer != NoIndex && trace.layers[layer].foldsInto != NoIndex ? trace.layers[layer].foldsInto : layer;
}

std::vector<Index> hostedWorkloads(const Trace& trace, Index layer)
{
    std::vector<Index> workloads = trace.layers[layer].workloads;
    for (const Index input : trace.layers[layer].inputs) {
        const Layer& producer = trace.layers[input];
        if (producer.foldsInto == layer)
            workloads.insert(workloads.end(), producer.workloads.begin(), producer.workloads.end());
    }
    return workloads;
}

TimelineRows::TimelineRows(const Statistics& statistics, Arrangement arrangement)
    : m_trace(statistics.trace)
    , m_inferenceRate(statistics.inferenceRate)
{
    const std::vector<UnfinishedSpan>& spans = trace().unfinished;
    std::vector<Index> order(spans.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index id) { return spans[id].known.begin; });
    for (const Index id : order) {
        const Index owner = arrangement == Arrangement::ByThread
            ? spans[id].thread
            : selectionOfSpan(trace(), {SpanSort::Unfinished, id}).network;
        m_unfinished[owner].add(id, spans[id].known);
    }
}

void TimelineRows::insert(std::size_t position, Row row)
{
    m_rows.insert(m_rows.begin() + static_cast<std::ptrdiff_t>(position), std::move(row));
    stackFrom(position);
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

void TimelineRows::scaleTo(double wanted)
{
    const auto scales = [isSqueezed = wanted < height()](const Row& row) { return isSqueezed || !row.isHeading(); };
    double scalable = 0;
    for (const Row& row : m_rows)
        scalable += scales(row) ? row.height : 0;
    const double factor = 1 + (wanted - height()) / std::max(scalable, 1.0);
    for (Row& row : m_rows)
        row.height *= scales(row) ? factor : 1;
    stackFrom(0);
}

std::vector<const Track*> TimelineRows::tracksOf(const Row& row) const
{
    std::vector<const Track*> tracks;
    switch (row.kind) {
    case RowKind::Thread:
        if (row.fold != Row::Folded)
            break;
        [[fallthrough]];
    case RowKind::Executions:
    case RowKind::Durations:
        return {&trace().threads[row.subject].executions};
    case RowKind::Inferences:
        return {&trace().threads[row.subject].inferences};
    case RowKind::ActivitiesAbove:
        return {&trace().threads[row.subject].activitiesAbove[row.level]};
    case RowKind::ActivitiesBelow:
        return {&trace().threads[row.subject].activitiesBelow[row.level]};
    case RowKind::Network:
        return {&trace().networks[row.subject].inferenceTrack};
    case RowKind::Workload:
        return {&trace().workloads[row.subject].executions};
    case RowKind::Unfinished:
        if (const auto found = m_unfinished.find(row.subject); found != m_unfinished.end())
            tracks.push_back(&found->second);
        break;
    case RowKind::Layer:
        for (const Index workload : hostedWorkloads(trace(), row.subject))
            tracks.push_back(&trace().workloads[workload].executions);
        break;
    default:
        break;
    }
    return tracks;
}

const Counter& TimelineRows::counterOf(const RowKey& row) const
{
    return row.level == RuntimeCounters ? trace().counters[row.subject]
        : row.level == DeviceTracks     ? trace().device[row.subject].series
                                        : m_inferenceRate;
}

QString TimelineRows::labelOf(const Row& row) const
{
    switch (row.kind) {
    case RowKind::Thread:
        return trace().threads[row.subject].displayName;
    case RowKind::Inferences:
        return u"Inferences"_s;
    case RowKind::ActivitiesAbove:
    case RowKind::ActivitiesBelow:
        return activityRowLabel(trace(), row, *tracksOf(row).front());
    case RowKind::Executions:
        return u"Executions"_s;
    case RowKind::Durations:
        return u"Durations"_s;
    case RowKind::Unfinished:
        return u"Unfinished"_s;
    case RowKind::Network:
        return trace().networks[row.subject].displayName;
    case RowKind::Layer:
        return trace().layers[row.subject].displayName;
    case RowKind::Workload: {
        const Workload& workload = trace().workloads[row.subject];
        if (workload.layer == NoIndex || hostOf(trace(), workload.layer) != workload.layer)
            return trace().workloadName(row.subject);
        const QString what = workload.instances > 1 ? countOf(workload.instances, "copy", "copies")
            : workload.guid                         ? u"Workload "_s + QString::number(*workload.guid)
                                                    : u"Workload"_s;
        return workload.backend.isEmpty() ? what : what + u" · "_s + printable(workload.backend);
    }
    case RowKind::UnknownLayers:
        return u"Workloads without a layer"_s;
    case RowKind::CounterGroup:
        return row.level == RuntimeCounters ? counterGroupLabel(counterOf(row)) : counterOf(row).category;
    case RowKind::Counter:
        return counterName(counterOf(row));
    case RowKind::Gaps:
        return u"Missing data"_s;
    case RowKind::LayerList:
    case RowKind::Note:
        break;
    }
    return row.text;
}

Index TimelineRows::layerOf(const Row& row) const
{
    return row.kind == RowKind::Layer   ? row.subject
        : row.kind == RowKind::Workload ? trace().workloads[row.subject].layer
                                        : NoIndex;
}

void TimelineRows::stackFrom(std::size_t position)
{
    for (; position < m_rows.size(); ++position)
        m_rows[position].top = position == 0 ? 0 : m_rows[position - 1].top + m_rows[position - 1].height;
}

} // namespace nnscope
