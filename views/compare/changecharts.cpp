// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/changecharts.h"

#include "model/text/format.h"
#include "views/compare/changestyle.h"

#include <QPainter>

#include <cmath>
#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double ChangeMargin = 8;
constexpr int ExportedChanges = 20;

/// Maps times to the width of a plot.
struct ChangeAxis {
    QRectF plot;
    TimeRange range;

    double xOf(Nanos time) const
    {
        const auto length = static_cast<double>(std::max<Nanos>(range.length(), 1));
        return plot.left() + plot.width() * static_cast<double>(time - range.begin) / length;
    }
};

void drawCell(QPainter& painter, const QRectF& cell, Qt::Alignment alignment, const QString& text, const QColor& color)
{
    painter.setPen(color);
    painter.drawText(cell, (alignment | Qt::AlignVCenter).toInt() | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(cell.width())));
}

void drawChangeAxis(QPainter& painter, const ChangeAxis& axis, const ChangeScene& scene, bool isSigned)
{
    const double least = static_cast<double>(axis.range.length()) * 80 / std::max(axis.plot.width(), 1.0);
    Nanos step = 1;
    for (int turn = 0; static_cast<double>(step) < least; ++turn)
        step = turn % 3 == 1 ? step / 2 * 5 : step * 2;
    for (Nanos time = axis.range.begin / step * step; time <= axis.range.end; time += step) {
        const double x = std::floor(axis.xOf(time));
        painter.fillRect(QRectF(x, axis.plot.top(), 1, axis.plot.height()),
                         time == 0 ? scene.theme.border : scene.theme.grid);
        const QString label = time == 0 ? u"0"_s : isSigned ? formatChange(time) : formatDuration(time);
        const double half = painter.fontMetrics().horizontalAdvance(label) / 2.0 + 2;
        if (x + half <= scene.size.width()) {
            drawCell(painter, {x - half, axis.plot.bottom() + 2, 2 * half, 1.0 * painter.fontMetrics().height()},
                     Qt::AlignHCenter, label, scene.theme.mutedText);
        }
    }
}

ChangeStatus statusOfSpan(const ChangeScene& scene, const MedianInference::Span& span)
{
    return span.change == NoIndex ? ChangeStatus::Same : scene.pair.comparison.layers[span.change].status;
}

/// Returns where each change is, the parts of a fused layer together.
std::map<Index, QRectF> drawMedianLane(QPainter& painter, const ChangeScene& scene, const ChangeAxis& lane,
                                       const Trace& trace, const MedianInference& median,
                                       std::vector<ChangeArea>& areas)
{
    const QRectF& plot = lane.plot;
    painter.fillRect(QRectF(plot.left(), plot.top(), lane.xOf(median.length) - plot.left(), plot.height()),
                     scene.theme.panel);
    std::map<Index, QRectF> places;
    // Flagged spans come last, so that their neighbours cannot hide those thinner than a pixel.
    for (const bool flagged : {false, true}) {
        double paintedTo = 0;
        for (const MedianInference::Span& span : median.spans) {
            const ChangeStatus status = statusOfSpan(scene, span);
            const bool isCurrent = span.change != NoIndex && span.change == scene.current;
            const double left = lane.xOf(span.time.begin);
            const double right = lane.xOf(span.time.end);
            if ((status != ChangeStatus::Same) != flagged || (right < paintedTo && !isCurrent))
                continue;
            const double width = right - left;
            const QRectF box(left, plot.top(), width > 3 ? width - 1 : std::max(width, 1.0), plot.height());
            paintedTo = box.right();
            const QColor fill = colorOf(status, scene.theme);
            painter.fillRect(box, fill);
            if (span.change == NoIndex)
                continue;
            if (width > 60) {
                drawCell(painter, box.adjusted(4, 0, -4, 0), Qt::AlignHCenter, trace.layers[span.layer].displayName,
                         Theme::textOn(fill));
            }
            areas.push_back({box, span.change});
            places[span.change] |= box;
        }
    }
    return places;
}

Chart changeChart(const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options, ChangePainter paint)
{
    Chart chart;
    const NetworkComparison& comparison = pair->comparison;
    chart.subtitle = u"%1. %2. %3"_s.arg(runs, comparison.headline(), comparedCoverage(*pair));
    if (comparison.commonShift)
        chart.subtitle += u" Common shift: %1."_s.arg(formatRelativeChange(*comparison.commonShift));
    for (const QString& warning : comparison.warnings)
        chart.subtitle += u' ' + warning;
    chart.legend = changeLegend(comparison, options.theme());
    chart.paintBody = [pair, paint, theme = options.theme()](QPainter& painter, QSize size, bool) {
        paint(painter, {*pair, theme, size});
    };
    return chart;
}

} // namespace

std::vector<ChangeArea> paintLargestChanges(QPainter& painter, const ChangeScene& scene)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const QRectF whole(QPointF(), scene.size);
    const double bottom = whole.height() - metrics.height() - 6;
    const auto fitting = static_cast<std::size_t>(std::max(bottom / (metrics.height() + 5), 0.0));
    const std::vector<LayerChange>& layers = scene.pair.comparison.layers;
    std::vector<Index> shown;
    ChangeAxis axis;
    int nameWidth = 0;
    int captionWidth = 0;
    for (Index change = 0; change < layers.size() && shown.size() < fitting; ++change) {
        const LayerChange& layer = layers[change];
        if (!layer.isMeasured || layer.change() == 0)
            continue;
        shown.push_back(change);
        axis.range = axis.range.united({layer.change(), layer.change()});
        nameWidth = std::max(nameWidth, metrics.horizontalAdvance(layer.name) + 2);
        captionWidth = std::max(captionWidth, metrics.horizontalAdvance(changeCaption(layer)) + 2);
    }
    if (shown.empty()) {
        drawCell(painter, whole, Qt::AlignHCenter, u"No layer's median time differs."_s, scene.theme.mutedText);
        return {};
    }

    const double names = std::min<double>(nameWidth, whole.width() * 0.3);
    const double captions = std::min<double>(captionWidth, whole.width() * 0.35);
    const double rowHeight = std::min(bottom / static_cast<double>(shown.size()), metrics.height() * 2.0);
    axis.plot = {names + 2 * ChangeMargin, 0, whole.width() - names - captions - 4 * ChangeMargin,
                 rowHeight * static_cast<double>(shown.size())};
    drawChangeAxis(painter, axis, scene, true);

    std::vector<ChangeArea> areas;
    for (const Index change : shown) {
        const LayerChange& layer = layers[change];
        const QRectF row(0, rowHeight * static_cast<double>(areas.size()), whole.width(), rowHeight);
        if (change == scene.current) {
            QColor tint = scene.theme.accent;
            tint.setAlpha(48);
            painter.fillRect(row, tint);
        }
        const double left = axis.xOf(std::min<Nanos>(layer.change(), 0));
        const double right = axis.xOf(std::max<Nanos>(layer.change(), 0));
        painter.fillRect(QRectF(left, row.top() + rowHeight * 0.18, std::max(right - left, 1.0), rowHeight * 0.64),
                         colorOf(layer.status, scene.theme));
        const QColor text = layer.status == ChangeStatus::Same ? scene.theme.mutedText : scene.theme.text;
        drawCell(painter, {ChangeMargin, row.top(), names, rowHeight}, Qt::AlignRight, layer.name, text);
        drawCell(painter, {axis.plot.right() + ChangeMargin, row.top(), captions, rowHeight}, Qt::AlignRight,
                 changeCaption(layer), text);
        areas.push_back({row, change});
    }
    return areas;
}

std::vector<ChangeArea> paintMedianInferences(QPainter& painter, const ChangeScene& scene)
{
    const ComparedPair& pair = scene.pair;
    const double line = painter.fontMetrics().height();
    const double labels = painter.fontMetrics().horizontalAdvance(u"Before"_s) + 2 * ChangeMargin;
    const ChangeAxis axis{
        {labels, line + 4, scene.size.width() - labels - 2 * ChangeMargin, scene.size.height() - 3 * line - 12},
        {0, std::max(pair.beforeMedian.length, pair.afterMedian.length)}};
    drawChangeAxis(painter, {axis.plot.adjusted(0, 0, 0, line + 2), axis.range}, scene, false);

    std::vector<ChangeArea> areas;
    const double laneHeight = std::min(axis.plot.height() * 0.36, 3 * line);
    const auto drawSide = [&](const QString& side, const Trace& trace, const MedianInference& median, double top,
                              double captionTop) {
        const QRectF lane(labels, top, axis.plot.width(), laneHeight);
        drawCell(painter, {0, top, labels - ChangeMargin, laneHeight}, Qt::AlignRight, side, scene.theme.text);
        drawCell(painter, {labels + 4, captionTop, lane.width(), line}, Qt::AlignLeft,
                 u"Inference %1: %2%3"_s.arg(formatCount(median.number + 1), formatDuration(median.length),
                                             median.estimated ? u" (placed by estimate)"_s : QString()),
                 scene.theme.mutedText);
        return drawMedianLane(painter, scene, {lane, axis.range}, trace, median, areas);
    };
    auto above = drawSide(u"Before"_s, *pair.before->trace, pair.beforeMedian, axis.plot.top(), 2);
    auto below = drawSide(u"After"_s, *pair.after->trace, pair.afterMedian, axis.plot.bottom() - laneHeight,
                          axis.plot.bottom() + 1);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const auto& [change, upper] : above) {
        const ChangeStatus status = pair.comparison.layers[change].status;
        if (!below.contains(change) || (status == ChangeStatus::Same && upper.width() < 3 && change != scene.current))
            continue;
        QColor band = colorOf(status, scene.theme);
        band.setAlpha(change == scene.current ? 160 : status == ChangeStatus::Same ? 56 : 96);
        painter.setBrush(band);
        const QRectF lower = below[change];
        painter.drawPolygon(QPolygonF({upper.bottomLeft(), upper.bottomRight(), lower.topRight(), lower.topLeft()}));
    }
    painter.setPen(QPen(scene.theme.text, 2));
    painter.setBrush(Qt::NoBrush);
    for (const ChangeArea& area : areas) {
        if (area.change == scene.current)
            painter.drawRect(area.rectangle);
    }
    painter.restore();
    return areas;
}

Chart largestChangesChart(const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options)
{
    Chart chart = changeChart(pair, runs, options, paintLargestChanges);
    chart.title = u"Largest changes in median time per inference"_s;
    const auto rows = static_cast<int>(std::clamp<std::size_t>(pair->comparison.layers.size(), 4, ExportedChanges));
    chart.bodySize = {960, 24 + 22 * rows};
    return chart;
}

Chart medianInferencesChart(const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options)
{
    Chart chart = changeChart(pair, runs, options, paintMedianInferences);
    chart.title = u"The median inference before and after, in wall-clock time"_s;
    chart.bodySize = {1100, 220};
    return chart;
}

} // namespace nnscope
