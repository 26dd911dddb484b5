// SPDX-License-Identifier: GPL-3.0-or-later
// The half of TimelineNavigator that selects things and reveals them.
#include "views/timeline/timelinenavigator.h"

namespace nnscope {

void TimelineNavigator::hover(const TimelineHit& hit)
{
    const Index rowLayer = hit.row ? m_scene.rows.layerOf(*hit.row) : NoIndex;
    m_document.selection().hover(hit.span ? layerOfSpan(m_scene.trace(), hit.span) : rowLayer);
    if (std::exchange(m_scene.hoveredSpan, hit.span) != hit.span)
        emit changed();
}

void TimelineNavigator::select(const TimelineHit& hit)
{
    const Trace& trace = m_scene.trace();
    Selected selected;
    if (hit.span)
        selected = selectionOfSpan(trace, hit.span);
    else if (hit.row && hit.row->kind == RowKind::Layer)
        selected = Selected::ofLayer(trace, hit.row->subject);
    else if (hit.row && hit.row->kind == RowKind::Workload)
        selected = Selected::ofWorkload(trace, hit.row->subject);
    else if (hit.row && hit.row->kind == RowKind::Network)
        selected = Selected::ofNetwork(hit.row->subject);
    m_scene.selectedSpan = hit.span;
    m_scene.currentRow = hit.row ? std::optional<RowKey>(*hit.row) : std::nullopt;
    m_document.selection().select(selected, this);
    emit changed();
}

void TimelineNavigator::stepInRow(int direction)
{
    const Row* row = m_scene.currentRow ? m_scene.rows.find(*m_scene.currentRow) : nullptr;
    if (!row || row->lanes == 0) {
        pan(direction * m_scene.scale.width / 8);
        return;
    }
    const Trace& trace = m_scene.trace();
    const std::vector<const Track*> tracks = m_scene.rows.tracksOf(*row);
    const SpanRef span = m_scene.selectedSpan && m_scene.selectedSpan.sort == row->sort()
        ? neighbourSpan(trace, tracks, m_scene.selectedSpan, direction)
        : nearestSpan(trace, tracks, row->sort(), middleOf(m_scene.scale.visible));
    if (!span)
        return;
    revealTime(timeOf(trace, span), 0);
    select({row, span});
}

void TimelineNavigator::stepAcrossRows(int direction)
{
    const std::vector<Row>& rows = m_scene.rows.all();
    if (m_scene.visibleRows().empty())
        return;
    const Row* current = m_scene.currentRow ? m_scene.rows.find(*m_scene.currentRow) : nullptr;
    std::ptrdiff_t next = current ? current - rows.data() + direction : m_scene.visibleRows().data() - rows.data();
    const auto exists = [&] { return next >= 0 && next < std::ssize(rows); };
    while (exists() && (rows[next].kind == RowKind::Note || rows[next].kind == RowKind::Durations))
        next += direction;
    if (!exists())
        return;

    const Trace& trace = m_scene.trace();
    const Row row = rows[next];
    const TimeRange from = m_scene.selectedSpan ? timeOf(trace, m_scene.selectedSpan) : m_scene.scale.visible;
    SpanRef span = nearestSpan(trace, m_scene.rows.tracksOf(row), row.sort(), middleOf(from));
    if (span && !timeOf(trace, span).overlaps(m_scene.scale.visible))
        span = {};
    select({&row, span});
    revealRow(row);
}

void TimelineNavigator::goToInference(Index inference)
{
    if (inference == NoIndex)
        return;
    const Trace& trace = m_scene.trace();
    m_document.selection().select(Selected::ofInference(trace, inference));
    if (trace.inferences[inference].started || trace.inferences[inference].executionCount > 0)
        showRange(withMargin(trace.inferences[inference].span()));
}

void TimelineNavigator::stepInference(int direction)
{
    const Trace& trace = m_scene.trace();
    const Index networkIndex = m_document.selection().network();
    if (networkIndex >= trace.networks.size() || trace.networks[networkIndex].inferences.empty())
        return;
    const Network& network = trace.networks[networkIndex];
    const Index current = m_scene.selected.inference;
    if (current == NoIndex || trace.inferences[current].network != networkIndex) {
        const Nanos edge = direction > 0 ? m_scene.scale.visible.begin : m_scene.scale.visible.end;
        goToInference(nearestSpan(trace, {&network.inferenceTrack}, SpanSort::Inference, edge).id);
        return;
    }
    const std::int64_t last = static_cast<std::int64_t>(network.inferences.size()) - 1;
    goToInference(
        network
            .inferences[std::clamp<std::int64_t>(std::int64_t(trace.inferences[current].number) + direction, 0, last)]);
}

void TimelineNavigator::measureSelection()
{
    const SpanRef span = m_scene.selectedSpan;
    m_document.selection().measure(span ? timeOf(m_scene.trace(), span) : m_scene.scale.visible);
}

void TimelineNavigator::filterToMeasured()
{
    if (!m_scene.measured)
        return;
    Coverage coverage = m_document.coverage();
    coverage.range = m_scene.measured;
    m_document.setCoverage(coverage);
    m_document.selection().measure(std::nullopt);
}

void TimelineNavigator::dismiss()
{
    if (m_scene.measured)
        m_document.selection().measure(std::nullopt);
    else
        select({});
}

void TimelineNavigator::reveal()
{
    m_scene.currentRow = unfoldToSelection();
    arrange();
    if (m_scene.currentRow)
        revealRow(*m_scene.currentRow);
    const SpanRef span = spanToShow();
    if (!span)
        return;
    const Trace& trace = m_scene.trace();
    const bool hasTime = span.sort != SpanSort::Inference || trace.inferences[span.id].started
        || trace.inferences[span.id].executionCount > 0;
    // A layer has no one place in time, so it neither zooms nor ends following.
    if (m_scene.selectedSpan && hasTime)
        revealTime(timeOf(trace, span), 4);
    else if (!m_scene.selectedSpan && !isFollowing())
        revealTime(timeOf(trace, span), 0);
}

void TimelineNavigator::revealTime(TimeRange span, double leastPixels)
{
    const TimeScale& scale = m_scene.scale;
    if (scale.widthOf(span) < leastPixels)
        showRange(centredOn(middleOf(span), std::max<Nanos>(span.length(), 1) * 12));
    else if (span.length() > scale.visible.length())
        showRange(withMargin(span));
    else if (!scale.visible.contains(span.begin) || !scale.visible.contains(span.end))
        showRange(centredOn(middleOf(span), scale.visible.length()));
}

void TimelineNavigator::revealRow(const RowKey& key)
{
    const Row* row = m_scene.rows.find(key);
    if (!row || (row->top >= m_scene.scroll && row->top + row->height <= m_scene.scroll + m_scene.room()))
        return;
    const double margin = std::clamp((m_scene.room() - row->height) / 2, 0.0, 60.0);
    scrollTo(row->top < m_scene.scroll ? row->top - margin : row->top + row->height + margin - m_scene.room());
}

/// Opens the groups around the row that shows the selection, and names that row. Call arrange() afterwards.
std::optional<RowKey> TimelineNavigator::unfoldToSelection()
{
    const Trace& trace = m_scene.trace();
    const Selected& selected = m_scene.selected;
    const auto within = [&](RowKey group, RowKey row) {
        m_options.toggled.erase(group);
        return row;
    };
    const Index host = m_scene.rows.hostOf(selected.layer);
    if (m_options.arrangement == Arrangement::ByThread) {
        if (selected.execution != NoIndex) {
            const auto thread = static_cast<Index>(trace.executions[selected.execution].thread);
            return within({RowKind::Thread, thread}, {RowKind::Executions, thread});
        }
        if (selected.inference != NoIndex) {
            const Index thread = trace.inferences[selected.inference].thread;
            return within({RowKind::Thread, thread}, {RowKind::Inferences, thread});
        }
        if (host != NoIndex)
            return within({RowKind::LayerList}, {RowKind::Layer, host});
        return std::nullopt;
    }
    if (host != NoIndex) {
        if (selected.workload != NoIndex && selected.execution == NoIndex)
            m_options.toggled.insert({RowKind::Layer, host});
        const bool showsWorkload = selected.workload != NoIndex && m_options.toggled.contains({RowKind::Layer, host});
        return within({RowKind::Network, trace.layers[host].network},
                      showsWorkload ? RowKey{RowKind::Workload, selected.workload} : RowKey{RowKind::Layer, host});
    }
    if (selected.workload != NoIndex)
        return within({RowKind::UnknownLayers}, {RowKind::Workload, selected.workload});
    if (selected.network != NoIndex)
        return RowKey{RowKind::Network, selected.network};
    return std::nullopt;
}

} // namespace nnscope
