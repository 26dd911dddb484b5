// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/trendchart.h"

#include "model/text/format.h"
#include "views/charts/plotstyle.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::array LineColors{
    OperatorFamily::Normalisation, OperatorFamily::Convolution,          OperatorFamily::Pooling,
    OperatorFamily::Elementwise,   OperatorFamily::DepthwiseConvolution, OperatorFamily::Other};

using TimeInRun = std::function<std::optional<Nanos>(std::size_t run)>;

/// The runs count from 1 on the axis.
void addTrendLine(QCPAxisRect& panel, const Trend& trend, const TimeInRun& timeIn, const QColor& color, int width)
{
    const double pixelsPerRun = width / static_cast<double>(trend.runs.size());
    QCPGraph* line = panel.parentPlot()->addGraph(panel.axis(QCPAxis::atBottom), panel.axis(QCPAxis::atLeft));
    line->setPen(QPen(color, pixelsPerRun < 6 ? 1 : 1.5));
    line->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, color, std::clamp(pixelsPerRun / 2, 2.0, 6.0)));
    line->setAdaptiveSampling(false);
    for (std::size_t run = 0; run < trend.runs.size(); ++run) {
        const std::optional<Nanos> time = timeIn(run);
        line->addData(static_cast<double>(run + 1), time ? static_cast<double>(*time) : qQNaN());
        const double top = static_cast<double>(time.value_or(0)) * 1.12;
        line->valueAxis()->setRangeUpper(std::max(line->valueAxis()->range().upper, top));
    }
}

void markBeforeRun(QCPAxisRect& panel, std::size_t run, const QPen& pen)
{
    auto* line = new QCPItemStraightLine(panel.parentPlot());
    line->setClipAxisRect(&panel);
    for (QCPItemPosition* point : {line->point1, line->point2}) {
        point->setAxes(panel.axis(QCPAxis::atBottom), panel.axis(QCPAxis::atLeft));
        point->setCoords(static_cast<double>(run) + 0.5, point == line->point1 ? 0 : 1e9);
    }
    line->setPen(pen);
    line->setAntialiased(false);
}

void frameTrendPanel(QCPAxisRect& panel, const Trend& trend, const Theme& theme, QSize size, const QString& label)
{
    QCPAxis& runs = *panel.axis(QCPAxis::atBottom);
    QCPAxis& time = *panel.axis(QCPAxis::atLeft);
    for (QCPAxis* axis : {&runs, &time}) {
        styleAxis(*axis, theme, panel.parentPlot()->font());
        axis->grid()->setLayer(u"grid"_s);
    }
    runs.setRange(0.5, static_cast<double>(trend.runs.size()) + 0.5);
    runs.grid()->setVisible(false);
    tickCounts(runs, size.width() / 45);
    time.setLabel(label);
    tickDurations(time, size.height() / 80);
    panel.setMinimumMargins({0, 6, 14, 0});

    for (const Trend::ModelChange& change : trend.modelChanges)
        markBeforeRun(panel, change.run, QPen(theme.mutedText, 1, Qt::DotLine));
    for (const Trend::Change& change : trend.changes)
        markBeforeRun(panel, change.run, QPen(theme.mutedText, 1, Qt::DashLine));
}

QString describeTrendRun(const Trend& trend, std::size_t run, const std::vector<Index>& layers)
{
    const Trend::Run& own = trend.runs[run];
    QStringList lines{u"Run %1: %2"_s.arg(QString::number(run + 1), own.title),
                      own.time ? trend.figureName() + u": "_s + formatDuration(*own.time) : u"It cannot be used."_s};
    for (const Index layer : layers) {
        if (const std::optional<Nanos> time = trend.layers[layer].timeIn(run))
            lines << trend.layers[layer].label + u": "_s + formatDuration(*time);
    }
    return lines.join(u'\n');
}

void plotTrendLayers(QCustomPlot& plot, QSize size, const Trend& trend, const std::vector<Index>& layers,
                     const Theme& theme)
{
    auto* panel = new QCPAxisRect(&plot);
    plot.plotLayout()->addElement(1, 0, panel);
    plot.plotLayout()->setRowStretchFactors({2, 3});
    plot.plotLayout()->setRowSpacing(0);
    auto* margins = new QCPMarginGroup(&plot);
    for (QCPAxisRect* each : plot.axisRects())
        each->setMarginGroup(QCP::msLeft | QCP::msRight, margins);
    // The first of the legend is drawn last, and so lies on top.
    for (std::size_t position = layers.size(); position-- > 0;) {
        addTrendLine(
            *panel, trend, [&](std::size_t run) { return trend.layers[layers[position]].timeIn(run); },
            theme.family(LineColors[position]), size.width());
    }
    frameTrendPanel(*panel, trend, theme, size, u"Layers"_s);
}

std::vector<ChartTarget> plotTrend(QCustomPlot& plot, QSize size, const Trend& trend, const std::vector<Index>& layers,
                                   const Theme& theme)
{
    addTrendLine(
        *plot.axisRect(), trend, [&](std::size_t run) { return trend.runs[run].time; }, theme.text, size.width());
    frameTrendPanel(*plot.axisRect(), trend, theme, size, u"Inference"_s);
    if (!layers.empty())
        plotTrendLayers(plot, size, trend, layers, theme);
    plot.axisRects().constLast()->axis(QCPAxis::atBottom)->setLabel(u"Run"_s);

    std::vector<ChartTarget> targets;
    for (std::size_t run = 0; run < trend.runs.size(); ++run) {
        targets.push_back({.area = QRectF(static_cast<double>(run) + 0.5, 0, 1, plot.yAxis->range().upper),
                           .description = describeTrendRun(trend, run, layers)});
    }
    return targets;
}

QString trendSubtitle(const Trend& trend)
{
    constexpr std::size_t MostNamed = 3;
    std::vector<Trend::Change> largest = trend.changes;
    std::ranges::stable_sort(largest, std::greater(),
                             [](const Trend::Change& change) { return std::abs(change.after - change.before); });
    largest.resize(std::min(largest.size(), MostNamed));
    QStringList sentences;
    for (const Trend::Change& change : largest) {
        sentences << u"%1: %2 → %3 at run %4."_s.arg(trend.subjectOf(change), formatDuration(change.before),
                                                     formatDuration(change.after), QString::number(change.run + 1));
    }
    if (!trend.changes.empty())
        sentences << u"A dashed line marks each lasting change."_s;
    if (!trend.modelChanges.empty())
        sentences << u"A dotted line marks where layers were added or removed."_s;
    return sentences.join(u' ');
}

} // namespace

Chart trendChart(const TrendPtr& trend, const ChartOptions& options)
{
    const Theme& theme = options.theme();
    const std::vector<Index> layers = trend->layersToShow(LineColors.size());
    Chart chart;
    chart.title = trend->headline();
    chart.subtitle = trendSubtitle(*trend);
    chart.source = u"%1 to %2"_s.arg(trend->runs.front().title, trend->runs.back().title);
    chart.legend = {{theme.text, trend->figureName()}};
    for (std::size_t position = 0; position < layers.size(); ++position)
        chart.legend.push_back({theme.family(LineColors[position]), trend->layers[layers[position]].label});
    chart.hasColumns = true;
    chart.bodySize = {1000, 480};
    chart.fillPlot = [trend, layers, &theme](QCustomPlot& plot, QSize size) {
        return plotTrend(plot, size, *trend, layers, theme);
    };
    return chart;
}

} // namespace nnscope
