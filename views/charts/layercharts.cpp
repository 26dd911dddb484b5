// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/layercharts.h"

#include "model/base/error.h"
#include "model/items/figuretext.h"
#include "model/items/layerrows.h"
#include "model/text/format.h"
#include "model/trace/timing.h"
#include "views/charts/durationplot.h"
#include "views/charts/rankedbars.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int LayerBarPitch = 22;

struct LayerBar {
    Index layer;
    double time; ///< In one inference.
    double share = 0;
    QString name;
    QColor color;
};

Index networkToChart(const Statistics& statistics, const ChartOptions& options)
{
    if (options.inference != NoIndex)
        return statistics.trace->inferences[options.inference].network;
    if (options.network != NoIndex)
        return options.network;
    const auto timed = std::ranges::find_if(statistics.networks, [](const auto& each) { return each.layerTime > 0; });
    return static_cast<Index>(timed - statistics.networks.begin());
}

/// Those that took any time, longest first.
std::vector<LayerBar> layerBars(const Statistics& statistics, Index network, Index inference)
{
    const Trace& trace = *statistics.trace;
    trace.require(Content::LayerTimes);
    std::map<Index, Nanos> times;
    if (inference != NoIndex) {
        for (const Index id : trace.executionsOf(inference))
            times[trace.layerOf(trace.executions[id])] += trace.costOf(trace.executions[id]);
        times.erase(NoIndex);
    } else if (network < trace.networks.size()) {
        for (const Index layer : trace.networks[network].layers)
            times[layer] = statistics.layers[layer].time.total;
    }
    std::vector<LayerBar> bars;
    double whole = 0;
    for (const auto& [layer, time] : times) {
        whole += static_cast<double>(time);
        if (time > 0)
            bars.push_back({layer, inference == NoIndex ? perInference(statistics, layer) : static_cast<double>(time)});
    }
    if (bars.empty()) {
        throw Error(u"No layer has a timed run, so there is nothing to chart. The figures cover %1."_s.arg(
            statistics.describeCoverage()));
    }
    for (LayerBar& bar : bars)
        bar.share = static_cast<double>(times[bar.layer]) / whole;
    std::ranges::stable_sort(bars, std::greater(), &LayerBar::time);
    return bars;
}

void paintLayerBars(QCPPainter& painter, QSize size, const std::vector<LayerBar>& bars, const QString& measure,
                    const Theme& theme)
{
    QCustomPlot plot;
    stylePlot(plot, theme, 12);
    const AxisUnit unit(bars.front().time);
    std::vector<RankedBar> ranked;
    for (const LayerBar& bar : bars) {
        ranked.push_back({bar.name, unit.of(bar.time), bar.color,
                          formatDuration(bar.time) + u" · "_s + formatPercent(bar.share), theme.text});
    }
    plotRankedBars(plot, ranked, size.width());
    plot.yAxis->setTickLabelColor(theme.text);
    plot.xAxis->ticker()->setTickCount(std::max(2, size.width() / 200));
    plot.xAxis->setLabel(u"%1 (%2)"_s.arg(measure, unit.name));
    plot.toPainter(&painter, size.width(), size.height());
}

} // namespace

Chart layersChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics->trace;
    const Theme& theme = options.theme();
    const Index network = networkToChart(*statistics, options);
    std::vector<LayerBar> bars = layerBars(*statistics, network, options.inference);

    constexpr int AroundBars = 190;
    const std::size_t timedLayers = bars.size();
    const int room = options.size ? std::clamp((options.size->height() - AroundBars) / LayerBarPitch, 1, 500) : 25;
    bars.resize(std::min(timedLayers, static_cast<std::size_t>(room)));

    const LayerColors colors(*statistics, options.colorMode, theme);
    double shownShare = 0;
    for (LayerBar& bar : bars) {
        const QString label = timingLabel(trace.timingOf(bar.layer));
        bar.name = trace.layers[bar.layer].displayName + (label.isEmpty() ? label : u" (%1)"_s.arg(label));
        bar.color =
            options.colorMode == ColorMode::Time ? LayerColors::ofShare(bar.share, theme) : colors.of(bar.layer);
        shownShare += bar.share;
    }

    QStringList notes;
    if (bars.size() < timedLayers) {
        notes << u"The top %1 of %2, with %3 of the time"_s.arg(
            formatCount(std::ssize(bars)), countOf(static_cast<std::int64_t>(timedLayers), "timed layer"),
            formatPercent(shownShare));
    }
    if (options.inference == NoIndex) {
        notes << figureNotes(*statistics, network);
    } else {
        const Inference& inference = trace.inferences[options.inference];
        notes << u"Inference %1 alone%2"_s.arg(formatCount(inference.number + 1),
                                               statistics->isIncomplete(inference) ? u", which is incomplete"_s
                                                                                   : QString());
    }
    const QString measure = options.inference == NoIndex ? u"Mean time per inference"_s : u"Time"_s;
    return {network < trace.networks.size() ? u"Time by layer: "_s + trace.networks[network].displayName
                                            : u"Time by layer"_s,
            notes.join(u" · "), colors.legend(), QSize(1000, static_cast<int>(bars.size()) * LayerBarPitch + 48),
            [bars, measure, &theme](QCPPainter& painter, QSize size, bool) {
                paintLayerBars(painter, size, bars, measure, theme);
            }};
}

Chart histogramChart(const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token& stop)
{
    statistics->trace->require(Content::Executions);
    const Theme& theme = options.theme();
    const Index index = options.layer != NoIndex
        ? options.layer
        : layerBars(*statistics, networkToChart(*statistics, options), NoIndex).front().layer;
    const Layer& layer = statistics->trace->layers[index];
    const LayerDurations durations = layerDurations(*statistics, index, stop);
    const Distribution& time = durations.time;
    if (time.count == 0) {
        throw Error(u"%1 has no timed run, so it has no histogram. The figures cover %2."_s.arg(
            layer.displayName, statistics->describeCoverage(layer.network)));
    }

    QStringList notes{u"Median %1, p95 %2, from %3 to %4"_s.arg(formatDuration(time.median), formatDuration(time.p95),
                                                                formatDuration(time.min), formatDuration(time.max)),
                      statistics->describeCoverage(layer.network),
                      timingExplanation(*statistics->trace, statistics->trace->timingOf(index))};
    notes << DurationPlot::markerNote(durations);
    notes.removeAll(QString());
    std::vector<LegendEntry> legend{{theme.inference, u"Runs"_s}, {theme.text, u"Median (dashed)"_s}};
    if (durations.lastBinIsOpen) {
        legend.push_back(
            {theme.outlier,
             u"%1 from %2 to %3"_s.arg(countOf(durations.bins.back().count, "run"),
                                       formatDuration(durations.bins.back().from), formatDuration(time.max))});
    }
    return {u"Durations of "_s + layer.displayName, notes.join(u" · "), legend, QSize(900, 400),
            [durations, &theme](QCPPainter& painter, QSize size, bool) {
                DurationPlot plot(DurationPlot::Histogram, DurationPlot::Full);
                plot.showDurations(durations, {}, theme);
                plot.toPainter(&painter, size.width(), size.height());
            }};
}

} // namespace nnscope
