// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spanpainter.h"

#include "views/charts/plotstyle.h"
#include "views/timeline/inferencebars.h"
#include "views/timeline/spantext.h"

using namespace Qt::StringLiterals;

namespace nnscope {

SpanPainter::SpanPainter(QPainter& painter, Lettering& lettering, const TimelineScene& scene, bool vector)
    : m_painter(painter)
    , m_lettering(lettering)
    , m_scene(scene)
    , m_bars(painter, scene.scale.width, vector)
    , m_columns(scene.scale.visible, m_bars.columns())
{
}

void SpanPainter::paintLanes(const Row& row)
{
    const std::vector<const Track*> tracks = m_scene.rows.tracksOf(row);
    const bool isOneColor = row.kind == RowKind::Layer || row.kind == RowKind::Workload;
    for (std::size_t lane = 0; lane < static_cast<std::size_t>(row.lanes); ++lane) {
        const QRectF rect = m_scene.laneRect(row, lane);
        if (rect.bottom() < TimelineScene::RulerHeight || rect.top() > m_scene.size.height())
            continue;
        m_columns.clear();
        for (const Track* track : tracks) {
            if (lane < track->lanes.size()) {
                m_columns.gather(m_scene.trace(), track->lanes[lane], row.sort(),
                                 isOneColor ? SpanColumns::Coverage : SpanColumns::EachColumn);
            }
        }
        paintLane(row, rect);
    }
}

SpanPainter::Durations SpanPainter::durationsOf(const Row& row)
{
    m_columns.clear();
    for (const Lane& lane : m_scene.rows.tracksOf(row).front()->lanes)
        m_columns.gather(m_scene.trace(), lane, SpanSort::Execution, SpanColumns::EachColumn);
    std::vector<Run> runs = m_columns.runs();
    Nanos longest = 0;
    for (const Run& run : runs)
        longest = std::max<Nanos>(longest, m_scene.trace().executions[run.id].duration);
    // A round top keeps the scale still during most of a pan.
    const Nanos step = roundStep(static_cast<double>(longest) / 8);
    return {std::move(runs), (longest + step - 1) / step * step};
}

void SpanPainter::paintDurations(const Durations& durations, const QRectF& area)
{
    if (durations.top == 0)
        return;
    for (const Run& run : durations.runs) {
        const SpanRef span{SpanSort::Execution, run.id};
        const auto length = static_cast<double>(m_scene.trace().executions[run.id].duration);
        const double height = area.height() * length / static_cast<double>(durations.top);
        const QColor color =
            m_scene.selected.layer != NoIndex && layerOfSpan(m_scene.trace(), span) == m_scene.selected.layer
            ? m_scene.theme->accent
            : colorOf(span);
        m_bars.add(run.first, run.paintedEnd(), color.rgb(), std::max(1.0, std::round(height)));
    }
    m_bars.flush(area);
}

QColor SpanPainter::colorOf(SpanRef span) const
{
    const Trace& trace = m_scene.trace();
    const Theme& theme = *m_scene.theme;
    if (span.sort == SpanSort::Inference)
        return inferenceColor(*m_scene.statistics, trace.inferences[span.id], theme);
    if (span.sort == SpanSort::Unfinished)
        return Theme::blend(theme.background, theme.warning, 0.3);
    const Index layer = layerOfSpan(trace, span);
    QColor color = m_scene.colors.of(layer);
    if (span.sort == SpanSort::Activity) {
        const bool isKernel = trace.activities[span.id].kind == Activity::KernelRun;
        color = Theme::blend(isKernel ? color : theme.neutral, theme.background, 0.25);
    }
    return m_scene.marked.empty() || m_scene.isMarked(layer) ? color : Theme::blend(color, theme.background, 0.65);
}

QColor SpanPainter::highlightOf(SpanRef span) const
{
    const Index layer = layerOfSpan(m_scene.trace(), span);
    return layer == NoIndex               ? QColor()
        : layer == m_scene.selected.layer ? m_scene.theme->accent
        : layer == m_scene.hoveredLayer   ? m_scene.theme->text
        : m_scene.isMarked(layer)         ? m_scene.theme->mark
                                          : QColor();
}

QRectF SpanPainter::rectOf(const Run& run, const QRectF& lane) const
{
    const double columnWidth = lane.width() / m_columns.count();
    return {lane.left() + run.first * columnWidth, lane.top(), (run.paintedEnd() - run.first) * columnWidth,
            lane.height()};
}

void SpanPainter::paintLane(const Row& row, const QRectF& lane)
{
    constexpr double LeastForText = 36;
    const std::vector<Run> runs = m_columns.runs();
    if (runs.empty())
        return;
    const SpanSort sort = row.sort();
    const Index rowLayer = m_scene.rows.layerOf(row);
    // Looking up each span's layer would miss the cache once for each pixel of each row.
    const QRgb rowColor = rowLayer == NoIndex ? 0 : m_scene.colors.of(rowLayer).rgb();
    for (const Run& run : runs)
        m_bars.add(run.first, run.paintedEnd(), rowLayer != NoIndex ? rowColor : colorOf({sort, run.id}).rgb());
    m_bars.flush(lane);

    if (rowLayer == NoIndex && sort == SpanSort::Execution) {
        for (const Run& run : runs) {
            if (const QColor color = highlightOf({sort, run.id}); color.isValid())
                m_bars.add(run.first, run.paintedEnd(), color.rgb());
        }
        m_bars.flush(
            {lane.left(), lane.bottom() - std::min(4.0, lane.height()), lane.width(), std::min(4.0, lane.height())});
    }

    for (std::size_t position = 0; position < runs.size(); ++position) {
        const SpanRef span{sort, runs[position].id};
        QRectF rect = rectOf(runs[position], lane);
        if (sort == SpanSort::Activity && m_scene.trace().activities[span.id].duration == 0) {
            rect.setRight(position + 1 < runs.size() ? rectOf(runs[position + 1], lane).left() : lane.right());
            paintMarker(span, rect);
        }
        if (sort == SpanSort::Unfinished)
            m_painter.fillRect(QRectF(rect.topLeft(), QSizeF(2, rect.height())), m_scene.theme->warning);
        if (!runs[position].isWide || rect.width() < LeastForText)
            continue;
        const QColor fill = rowLayer != NoIndex ? QColor(rowColor) : colorOf(span);
        if (sort == SpanSort::Unfinished || (sort != SpanSort::Execution && isEstimatedSpan(m_scene.trace(), span))) {
            m_painter.setPen(QPen(Theme::blend(fill, m_scene.theme->text, 0.6), 0, Qt::DashLine));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRect(rect.adjusted(0, 0, -1, -1));
        }
        if (rect.height() >= 13)
            paintLabel(span, rect.adjusted(4, 0, -3, 0), fill);
    }
}

void SpanPainter::paintNameBeside(const Row& row)
{
    constexpr double LeastRoom = 170;
    const std::vector<Run> runs = m_columns.runs();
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
    if (room.width() < LeastRoom)
        return;
    m_lettering.draw(m_painter, room.adjusted(6, 0, -6, 0), m_scene.rows.labelOf(row),
                     Theme::blend(m_scene.theme->mutedText, m_scene.theme->background, 0.15),
                     room.left() == lane.left() ? Qt::AlignRight : Qt::AlignLeft);
}

void SpanPainter::paintLabel(SpanRef span, const QRectF& rect, const QColor& fill)
{
    const QColor ink = Theme::textOn(fill);
    const QColor faintInk = Theme::blend(ink, fill, 0.2);
    const QString figure = spanFigure(*m_scene.statistics, span);
    QString name = spanName(m_scene.trace(), span);
    if (span.sort == SpanSort::Inference && m_lettering.width(m_painter, name) > rect.width())
        name = u'#' + name.section(u' ', 1);

    QRectF rest = rect;
    // A few letters of a name say less than the duration does.
    const bool showsName = rect.width() >= std::min(64.0, m_lettering.width(m_painter, name));
    if (showsName && rect.height() >= 28) {
        m_lettering.draw(m_painter, {rect.left(), rect.center().y() - 14, rect.width(), 13}, name, ink);
        rest = {rect.left(), rect.center().y() - 1, rect.width(), 13};
    } else if (showsName) {
        rest.setLeft(rect.left() + m_lettering.draw(m_painter, rect, name, ink) + 8);
    }
    if (m_lettering.width(m_painter, figure) <= rest.width())
        m_lettering.draw(m_painter, rest, figure, faintInk);
}

// An instant is a flag on a pole, with its name in the room up to the next span.
void SpanPainter::paintMarker(SpanRef span, const QRectF& rect)
{
    const QColor& color = m_scene.theme->mutedText;
    m_painter.fillRect(QRectF(rect.topLeft(), QSizeF(1, rect.height())), color);
    if (rect.width() < 8 || rect.height() < 13)
        return;
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawPolygon(QPolygonF{rect.topLeft(), rect.topLeft() + QPointF(8, 4.5), rect.topLeft() + QPointF(0, 9)});
    m_painter.restore();
    if (rect.width() > 50)
        m_lettering.draw(m_painter, rect.adjusted(11, 0, -3, 0), spanName(m_scene.trace(), span), color);
}

} // namespace nnscope
