// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinecommands.h"

#include "views/timeline/spansearch.h"

namespace nnscope {

void stepInRow(TimelineNavigator& navigator, int direction)
{
    const TimelineScene& scene = navigator.scene();
    const Row* row = scene.findCurrentRow();
    if (!row || row->lanes == 0) {
        navigator.pan(direction * scene.scale.width / 8);
        return;
    }
    const Trace& trace = scene.trace();
    const std::vector<const Track*> tracks = scene.rows.tracksOf(*row);
    const SpanRef from = scene.selectedSpan;
    SpanRef next = from && from.sort == row->sort()
        ? neighbourSpan(trace, tracks, {from.sort, direction > 0 && from.last ? from.last : from.id}, direction)
        : nearestSpan(trace, tracks, row->sort(), middleOf(scene.scale.visible));
    // Executions outside any stage have no bar there.
    SpanRef span = scene.rows.barOf(*row, next);
    for (std::size_t passed = 0; next && !span && passed < GroupRuns::Reach; ++passed) {
        next = neighbourSpan(trace, tracks, next, direction);
        span = scene.rows.barOf(*row, next);
    }
    if (!span)
        return;
    navigator.revealTime(timeOf(trace, span), 0);
    navigator.select({row, span});
}

void stepAcrossRows(TimelineNavigator& navigator, int direction)
{
    const TimelineScene& scene = navigator.scene();
    const std::vector<Row>& rows = scene.rows.all();
    if (scene.visibleRows().empty())
        return;
    const Row* current = scene.findCurrentRow();
    std::ptrdiff_t next = current ? current - rows.data() + direction : scene.visibleRows().data() - rows.data();
    const auto exists = [&] { return next >= 0 && next < std::ssize(rows); };
    while (exists() && rows[next].kind == RowKind::Caveat)
        next += direction;
    if (!exists())
        return;

    const Trace& trace = scene.trace();
    const Row row = rows[next];
    const TimeRange from = scene.selectedSpan ? timeOf(trace, scene.selectedSpan) : scene.scale.visible;
    SpanRef span = scene.rows.barOf(row, nearestSpan(trace, scene.rows.tracksOf(row), row.sort(), middleOf(from)));
    if (span && !timeOf(trace, span).overlaps(scene.scale.visible))
        span = {};
    navigator.select({&row, span});
    navigator.revealRow(row);
}

void togglePins(TimelineNavigator& navigator, const std::vector<RowKey>& rows)
{
    RowChoices choices = navigator.rowChoices();
    const bool unpins = std::ranges::all_of(rows, [&](const RowKey& row) { return choices.isPinned(row); });
    for (const RowKey& row : rows) {
        choices.hidden.erase(row);
        if (unpins)
            std::erase(choices.pinned, row);
        else if (!choices.isPinned(row))
            choices.pinned.push_back(row);
    }
    navigator.setRowChoices(std::move(choices));
}

void hideRows(TimelineNavigator& navigator, const std::vector<RowKey>& rows)
{
    RowChoices choices = navigator.rowChoices();
    for (const RowKey& row : rows) {
        std::erase(choices.pinned, row);
        choices.hidden.insert(row);
    }
    navigator.setRowChoices(std::move(choices));
}

void showHiddenRows(TimelineNavigator& navigator)
{
    navigator.setRowChoices({navigator.rowChoices().pinned, {}});
}

std::vector<RowKey> rowsOfSelectedLayers(const TimelineScene& scene)
{
    std::vector<RowKey> rows;
    for (const LayerId layer : scene.selectedLayers)
        rows.push_back({RowKind::Layer, hostOf(scene.trace(), layer)});
    return rows;
}

std::vector<RowKey> chosenRows(const TimelineScene& scene)
{
    const Row* row = scene.findCurrentRow();
    if (!row)
        return {};
    return row->kind == RowKind::Layer && scene.isSelected(LayerId(*row->subject)) ? rowsOfSelectedLayers(scene)
                                                                                   : std::vector<RowKey>{*row};
}

const Note* selectedNote(const TimelineScene& scene)
{
    const SpanRef span = scene.selectedSpan;
    return span && span.sort == SpanSort::Note ? &scene.trace().notes[*span.id] : nullptr;
}

void goToInference(TimelineNavigator& navigator, Maybe<InferenceId> inference)
{
    const TimelineScene& scene = navigator.scene();
    if (!inference)
        return;
    const Trace& trace = scene.trace();
    navigator.document().selection().select(Selected::ofInference(trace, inference));
    if (hasPlaceInTime(trace.inferences[*inference]))
        navigator.showRange(withMargin(trace.inferences[*inference].span()));
}

void stepInference(TimelineNavigator& navigator, int direction)
{
    const TimelineScene& scene = navigator.scene();
    const Trace& trace = scene.trace();
    const NetworkId networkIndex = navigator.document().selection().network();
    if (networkIndex >= trace.networks.size() || trace.networks[networkIndex].inferences.empty())
        return;
    const Network& network = trace.networks[networkIndex];
    const Maybe<InferenceId> current = scene.selected.inference ? scene.selected.inference : navigator.shownInference();
    if (!current || trace.inferences[*current].network != networkIndex) {
        const Nanos edge = direction > 0 ? scene.scale.visible.begin : scene.scale.visible.end;
        goToInference(navigator,
                      Maybe<InferenceId>(nearestSpan(trace, {&network.inferenceTrack}, SpanSort::Inference, edge).id));
        return;
    }
    const std::int64_t last = static_cast<std::int64_t>(network.inferences.size()) - 1;
    const std::int64_t wanted = std::int64_t(trace.inferences[*current].number) + direction;
    goToInference(navigator, network.inferences[std::clamp<std::int64_t>(wanted, 0, last)]);
}

void measureSelection(TimelineNavigator& navigator)
{
    const TimelineScene& scene = navigator.scene();
    const SpanRef span = scene.selectedSpan;
    navigator.document().selection().measure(span ? timeOf(scene.trace(), span) : scene.scale.visible);
}

void filterToMeasured(TimelineNavigator& navigator)
{
    const TimelineScene& scene = navigator.scene();
    if (!scene.measured)
        return;
    Coverage coverage = navigator.document().coverage();
    coverage.range = scene.measured;
    navigator.document().setCoverage(coverage);
    navigator.document().selection().measure(std::nullopt);
}

void dismiss(TimelineNavigator& navigator)
{
    const TimelineScene& scene = navigator.scene();
    if (scene.measured)
        navigator.document().selection().measure(std::nullopt);
    else
        navigator.select({});
}

void toggleCurrentFold(TimelineNavigator& navigator)
{
    if (const Row* row = navigator.scene().findCurrentRow())
        navigator.toggleFold(*row);
}

} // namespace nnscope
