// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/durationcharts.h"

#include "model/base/error.h"
#include "model/text/format.h"
#include "model/trace/timing.h"
#include "views/charts/chartsubject.h"
#include "views/charts/durationplot.h"
#include "views/charts/histogram.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

LayerId layerToChart(const Statistics& statistics, const ChartOptions& options)
{
    if (options.layer)
        return *options.layer;
    const std::vector<LayerId>& layers = statistics.trace->networks[networkToChart(statistics, options)].layers;
    if (layers.empty())
        throw Error(u"The input does not describe the layers of this network."_s);
    return std::ranges::max(layers, {}, [&](LayerId layer) { return statistics.layers[layer].time.typical; });
}

/// Each label lies lower than the one before, to the left of its line where there is room, so that no line crosses it.
void markQuantiles(QCustomPlot& plot, const DurationBins& durations, const Theme& theme, double lineHeight,
                   double width)
{
    const Distribution& time = durations.time;
    double top = plot.yAxis->range().upper;
    const std::pair<QString, Nanos> marks[]{{u"p99"_s, time.p99}, {u"p95"_s, time.p95}, {u"Median"_s, time.median}};
    for (const auto& [name, duration] : marks) {
        const double place = placeInHistogram(durations, duration);
        const QString label = name + u' ' + formatDuration(duration);
        const double room = std::max(0.2, QFontMetrics(plot.font()).horizontalAdvance(label + u"    "_s) / width);
        const bool isOnLeft = place > plot.xAxis->range().lower + plot.xAxis->range().size() * room;
        addLine(plot, {place, 0}, {place, top}, QPen(theme.text, 1, Qt::DashLine));
        addText(plot, {place, top}, Qt::AlignTop | (isOnLeft ? Qt::AlignRight : Qt::AlignLeft), label, theme.text);
        qobject_cast<QCPItemText*>(plot.item())->setBrush(theme.background);
        top -= lineHeight;
    }
}

std::vector<ChartTarget> plotLatency(QCustomPlot& plot, QSize size, const StatisticsPtr& statistics, NetworkId network,
                                     const DurationBins& durations, const Theme& theme)
{
    constexpr double AxesHeight = 48;
    constexpr double AxesWidth = 60;
    const double line = QFontMetrics(plot.font()).height() + 2;
    const double height = std::max(size.height() - AxesHeight, 4 * line);
    const AxisUnit unit = plotHistogram(plot, durations, theme, 3 * line / (height - 3 * line));
    plot.axisRect()->setMinimumMargins({0, 4, 14, 0});
    plot.xAxis->grid()->setVisible(false);
    plot.xAxis->ticker()->setTickCount(std::max(3, size.width() / 130));
    plot.yAxis->setLabel(u"Inferences"_s);
    tickCounts(*plot.yAxis, size.height() / 40);
    markQuantiles(plot, durations, theme, plot.yAxis->range().upper * line / height,
                  std::max(size.width() - AxesWidth, 1.0));

    std::vector<ChartTarget> targets;
    const auto shared = std::make_shared<const DurationBins>(durations);
    for (std::size_t position = 0; position < durations.bins.size(); ++position) {
        const DurationBins::Bin& bin = durations.bins[position];
        if (bin.count == 0)
            continue;
        targets.push_back(
            {.area = QRectF(QPointF(unit.of(bin.from), 0), QPointF(unit.of(bin.to), plot.yAxis->range().upper)),
             .description = describeBin(durations, bin, "inference") + u"\nClick for the slowest"_s,
             .inference = Maybe<InferenceId>(bin.slowest),
             .holds = [statistics, network, shared, position](const Inference& inference) {
                 return inference.network == network && statistics->covers(inference)
                     && shared->binOf(inference.span().length()) == position;
             }});
    }
    return targets;
}

std::vector<LegendEntry> openBinLegend(const DurationBins& durations, const char* noun, const Theme& theme)
{
    if (!durations.lastBinIsOpen)
        return {};
    return {{theme.outlier, describeBin(durations, durations.bins.back(), noun)}};
}

QString joinedNotes(QStringList notes)
{
    notes.removeAll(QString());
    return notes.join(u" · ");
}

} // namespace

Chart histogramChart(const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token& stop)
{
    statistics->trace->require(Content::Executions);
    const Theme& theme = options.theme();
    const LayerId index = layerToChart(*statistics, options);
    const Layer& layer = statistics->trace->layers[index];
    const LayerDurations durations = layerDurations(*statistics, index, stop);
    const Distribution& time = durations.time;
    if (durations.bins.empty()) {
        throw Error(u"%1 has no timed execution, so it has no histogram. The figures cover %2."_s.arg(
            layer.label, statistics->describeCoverage(layer.network)));
    }

    Chart chart;
    chart.network = layer.network;
    chart.title = u"Durations of "_s + layer.label;
    chart.subtitle = joinedNotes({u"Median %1, p95 %2"_s.arg(formatDuration(time.median), formatDuration(time.p95)),
                                  timingExplanation(*statistics->trace, layer.timing), histogramMarkerNote(durations)});
    chart.coverage = statistics->describeCoverage(layer.network);
    if (formatDuration(time.min) != formatDuration(time.max) && statistics->allowsConclusions(layer.network)) {
        chart.finding =
            u"%1 takes from %2 to %3"_s.arg(layer.label, formatDuration(time.min), formatDuration(time.max));
    }
    chart.legend = openBinLegend(durations, "execution", theme);
    chart.legend.insert(chart.legend.begin(), {{theme.inference, u"Executions"_s}, {theme.text, u"Median (dashed)"_s}});
    chart.bodySize = {900, 400};
    chart.paintBody = [durations, &theme](QCPPainter& painter, QSize size, bool) {
        DurationPlot plot(DurationPlot::Histogram, DurationPlot::Full);
        plot.showDurations(durations, {}, theme);
        plot.toPainter(&painter, size.width(), size.height());
        return std::vector<ChartTarget>();
    };
    return chart;
}

Chart latencyChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    constexpr std::int64_t FewestForP99 = 100;
    const Trace& trace = *statistics->trace;
    trace.require(Content::Inferences);
    const Theme& theme = options.theme();
    const NetworkId network = networkToChart(*statistics, options);
    const DurationBins durations = inferenceBins(*statistics, network);
    const Distribution& time = durations.time;
    if (durations.bins.empty()) {
        throw Error(u"No inference is timed by itself, so there is no distribution. The figures cover %1."_s.arg(
            statistics->describeCoverage(network)));
    }

    const bool isEstimated = statistics->networks[network].estimated;
    Chart chart = chartOfNetwork(*statistics, network, u"Latency"_s);
    chart.coverage = statistics->describeCoverage(network);
    if (formatDuration(time.min) != formatDuration(time.max)) {
        chart.finding = u"Inferences take from %1 to %2%3"_s.arg(formatDuration(time.min), formatDuration(time.max),
                                                                 isEstimated ? u" (estimated)"_s : QString());
    }
    chart.subtitle = joinedNotes({isEstimated ? u"Estimated from the extent of asynchronous work"_s : QString(),
                                  time.count < FewestForP99 ? u"Too few inferences for a firm p99"_s : QString(),
                                  histogramMarkerNote(durations)});
    chart.legend = openBinLegend(durations, "inference", theme);
    chart.bodySize = {900, 400};
    chart.fillPlot = [statistics, network, durations, &theme](QCustomPlot& plot, QSize size) {
        return plotLatency(plot, size, statistics, network, durations, theme);
    };
    return chart;
}

} // namespace nnscope
