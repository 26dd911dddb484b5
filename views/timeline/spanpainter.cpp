// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spanpainter.h"

#include "views/timeline/inferencebars.h"
#include "views/timeline/rownames.h"
#include "views/timeline/spansearch.h"

namespace nnscope {

SpanPainter::SpanPainter(QPainter& painter, Lettering& lettering, const TimelineScene& scene, bool vector)
    : m_painter(painter)
    , m_labels(painter, lettering, scene)
    , m_scene(scene)
    , m_bars(painter, scene.scale.width, vector)
    , m_columns(scene.scale.visible, m_bars.columns())
{
}

std::vector<SpanColumns::Run> SpanPainter::runsOf(const Band& band, SpanColumns::Detail detail)
{
    if (band.lanes.empty())
        return {};
    m_scene.gather(band, m_columns, detail);
    return m_columns.runs();
}

void SpanPainter::paintLanes(const Row& row)
{
    const Theme& theme = *m_scene.theme;
    const Maybe<LayerId> layer = m_scene.rows.layerOf(row);
    // Looking up each span's layer would miss the cache once for each pixel of each row.
    const QColor rowColor = !layer ? QColor() : m_scene.colors.of(layer);
    const SpanColumns::Detail detail = !layer ? SpanColumns::EachColumn : SpanColumns::Coverage;

    Band waits{m_scene.laneRect(row, 0), SpanSort::Activity};
    for (const Track* track : m_scene.rows.waitTracksOf(row)) {
        if (row.lanes == 1 && !track->empty())
            waits.lanes.push_back(&track->lanes.front());
    }
    const std::vector<Run> waitRuns = runsOf(waits, SpanColumns::Coverage);

    m_lastRuns.clear();
    for (const Band& band : m_scene.bandsOf(row)) {
        if (band.rect.bottom() < TimelineScene::RulerHeight || band.rect.top() > m_scene.size.height())
            continue;
        std::vector<Run> runs = runsOf(band, detail);
        if (band.isStrip) {
            paintBars(band, runs,
                      row.strip == Row::Queueing ? theme.mutedText : Theme::blend(rowColor, theme.text, 0.3));
            continue;
        }
        paintBars(band, runs, rowColor);
        if (!layer
            && (band.sort == SpanSort::Execution || row.shown().kind == RowKind::GpuKernels
                || band.grouping != Grouping::None))
            paintHighlights(row, band, runs);
        paintDetails(row, band, runs, rowColor, waitRuns);
        m_lastRuns = std::move(runs);
    }
    paintWaits(waits, waitRuns);
}

QColor SpanPainter::colorOf(SpanRef span) const
{
    const Trace& trace = m_scene.trace();
    const Theme& theme = *m_scene.theme;
    if (span.isRun())
        return Theme::blend(theme.background, theme.inference, span.grouping == Grouping::Stages ? 0.55 : 0.3);
    if (span.sort == SpanSort::Inference)
        return inferenceColor(*m_scene.statistics, trace.inferences[InferenceId(*span.id)], theme);
    if (span.sort == SpanSort::Unfinished)
        return Theme::blend(theme.background, theme.warning, 0.3);
    if (span.sort == SpanSort::Life)
        return Theme::blend(theme.background, theme.inference, 0.2);
    if (span.sort == SpanSort::Note)
        return Theme::blend(theme.background, theme.mark, 0.3);
    if (isActivity(trace, span, Activity::GpuWait))
        return Theme::blend(theme.background, theme.neutral, 0.25);
    const Maybe<LayerId> layer = layerOfSpan(trace, span);
    QColor color = m_scene.colors.of(layer);
    if (span.sort == SpanSort::Activity && !isGpuKernel(trace, span)) {
        const bool isKernel = trace.activities[*span.id].kind == Activity::KernelRun;
        color = Theme::blend(isKernel ? color : theme.neutral, theme.background, 0.5);
    }
    return m_scene.marked.empty() || m_scene.isMarked(layer) ? color : Theme::blend(color, theme.background, 0.65);
}

QColor SpanPainter::highlightOf(SpanRef span)
{
    const Theme& theme = *m_scene.theme;
    if (const LayerGroup* group = groupOfRun(*m_scene.statistics, span)) {
        const auto [entry, isNew] = m_groupHighlights.try_emplace(group);
        if (isNew) {
            entry->second = std::ranges::includes(m_scene.selectedLayers, group->layers) ? theme.accent
                : std::ranges::includes(m_scene.hovered, group->layers)                  ? theme.text
                                                                                         : QColor();
        }
        return entry->second;
    }
    const Maybe<LayerId> layer = layerOfSpan(m_scene.trace(), span);
    return m_scene.isSelected(layer) ? theme.accent
        : m_scene.isHovered(layer)   ? theme.text
        : m_scene.isMarked(layer)    ? theme.mark
                                     : QColor();
}

QRectF SpanPainter::rectOf(const Run& run, const QRectF& lane) const
{
    const double columnWidth = lane.width() / m_columns.count();
    return {lane.left() + run.first * columnWidth, lane.top(), (run.paintedEnd() - run.first) * columnWidth,
            lane.height()};
}

void SpanPainter::paintBars(const Band& band, const std::vector<Run>& runs, const QColor& color)
{
    const Theme& theme = *m_scene.theme;
    const auto colorFor = [&](const Run& run) { return color.isValid() ? color : colorOf(band.spanOf(run)); };
    const bool shades = band.sort != SpanSort::Note && band.sort != SpanSort::Life && band.sort != SpanSort::Unfinished;
    bool isShaded = false;
    for (const Run& run : runs) {
        const QColor full = colorFor(run);
        const bool isPale = shades && run.strength < 1 && full != theme.outlier;
        m_bars.add(run.first, run.paintedEnd(),
                   (isPale ? Theme::blend(theme.background, full, run.strength) : full).rgb());
        isShaded = isShaded || isPale;
    }
    m_bars.flush(band.rect);

    // A foot in the full colour keeps the palest stretch in sight, and tells it from a cold layer.
    constexpr double Foot = 2;
    if (!isShaded || band.rect.height() < 4 * Foot)
        return;
    for (const Run& run : runs)
        m_bars.add(run.first, run.paintedEnd(), colorFor(run).rgb());
    m_bars.flush(band.rect.adjusted(0, band.rect.height() - Foot, 0, 0));
}

void SpanPainter::paintHighlights(const Row& row, const Band& band, const std::vector<Run>& runs)
{
    constexpr std::size_t MostSought = 8;
    const Trace& trace = m_scene.trace();
    const auto paint = [&](const std::vector<Run>& candidates, const auto& belongsHere) {
        std::vector<std::pair<const Run*, QColor>> lit;
        for (const Run& run : candidates) {
            if (const QColor color = highlightOf(band.spanOf(run)); color.isValid() && belongsHere(run))
                lit.emplace_back(&run, color);
        }
        // A gap above the line keeps it in sight under a bar of much the same colour.
        for (const bool isGap : {true, false}) {
            for (const auto& [run, color] : lit)
                m_bars.add(run->first, run->paintedEnd(), (isGap ? m_scene.theme->background : color).rgb());
            m_bars.flush(band.rect.adjusted(0, std::max(0.0, band.rect.height() - (isGap ? 4 : 3)), 0, 0));
        }
    };
    if (m_scene.marked.empty() && m_scene.hovered.empty() && m_scene.selectedLayers.empty())
        return;
    paint(runs, [](const Run&) { return true; });

    // An execution may be too short to win a pixel, so those of a few layers are sought in their own tracks.
    if (row.shown().kind != RowKind::Executions || band.lanes.empty())
        return;
    for (const std::vector<LayerId>* layers : {&m_scene.marked, &m_scene.hovered, &m_scene.selectedLayers}) {
        if (layers->size() > MostSought)
            continue;
        Band own;
        for (const LayerId layer : *layers) {
            for (const WorkloadId workload : trace.layers[layer].workloads) {
                for (const Lane& lane : trace.workloads[workload].executions.lanes)
                    own.lanes.push_back(&lane);
            }
        }
        paint(runsOf(own, SpanColumns::EachColumn), [&](const Run& run) {
            return row.lanes == 1 ? trace.executions[ExecutionId(*run.id)].thread == *row.subject
                                  : positionIn(trace, *band.lanes.front(), own.spanOf(run)).has_value();
        });
    }
}

void SpanPainter::paintDetails(const Row& row, const Band& band, const std::vector<Run>& runs, const QColor& color,
                               const std::vector<Run>& waits)
{
    const Trace& trace = m_scene.trace();
    auto wait = waits.begin();
    for (std::size_t position = 0; position < runs.size(); ++position) {
        const Run& run = runs[position];
        const SpanRef span = band.spanOf(run);
        QRectF rect = rectOf(run, band.rect);
        const bool holdsText = run.isWide && rect.width() >= SpanColumns::LeastForText;
        const bool isInstant = band.sort == SpanSort::Activity && !span.isRun() && !color.isValid()
            && trace.activities[*span.id].duration == 0;
        if (isInstant || (band.sort == SpanSort::Note && !holdsText)) {
            const double next =
                position + 1 < runs.size() ? rectOf(runs[position + 1], band.rect).left() : band.rect.right();
            m_labels.paintFlag(span, rect, next);
            continue;
        }
        if (band.sort == SpanSort::Unfinished)
            m_painter.fillRect(QRectF(rect.topLeft(), QSizeF(2, rect.height())), m_scene.theme->warning);
        if (!run.isWide)
            continue;
        const QColor fill = color.isValid() ? color : colorOf(span);
        m_labels.paintTraits(span, rect, fill);
        while (wait != waits.end() && wait->first < run.first)
            ++wait;
        if (wait != waits.end() && wait->first < run.end)
            rect.setRight(rectOf(*wait, band.rect).left());
        // A layer's row has its name already.
        if (rect.width() >= SpanColumns::LeastForText || !color.isValid())
            m_labels.paintName(row, span, rect, fill);
    }
}

void SpanPainter::paintWaits(const Band& band, const std::vector<Run>& waits)
{
    for (const Run& run : waits)
        m_bars.add(run.first, run.end, colorOf({band.sort, run.id}).rgb());
    m_bars.flush(band.rect);
    for (const Run& run : waits) {
        if (const SpanRef span{band.sort, run.id}; run.isWide)
            m_labels.paintWait(span, rectOf(run, band.rect), colorOf(span));
    }
}

void SpanPainter::paintNameBeside(const Row& row)
{
    constexpr double LeastRoom = 170;
    const std::vector<Run>& runs = m_lastRuns;
    const QRectF lane = m_scene.laneRect(row, 0);
    if (row.lanes != 1 || runs.empty() || runs.size() > 4 || lane.height() < 13)
        return;
    QRectF room;
    double left = lane.left();
    for (std::size_t position = 0; position <= runs.size(); ++position) {
        const QRectF next = position < runs.size() ? rectOf(runs[position], lane) : lane.translated(lane.width(), 0);
        if (next.left() - left > room.width())
            room = {left, lane.top(), next.left() - left, lane.height()};
        left = next.right();
    }
    if (room.width() >= LeastRoom)
        m_labels.paintAside(rowName(m_scene.rows, row), room,
                            room.left() == lane.left() ? Qt::AlignRight : Qt::AlignLeft);
}

} // namespace nnscope
