// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinenavigator.h"

#include "views/timeline/spansearch.h"

#include <iterator>

namespace nnscope {
namespace {

constexpr Nanos ShortestView = 10;
constexpr Nanos LiveWindow = 10'000'000'000;

} // namespace

TimelineNavigator::TimelineNavigator(Document& document, QObject* parent)
    : QObject(parent)
    , m_document(document)
{
    Selection& selection = document.selection();
    connect(&document, &Document::replaced, this, &TimelineNavigator::forgetTrace);
    connect(&document, &Document::changed, this, &TimelineNavigator::readDocument);
    connect(&document, &Document::grown, this, &TimelineNavigator::readDocument);
    connect(&document, &Document::coverageChanged, this, &TimelineNavigator::readDocument);
    connect(&document, &Document::liveChanged, this, &TimelineNavigator::readDocument);
    connect(&selection, &Selection::markedChanged, this, &TimelineNavigator::readDocument);
    connect(&selection, &Selection::colorModeChanged, this, &TimelineNavigator::recolor);
    connect(&selection, &Selection::changed, this, &TimelineNavigator::readSelection);
    connect(&selection, &Selection::hoverChanged, this, [this] {
        m_scene.hovered = m_document.selection().hovered();
        emit changed();
    });
    connect(&selection, &Selection::measuredRangeChanged, this, [this] {
        m_scene.measured = m_document.selection().measuredRange();
        m_measuredLast = true;
        emit changed();
    });
    readDocument();
}

void TimelineNavigator::forgetTrace()
{
    m_scene.rows = {};
    m_scene.scroll = 0;
    m_scene.selectedSpan = m_scene.hoveredSpan = {};
    m_scene.currentRow.reset();
    m_options.toggled.clear();
    m_options.choices = {};
    m_tracking = Tracking::Typical;
    m_trackedNetwork = {};
    m_hasScrolled = false;
    m_followedLength.reset();
    readDocument();
}

void TimelineNavigator::readDocument()
{
    const Selection& selection = m_document.selection();
    // Each snapshot numbers its unfinished spans anew.
    for (SpanRef* span : {&m_scene.selectedSpan, &m_scene.hoveredSpan}) {
        if (span->sort == SpanSort::Unfinished && m_scene.statistics->trace != m_document.statistics()->trace)
            *span = {};
        if (span->sort == SpanSort::Note && *span) {
            const std::vector<Note>& notes = m_document.trace().notes;
            const auto same = std::ranges::find(notes, m_scene.trace().notes[*span->id].id, &Note::id);
            span->id = same == notes.end() ? Maybe<Index>() : static_cast<Index>(same - notes.begin());
        }
    }
    m_scene.statistics = m_document.statistics();
    m_scene.selected = selection.current();
    m_scene.selectedLayers = selection.layers();
    if (!m_scene.selectedSpan)
        m_scene.selectedSpan = spanOfSelection(m_scene.trace(), m_scene.selected);
    m_scene.hovered = selection.hovered();
    m_scene.marked = selection.marked();
    m_scene.measured = selection.measuredRange();
    m_scene.filter = m_document.coverage().range;
    m_scene.names.doubt();
    arrange();
    track();
    recolor();
}

void TimelineNavigator::readSelection(const QObject* origin)
{
    if (m_scene.statistics != m_document.statistics())
        return;
    m_scene.selected = m_document.selection().current();
    m_scene.selectedLayers = m_document.selection().layers();
    m_measuredLast = false;
    if (origin != this) {
        m_scene.selectedSpan = spanOfSelection(m_scene.trace(), m_scene.selected);
        if (std::exchange(m_trackedNetwork, m_document.selection().network()) != m_document.selection().network())
            m_hasScrolled = false;
        track();
        reveal();
    } else if (m_tracking == Tracking::Typical && !m_document.isSettled()) {
        m_tracking = Tracking::None;
    }
    emit changed();
}

void TimelineNavigator::recolor()
{
    m_scene.theme = &Theme::current();
    m_scene.colors = LayerColors(*m_scene.statistics, m_document.selection().colorMode(), *m_scene.theme);
    emit changed();
}

// The row at the top stays there, however many rows come or go above it.
void TimelineNavigator::arrange()
{
    std::optional<Row> anchor;
    if (m_scene.scroll > 0 && !m_scene.visibleRows().empty())
        anchor = m_scene.visibleRows().front();
    m_options.room = m_scene.room();
    m_options.selectedLayer = m_scene.selected.layer;
    m_options.isLive = m_document.isLive();
    m_scene.rows = arrangeRows(*m_scene.statistics, m_options, m_scene.rows);
    m_scene.names.doubtRows();
    m_scene.divideWidth(m_labelWidth);
    const Row* moved = anchor && anchor->kind != RowKind::Caveat ? m_scene.rows.find(*anchor) : nullptr;
    const double scroll = m_scene.scroll + (moved && !moved->staysOnTop ? moved->top - anchor->top : 0);
    m_scene.scroll = std::clamp(scroll, 0.0, m_scene.maxScroll());
}

void TimelineNavigator::track()
{
    if (m_tracking == Tracking::None)
        return;
    TimeRange range = m_scene.trace().extent;
    if (m_document.isLive()) {
        m_tracking = Tracking::Newest;
        range.begin = range.end - m_followedLength.value_or(LiveWindow);
    } else if (const Maybe<InferenceId> typical = typicalInference(); typical && m_tracking == Tracking::Typical) {
        range = withMargin(m_scene.trace().inferences[*typical].span());
        if (!m_hasScrolled)
            scrollToRowsOf(*typical);
    }
    m_scene.scale.visible = keptInTrace(range);
}

/// Of the tracked network, or else of the first that has one on the time axis.
Maybe<InferenceId> TimelineNavigator::typicalInference() const
{
    Maybe<InferenceId> found{};
    for (const NetworkId network : m_scene.trace().networks.ids()) {
        const Maybe<InferenceId> own = m_scene.statistics->networks[network].nearestInference;
        if (hasPlaceInTime(m_scene.trace(), {SpanSort::Inference, own}) && (!found || network == m_trackedNetwork))
            found = own;
    }
    return found;
}

TimeRange TimelineNavigator::keptInTrace(TimeRange range) const
{
    const TimeRange extent = m_scene.trace().extent;
    const Nanos whole = std::max(extent.length(), ShortestView);
    const Nanos length = std::clamp(range.length(), ShortestView, whole);
    const Nanos begin =
        std::clamp(centredOn(middleOf(range), length).begin, extent.begin, extent.begin + whole - length);
    return {begin, begin + length};
}

void TimelineNavigator::setArrangement(Arrangement arrangement)
{
    if (std::exchange(m_options.arrangement, arrangement) == arrangement)
        return;
    m_scene.scroll = 0;
    m_hasScrolled = false;
    revealSelectedRow();
    emit changed();
}

void TimelineNavigator::resize(QSize size)
{
    m_scene.size = size;
    if (m_scene.room() == m_options.room)
        m_scene.divideWidth(m_labelWidth);
    else
        arrange();
    track();
    emit changed();
}

void TimelineNavigator::setLabelWidth(int width)
{
    m_labelWidth = width;
    resize(m_scene.size);
}

void TimelineNavigator::showRange(TimeRange range)
{
    m_tracking = Tracking::None;
    m_scene.scale.visible = keptInTrace(range);
    emit changed();
}

void TimelineNavigator::showEverything()
{
    showRange(m_scene.trace().extent);
    // A file that is still loading stays whole in view.
    if (!m_document.isLive())
        m_tracking = Tracking::WholeRun;
}

void TimelineNavigator::showTypical()
{
    m_trackedNetwork = m_document.selection().network();
    const Maybe<InferenceId> typical = typicalInference();
    if (!typical)
        return;
    m_document.selection().select(Selected::ofInference(m_scene.trace(), typical));
    showRange(withMargin(m_scene.trace().inferences[*typical].span()));
    if (!m_document.isLive())
        m_tracking = Tracking::Typical;
}

bool TimelineNavigator::isShowing(Maybe<InferenceId> inference) const
{
    return inference && m_scene.scale.visible == keptInTrace(withMargin(m_scene.trace().inferences[*inference].span()));
}

Maybe<InferenceId> TimelineNavigator::shownInference() const
{
    const Trace& trace = m_scene.trace();
    const NetworkId network = m_document.selection().network();
    if (network >= trace.networks.size())
        return std::nullopt;
    const Maybe<InferenceId> nearest(nearestSpan(trace, {&trace.networks[network].inferenceTrack}, SpanSort::Inference,
                                                 middleOf(m_scene.scale.visible))
                                         .id);
    return isShowing(nearest) ? nearest : std::nullopt;
}

void TimelineNavigator::zoom(double factor, double x)
{
    const TimeScale& scale = m_scene.scale;
    const auto before = static_cast<double>(scale.visible.length());
    const auto whole = static_cast<double>(std::max(m_scene.trace().extent.length(), ShortestView));
    // Rounding away from the present length lets small steps leave the deepest zoom.
    const double wanted = factor > 1 ? std::floor(before / factor) : std::ceil(before / factor);
    const double length = std::clamp(wanted, static_cast<double>(ShortestView), whole);
    const double place = std::clamp((x - scale.left) / scale.width, 0.0, 1.0);
    const Nanos begin = scale.visible.begin + std::llround((before - length) * place);
    showRange({begin, begin + std::llround(length)});
}

void TimelineNavigator::pan(double pixels)
{
    const TimeScale& scale = m_scene.scale;
    const double nanos = std::clamp(pixels, -scale.width, scale.width) / scale.pixelsPerNano();
    const Nanos shift = std::llround(nanos < 0 ? std::floor(nanos) : std::ceil(nanos));
    showRange({scale.visible.begin + shift, scale.visible.end + shift});
}

void TimelineNavigator::scrollTo(double y)
{
    const double scroll = std::clamp(std::round(y), 0.0, m_scene.maxScroll());
    if (std::exchange(m_scene.scroll, scroll) == scroll)
        return;
    m_hasScrolled = true;
    emit changed();
}

// Its heading goes to the top, unless its executions are in view as well.
void TimelineNavigator::scrollToRowsOf(InferenceId inference)
{
    const Inference& which = m_scene.trace().inferences[inference];
    const Index thread = which.thread;
    const Row* first =
        m_scene.rows.find(m_options.arrangement == Arrangement::ByThread ? RowKey{RowKind::Thread, thread}
                                                                         : RowKey{RowKind::Network, which.network});
    if (!first)
        return;
    const Row* last = m_scene.rows.find({RowKind::Executions, thread});
    const double bottom = last && !last->staysOnTop ? last->top + last->height : first->top + m_scene.room() / 2;
    const double top = first->top - m_scene.frozenHeight();
    if (top < m_scene.scroll || bottom > m_scene.scroll + m_scene.room())
        m_scene.scroll = std::clamp(top, 0.0, m_scene.maxScroll());
}

/// An execution, or a kernel of one whose work is on the GPU.
SpanRef TimelineNavigator::nearestSpanOf(const std::vector<WorkloadId>& workloads, Nanos time) const
{
    const Trace& trace = m_scene.trace();
    std::vector<const Track*> executions;
    std::vector<const Track*> kernels;
    for (const WorkloadId workload : workloads) {
        executions.push_back(&trace.workloads[workload].executions);
        kernels.push_back(&trace.workloads[workload].kernels);
    }
    const SpanRef kernel = nearestSpan(trace, kernels, SpanSort::Activity, time);
    return kernel && isGpuKernel(trace, kernel) ? kernel : nearestSpan(trace, executions, SpanSort::Execution, time);
}

/// Constants run long before the layers that they feed, so one that is selected with its layer gives way to that.
Maybe<LayerId> TimelineNavigator::workingLayer(LayerId layer) const
{
    const Maybe<LayerId> host = hostOf(m_scene.trace(), layer);
    return m_scene.isSelected(host) ? host : layer;
}

/// The selected span, or else that of the selected layer or workload that is closest to the view's middle.
SpanRef TimelineNavigator::spanToShow() const
{
    const Selected& selected = m_scene.selected;
    if (m_scene.selectedSpan || (!selected.workload && !selected.layer))
        return m_scene.selectedSpan;
    return nearestSpanOf(selected.workload ? std::vector{*selected.workload}
                                           : m_scene.trace().layers[*workingLayer(*selected.layer)].workloads,
                         middleOf(m_scene.scale.visible));
}

std::optional<TimeRange> TimelineNavigator::focusedRange() const
{
    const Trace& trace = m_scene.trace();
    const SpanRef span = spanToShow();
    if (!hasPlaceInTime(trace, span) || (m_scene.measured && m_measuredLast))
        return m_scene.measured;
    const TimeRange own = timeOf(trace, span);
    if (m_scene.selectedSpan)
        return own;

    // Each selected layer's whole work, in the same inference.
    const Maybe<InferenceId> inference = selectionOfSpan(trace, span).inference;
    TimeRange range = own;
    if (!inference)
        return range;
    const TimeRange within = trace.inferences[*inference].span();
    for (const LayerId layer : m_scene.selectedLayers) {
        for (const Nanos edge : {within.begin, middleOf(within), within.end}) {
            const SpanRef other = nearestSpanOf(trace.layers[*workingLayer(layer)].workloads, edge);
            if (other && selectionOfSpan(trace, other).inference == inference)
                range = range.united(timeOf(trace, other));
        }
    }
    return range;
}

void TimelineNavigator::fitSelection()
{
    const std::optional<TimeRange> range = focusedRange();
    if (!range)
        showEverything();
    else
        showRange(range->length() > 0 ? withMargin(*range)
                                      : centredOn(range->begin, m_scene.scale.visible.length() / 10));
}

void TimelineNavigator::showSelection()
{
    revealSelectedRow();
    m_measuredLast = false;
    fitSelection();
}

void TimelineNavigator::setFollowing(bool following)
{
    if (following && m_scene.scale.visible.length() < m_scene.trace().extent.length())
        m_followedLength = m_scene.scale.visible.length();
    m_tracking = following ? Tracking::Newest : Tracking::None;
    track();
    emit changed();
}

void TimelineNavigator::setRowChoices(RowChoices choices)
{
    const Trace& trace = m_scene.trace();
    std::erase_if(choices.pinned, [&](const RowKey& key) { return !key.canBePinned() || !key.fits(trace); });
    std::erase_if(choices.hidden, [&](const RowKey& key) { return !key.canBeHidden() || !key.fits(trace); });
    m_options.choices = std::move(choices);
    arrange();
    emit changed();
}

void TimelineNavigator::toggleFold(const Row& row)
{
    if (row.fold == Row::Fixed)
        return;
    m_scene.currentRow = row;
    m_hasScrolled = true;
    if (m_options.toggled.erase(row) == 0)
        m_options.toggled.insert(row);
    arrange();
    emit changed();
}

void TimelineNavigator::hover(const TimelineHit& hit)
{
    m_document.selection().hover(m_scene.layersOf(hit));
    if (std::exchange(m_scene.hoveredSpan, hit.span) != hit.span)
        emit changed();
}

void TimelineNavigator::select(const TimelineHit& hit)
{
    const Trace& trace = m_scene.trace();
    Selected selected;
    if (hit.span)
        selected = selectionOfSpan(trace, hit.span);
    else if (hit.row && (hit.row->kind == RowKind::Layer || hit.row->kind == RowKind::LayerKernels))
        selected = Selected::ofLayer(trace, Maybe<LayerId>(hit.row->subject));
    else if (hit.row && hit.row->kind == RowKind::Workload)
        selected = Selected::ofWorkload(trace, WorkloadId(*hit.row->subject));
    else if (hit.row && hit.row->kind == RowKind::Network)
        selected = Selected::ofNetwork(Maybe<NetworkId>(hit.row->subject));
    m_scene.selectedSpan = hit.span;
    m_scene.currentRow = hit.row ? std::optional<RowKey>(*hit.row) : std::nullopt;
    if (hit.span.isRun())
        m_document.selection().selectLayers(trace, m_scene.layersOf(hit), this);
    else
        m_document.selection().select(selected, this);
    emit changed();
}

void TimelineNavigator::selectForMenu(const TimelineHit& hit)
{
    const std::vector<LayerId> layers = m_scene.layersOf(hit);
    if (m_scene.selectedLayers.size() < 2 || hit.span.isRun() || layers.empty() || !m_scene.isSelected(layers.front()))
        return select(hit);
    m_scene.currentRow = *hit.row;
    emit changed();
}

void TimelineNavigator::toggleLayer(const TimelineHit& hit)
{
    const std::vector<LayerId> own = m_scene.layersOf(hit);
    if (own.empty())
        return;
    std::vector<LayerId> layers;
    std::ranges::set_difference(m_scene.selectedLayers, own, std::back_inserter(layers));
    if (!std::ranges::includes(m_scene.selectedLayers, own))
        layers.insert(layers.end(), own.begin(), own.end());
    m_scene.selectedSpan = {};
    m_scene.currentRow = *hit.row;
    m_document.selection().selectLayers(m_scene.trace(), std::move(layers), this);
}

void TimelineNavigator::reveal()
{
    revealSelectedRow();
    const SpanRef span = spanToShow();
    // Choosing a network is no reason to lose one's place.
    if (!span || span.sort == SpanSort::Life)
        return;
    const Trace& trace = m_scene.trace();
    // A layer has no one place in time, so it neither zooms nor ends following.
    if (m_scene.selectedSpan && hasPlaceInTime(trace, span))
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
    const double frozen = m_scene.coveredHeight();
    if (!row || row->top < m_scene.frozenHeight() || row == m_scene.stuckRow()
        || (row->top >= m_scene.scroll + frozen && row->top + row->height <= m_scene.scroll + m_scene.room()))
        return;
    const double margin = std::clamp((m_scene.room() - frozen - row->height) / 2, 0.0, 60.0);
    scrollTo(row->top < m_scene.scroll + frozen ? row->top - frozen - margin
                                                : row->top + row->height + margin - m_scene.room());
}

void TimelineNavigator::revealSelectedRow()
{
    Selected selected = m_scene.selected;
    const bool hasOwnRow = m_options.arrangement == Arrangement::ByLayer
        || m_options.choices.isPinned({RowKind::Layer, hostOf(m_scene.trace(), selected.layer)});
    if (!hasOwnRow && !selected.execution && (selected.layer || selected.workload))
        selected = selectionOfSpan(m_scene.trace(), spanToShow());
    m_scene.currentRow = unfoldToSelection(m_scene.trace(), selected, m_options);
    arrange();
    if (selected.inference && !selected.execution)
        scrollToRowsOf(*selected.inference);
    if (m_scene.currentRow)
        revealRow(*m_scene.currentRow);
    else
        track();
}

} // namespace nnscope
