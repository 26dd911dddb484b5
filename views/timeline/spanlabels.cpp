// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/spanlabels.h"

#include "model/text/format.h"
#include "views/timeline/spancolumns.h"
#include "views/timeline/spantext.h"

#include <QPainter>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double LeastTextHeight = 13;

} // namespace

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
    // Where every position is an estimate, the note above the rows says enough.
    if (span.sort == SpanSort::Execution && !span.isRun()) {
        if (const Maybe<LayerId> layer = layerOfSpan(trace, span); !layer || !trace.layers[*layer].isPlacedInOrder)
            return;
    }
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
    constexpr double LeastForDigit = 11;
    if (rect.width() < LeastForDigit || rect.height() < LeastTextHeight)
        return;
    const Trace& trace = m_scene.trace();
    if (span.sort == SpanSort::Note) {
        m_lettering.draw(m_painter, rect.adjusted(4, 0, -3, 0), spanName(trace, span), Theme::textOn(fill));
        return;
    }
    const bool hasFigure = rect.width() >= SpanColumns::LeastForText && (span.last || !span.isRun());
    const QString figure = hasFigure ? spanFigure(*m_scene.statistics, span) : QString();
    const QStringList name = m_scene.names.ofSpan(*m_scene.statistics, span);
    const Maybe<LayerId> layer = row.shown().kind == RowKind::GpuKernels ? layerOfSpan(trace, span) : std::nullopt;
    if (layer)
        write(m_scene.names.ofLayer(trace, *layer), figure, name, rect, fill);
    else if (span.sort == SpanSort::Life)
        write(name, figure, {describeLife(trace, NetworkId(*span.id))}, rect, fill);
    else
        write(name, figure, {}, rect, fill, span.isRun() || span.sort == SpanSort::Inference);
}

void SpanLabels::paintWait(SpanRef span, const QRectF& rect, const QColor& fill)
{
    const Trace& trace = m_scene.trace();
    paintTraits(span, rect, fill);
    if (rect.width() >= SpanColumns::LeastForText) {
        write({u"Waiting for the GPU"_s, u"Wait"_s}, formatDuration(timeOf(trace, span).length()),
              {u"in "_s + spanName(trace, {SpanSort::Execution, trace.activities[*span.id].execution})}, rect, fill);
    }
}

void SpanLabels::write(const QStringList& name, const QString& figure, const QStringList& remark, const QRectF& bar,
                       const QColor& fill, bool isBold)
{
    constexpr double Space = 8;
    constexpr double Line = 13;
    if (bar.height() < LeastTextHeight)
        return;
    const double padding = bar.width() < SpanColumns::LeastForText ? 2 : 4;
    const QRectF rect = bar.adjusted(padding, 0, 1 - padding, 0);
    const QColor ink = Theme::textOn(fill);
    bool hasFigure = !figure.isEmpty() && m_lettering.width(m_painter, figure) <= rect.width();

    const bool isStrong = isBold && hasFigure;
    if (isStrong)
        m_painter.setFont(timelineFont(true));
    QRectF rest = rect;
    if (const QString form = m_lettering.fitting(m_painter, name, rect.width()); !form.isEmpty()) {
        if (hasFigure && rect.height() >= 2 * Line) {
            rest = {rect.left(), rect.center().y(), rect.width(), Line};
            m_lettering.draw(m_painter, rest.translated(0, -Line), form, ink);
        } else {
            rest.setLeft(rect.left() + m_lettering.draw(m_painter, rect, form, ink) + Space);
            // A bare number would be read as a part of the figure.
            hasFigure = hasFigure && std::ranges::any_of(form, [](QChar letter) { return letter.isLetter(); });
        }
    }
    if (isStrong)
        m_painter.setFont(timelineFont());
    if (!hasFigure || m_lettering.width(m_painter, figure) > rest.width())
        return;
    rest.setLeft(rest.left() + m_lettering.draw(m_painter, rest, figure, ink) + Space);
    if (const QString form = m_lettering.fitting(m_painter, remark, rest.width()); !form.isEmpty())
        m_lettering.draw(m_painter, rest, form, ink);
}

void SpanLabels::paintFlag(SpanRef span, const QRectF& rect, double right)
{
    const bool isNote = span.sort == SpanSort::Note;
    const QColor& color = isNote ? m_scene.theme->mark : m_scene.theme->mutedText;
    m_painter.fillRect(QRectF(rect.topLeft(), QSizeF(1, rect.height())), color);
    if (right - rect.left() < 8 || rect.height() < LeastTextHeight)
        return;
    fillPolygon({rect.topLeft(), rect.topLeft() + QPointF(8, 4.5), rect.topLeft() + QPointF(0, 9)}, color);
    const double left = std::max(rect.left() + 11, rect.right() + 3);
    if (right - left > 36)
        m_lettering.draw(m_painter, {left, rect.top(), right - left - 3, rect.height()},
                         spanName(m_scene.trace(), span), isNote ? m_scene.theme->text : color);
}

void SpanLabels::paintAside(const QString& text, const QRectF& room, Qt::Alignment alignment)
{
    m_lettering.draw(m_painter, room.adjusted(6, 0, -6, 0), text, m_scene.theme->mutedText, alignment);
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
