// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/ribbon.h"

#include "model/text/shortnames.h"
#include "views/charts/changestyle.h"
#include "views/charts/plotstyle.h"
#include "views/common/widgettext.h"

#include <map>

namespace nnscope {
namespace {

class RibbonPainter {
public:
    RibbonPainter(QPainter& painter, const QCPAxis& axis, const Ribbon& ribbon, const Theme& theme)
        : m_painter(painter)
        , m_axis(axis)
        , m_ribbon(ribbon)
        , m_theme(theme)
    {
    }

    /// Returns where each change is, the parts of a fused layer together.
    std::map<Index, QRectF> drawLane(const Ribbon::Lane& lane, const QRectF& area, const QRectF& captionArea)
    {
        drawFitting(lane.captions, captionArea, Qt::AlignLeft, m_theme.text);
        m_painter.fillRect(QRectF(area.topLeft(), QPointF(xOf(lane.inference.length), area.bottom())), m_theme.grid);
        const ShortNames names(labelsIn(lane));
        std::map<Index, QRectF> places;
        // Flagged spans come last, so that their neighbours cannot hide those thinner than a pixel.
        for (const bool flagged : {false, true}) {
            double paintedTo = 0;
            for (const InferenceSpans::Span& span : lane.inference.spans) {
                const ChangeStatus status = span.change ? m_ribbon.statusOf(*span.change) : ChangeStatus::Same;
                const double left = xOf(span.time.begin);
                const double right = xOf(span.time.end);
                if ((status != ChangeStatus::Same) != flagged || right < paintedTo)
                    continue;
                const double width = right - left;
                const QRectF box(left, area.top(), width > 3 ? width - 1 : std::max(width, 1.0), area.height());
                const bool overlaps = left < paintedTo - 2;
                paintedTo = box.right();
                const QColor fill = colorOf(status, m_theme);
                m_painter.fillRect(box, fill);
                if (!span.change)
                    continue;
                if (const QRectF room = box.adjusted(3, 0, -3, 0); !overlaps && room.width() > 0)
                    drawFitting(names.formsOf(lane.trace.layers[*span.layer].label), room, Qt::AlignHCenter,
                                Theme::textOn(fill));
                m_targets.push_back(m_ribbon.targetOf(*span.change));
                m_targets.back().area = box;
                places[*span.change] |= box;
            }
        }
        return places;
    }

    void drawBands(const std::map<Index, QRectF>& above, const std::map<Index, QRectF>& below)
    {
        m_painter.save();
        // Smoothing costs as much as the edges are long, and shows only in a small picture.
        constexpr double TallestSmoothed = 1100;
        m_painter.setRenderHint(QPainter::Antialiasing, m_axis.axisRect()->height() <= TallestSmoothed);
        m_painter.setPen(Qt::NoPen);
        for (const auto& [change, upper] : above) {
            const ChangeStatus status = m_ribbon.statusOf(change);
            if (!below.contains(change) || status == ChangeStatus::Unmatched
                || (status == ChangeStatus::Same && upper.width() < 3))
                continue;
            m_painter.setBrush(Theme::translucent(colorOf(status, m_theme), status == ChangeStatus::Same ? 56 : 96));
            const QRectF lower = below.at(change);
            m_painter.drawPolygon(
                QPolygonF({upper.bottomLeft(), upper.bottomRight(), lower.topRight(), lower.topLeft()}));
        }
        m_painter.restore();
    }

    std::vector<ChartTarget> takeTargets()
    {
        std::ranges::sort(m_targets, {},
                          [](const ChartTarget& target) { return std::pair(target.area.top(), target.area.left()); });
        return std::move(m_targets);
    }

private:
    double xOf(Nanos time) const { return m_axis.coordToPixel(static_cast<double>(time)); }

    static QStringList labelsIn(const Ribbon::Lane& lane)
    {
        QStringList labels;
        for (const InferenceSpans::Span& span : lane.inference.spans) {
            if (span.layer)
                labels << lane.trace.layers[*span.layer].label;
        }
        labels.removeDuplicates();
        return labels;
    }

    void drawFitting(const QStringList& forms, const QRectF& room, Qt::Alignment side, const QColor& color)
    {
        const QString text = fittingForm(forms, m_painter.fontMetrics(), room.width());
        if (text.isEmpty())
            return;
        m_painter.setPen(color);
        m_painter.drawText(room, (side | Qt::AlignVCenter).toInt() | Qt::TextSingleLine | Qt::TextDontClip, text);
    }

    QPainter& m_painter;
    const QCPAxis& m_axis;
    const Ribbon& m_ribbon;
    const Theme& m_theme;
    std::vector<ChartTarget> m_targets;
};

/// Layers that overlap in time reach beyond the inference when they are laid end to end.
Nanos reachOfLane(const Ribbon::Lane& lane)
{
    const std::vector<InferenceSpans::Span>& spans = lane.inference.spans;
    return std::max<Nanos>({1, lane.inference.length, spans.empty() ? 0 : spans.back().time.end});
}

} // namespace

std::vector<ChartTarget> paintRibbon(QCPPainter& painter, QSize size, const Ribbon& ribbon, const Theme& theme)
{
    const int line = painter.fontMetrics().height();
    QCustomPlot plot;
    stylePlot(plot, theme, painter.fontInfo().pixelSize());
    fixMargins(plot, {6, line + 4, 6, line + 8});
    plot.yAxis->setVisible(false);
    plot.xAxis->grid()->setVisible(false);
    plot.xAxis->setRange(0, static_cast<double>(std::max(reachOfLane(ribbon.upper), reachOfLane(ribbon.lower))));
    tickDurations(*plot.xAxis, std::min(size.width() / 70, 8));
    plot.toPainter(&painter, size.width(), size.height());

    const QRectF lanes = QRectF(plot.axisRect()->rect()).adjusted(0, 0, 0, -line - 5);
    const QSizeF lane(lanes.width(), std::min(lanes.height() * 0.36, 5.0 * line));
    const QSizeF caption(lanes.width(), line);
    RibbonPainter drawing(painter, *plot.xAxis, ribbon, theme);
    const auto above = drawing.drawLane(ribbon.upper, {lanes.topLeft(), lane}, {{lanes.left(), 1}, caption});
    const auto below = drawing.drawLane(ribbon.lower, {{lanes.left(), lanes.bottom() - lane.height()}, lane},
                                        {{lanes.left(), lanes.bottom() + 2}, caption});
    if (ribbon.hasBands)
        drawing.drawBands(above, below);
    return drawing.takeTargets();
}

} // namespace nnscope
