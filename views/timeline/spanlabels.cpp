// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spanlabels.h"

#include "model/text/format.h"
#include "views/timeline/spancolumns.h"
#include "views/timeline/spantext.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace nnscope {

SpanLabels::SpanLabels(QPainter& painter, Lettering& lettering, const TimelineScene& scene)
    : m_painter(painter)
    , m_lettering(lettering)
    , m_scene(scene)
{
}

void SpanLabels::paintTraits(SpanRef span, const QRectF& rect, const QColor& fill)
{
    const Trace& trace = m_scene.trace();
    const Theme& theme = *m_scene.theme;
    if (span.sort == SpanSort::Execution)
        return;
    if (isActivity(trace, span, Activity::GpuWait))
        m_painter.fillRect(rect, QBrush(Theme::blend(fill, theme.neutral, 0.6), Qt::BDiagPattern));
    if (span.sort == SpanSort::Note)
        m_painter.fillRect(QRectF(rect.topLeft(), QSizeF(2, rect.height())), theme.mark);
    if (span.sort == SpanSort::Life && !hasEnd(trace, span)) {
        const double right = rect.right() + 1;
        const double base = right - std::min(8.0, rect.width());
        fillPolygon({{base, rect.top()},
                     {right, rect.top()},
                     {right, rect.bottom()},
                     {base, rect.bottom()},
                     {right - 1, rect.center().y()}},
                    theme.background);
    }
    const double leastForBorder = isGpuKernel(trace, span) ? 8 : SpanColumns::LeastForText;
    if (rect.width() >= leastForBorder && (span.sort == SpanSort::Unfinished || isEstimatedSpan(trace, span))) {
        m_painter.setPen(QPen(Theme::blend(fill, theme.text, 0.6), 0, Qt::DashLine));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(rect.adjusted(0, 0, -1, -1));
    }
}

void SpanLabels::paintName(const Row& row, SpanRef span, const QRectF& rect, const QColor& fill)
{
    const Trace& trace = m_scene.trace();
    const QString figure = spanFigure(*m_scene.statistics, span);
    QString name = spanName(trace, span);
    if (span.sort == SpanSort::Inference && m_lettering.width(m_painter, name) > rect.width() - 7)
        name = u'#' + name.section(u' ', 1);
    const Maybe<LayerId> layer =
        row.kind == RowKind::GpuKernels || row.kind == RowKind::Gpu ? layerOfSpan(trace, span) : std::nullopt;
    if (layer)
        write(trace.layers[*layer].label, figure, name, rect, fill);
    else if (span.sort == SpanSort::Note)
        write(name, {}, {}, rect, fill);
    else
        write(name, figure, {}, rect, fill);
}

void SpanLabels::paintWait(SpanRef span, const QRectF& rect, const QColor& fill)
{
    const Trace& trace = m_scene.trace();
    paintTraits(span, rect, fill);
    if (rect.width() >= SpanColumns::LeastForText) {
        write(rect.width() >= 120 ? u"Waiting for the GPU"_s : u"Wait"_s, formatDuration(timeOf(trace, span).length()),
              u"in "_s + spanName(trace, {SpanSort::Execution, trace.activities[*span.id].execution}), rect, fill);
    }
}

void SpanLabels::write(const QString& name, const QString& figure, const QString& remark, const QRectF& bar,
                       const QColor& fill)
{
    constexpr double Space = 8;
    if (bar.height() < 13)
        return;
    const QRectF rect = bar.adjusted(4, 0, -3, 0);
    const QColor ink = Theme::textOn(fill);
    const double figureWidth = figure.isEmpty() ? 0 : m_lettering.width(m_painter, figure);

    QRectF rest = rect;
    // A few letters of a name say less than the duration does.
    const bool showsName = figure.isEmpty() || rect.width() >= std::min(64.0, m_lettering.width(m_painter, name));
    if (showsName && rect.height() >= 28) {
        m_lettering.draw(m_painter, {rect.left(), rect.center().y() - 14, rect.width(), 13}, name, ink);
        rest = {rect.left(), rect.center().y() - 1, rect.width(), 13};
    } else if (showsName) {
        const double spared = !figure.isEmpty() && rect.width() - figureWidth >= 140 ? figureWidth + Space + 1 : 0;
        rest.setLeft(rect.left() + m_lettering.draw(m_painter, rect.adjusted(0, 0, -spared, 0), name, ink) + Space);
    }
    if (figure.isEmpty() || figureWidth > rest.width())
        return;
    const QColor faintInk = Theme::blend(ink, fill, 0.2);
    rest.setLeft(rest.left() + m_lettering.draw(m_painter, rest, figure, faintInk) + Space);
    if (!remark.isEmpty() && rest.width() >= 60)
        m_lettering.draw(m_painter, rest, remark, faintInk);
}

void SpanLabels::paintFlag(SpanRef span, const QRectF& rect, double right)
{
    const bool isNote = span.sort == SpanSort::Note;
    const QColor& color = isNote ? m_scene.theme->mark : m_scene.theme->mutedText;
    m_painter.fillRect(QRectF(rect.topLeft(), QSizeF(1, rect.height())), color);
    if (right - rect.left() < 8 || rect.height() < 13)
        return;
    fillPolygon({rect.topLeft(), rect.topLeft() + QPointF(8, 4.5), rect.topLeft() + QPointF(0, 9)}, color);
    const double left = std::max(rect.left() + 11, rect.right() + 3);
    if (right - left > 36)
        m_lettering.draw(m_painter, {left, rect.top(), right - left - 3, rect.height()},
                         spanName(m_scene.trace(), span), isNote ? m_scene.theme->text : color);
}

void SpanLabels::paintAside(const QString& text, const QRectF& room, Qt::Alignment alignment)
{
    m_lettering.draw(m_painter, room.adjusted(6, 0, -6, 0), text,
                     Theme::blend(m_scene.theme->mutedText, m_scene.theme->background, 0.15), alignment);
}

void SpanLabels::fillPolygon(const QPolygonF& polygon, const QColor& color)
{
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawPolygon(polygon);
    m_painter.restore();
}

} // namespace nnscope
