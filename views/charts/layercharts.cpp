// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/layercharts.h"

#include "model/analysis/parts.h"
#include "model/base/error.h"
#include "model/report/figuretext.h"
#include "model/report/layerrows.h"
#include "model/text/format.h"
#include "model/trace/timing.h"
#include "views/charts/chartsubject.h"
#include "views/charts/rankedbars.h"

#include <map>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int TimeBarPitch = 22;

struct TimeBar {
    QString name;
    QString fullName;
    double time = 0; ///< In one inference.
    std::vector<LayerId> layers;
    bool isRest = false; ///< It holds what has no name, and gets no colour.
    QColor color;
    QString caption;
};

struct TimeBars {
    Maybe<NetworkId> network{};
    Maybe<InferenceId> inference{}; ///< Absent for the typical one.
    const char* noun = nullptr;
    std::vector<TimeBar> bars; ///< The longest first.
};

void requireTimedLayers(const Statistics& statistics, const TimeBars& ranking)
{
    if (ranking.bars.empty()) {
        throw Error(u"No layer has a timed execution, so there is nothing to chart. The figures cover %1."_s.arg(
            statistics.describeCoverage(ranking.network)));
    }
}

std::vector<TimeBar> barsOfLayers(const Statistics& statistics, NetworkId network, Maybe<InferenceId> inference)
{
    const Trace& trace = *statistics.trace;
    std::map<Maybe<LayerId>, double> times;
    if (inference) {
        for (const ExecutionId id : trace.executionsOf(*inference))
            times[trace.layerOf(trace.executions[id])] += static_cast<double>(trace.costOf(trace.executions[id]));
        times.erase(std::nullopt);
    } else {
        for (const LayerId layer : trace.networks[network].layers)
            times[layer] = static_cast<double>(statistics.layers[layer].time.typical);
    }

    std::vector<TimeBar> bars;
    for (const auto& [id, time] : times) {
        const Layer& layer = trace.layers[*id];
        const QString timing = timingLabel(layer.timing);
        if (time > 0)
            bars.push_back({timing.isEmpty() ? layer.label : u"%1 (%2)"_s.arg(layer.label, timing),
                            layer.displayName,
                            time,
                            {*id}});
    }
    std::ranges::stable_sort(bars, std::greater(), &TimeBar::time);
    return bars;
}

std::vector<TimeBar> barsOfParts(const Statistics& statistics, NetworkId network, GroupBy by)
{
    std::vector<TimeBar> bars;
    for (TimePart& part : partsOf(statistics, statistics.trace->networks[network].layers, by)) {
        std::erase_if(part.members, [](const TimePart::Member& member) { return member.time == 0; });
        const std::vector<LayerId> layers = part.layers();
        if (part.time > 0)
            bars.push_back({part.name,
                            part.name,
                            static_cast<double>(part.time),
                            layers,
                            part.isRest,
                            {},
                            u" · "_s + countOf(std::ssize(layers), "layer")});
    }
    return bars;
}

std::vector<ChartTarget> plotTimeBars(QCustomPlot& plot, int width, const TimeBars& ranking, const Theme& theme)
{
    const AxisUnit unit(ranking.bars.front().time);
    std::vector<RankedBar> ranked;
    std::vector<ChartTarget> targets;
    for (const TimeBar& bar : ranking.bars) {
        targets.push_back({QRectF(0, static_cast<double>(ranked.size()) - 0.5, unit.of(ranking.bars.front().time), 1),
                           bar.fullName + u'\n' + bar.caption, bar.layers});
        ranked.push_back({bar.name, unit.of(bar.time), bar.color, bar.caption, theme.text});
    }
    plotRankedBars(plot, ranked, width);
    plot.yAxis->setTickLabelColor(theme.text);
    plot.xAxis->ticker()->setTickCount(std::max(2, width / 200));
    plot.xAxis->setLabel(
        (!ranking.inference ? u"Time in the typical inference (%1)"_s : u"Time (%1)"_s).arg(unit.name));
    return targets;
}

QStringList coverageOfBars(const Statistics& statistics, const TimeBars& ranking)
{
    if (!ranking.inference)
        return figureNotes(statistics, ranking.network);
    const Inference& inference = statistics.trace->inferences[*ranking.inference];
    return {u"Inference %1 alone%2"_s.arg(formatCount(inference.number + 1),
                                          statistics.isIncomplete(inference) ? u", which is incomplete"_s : QString())};
}

Chart chartOfBars(const Statistics& statistics, const ChartOptions& options, const QString& title, TimeBars ranking)
{
    const Theme& theme = options.theme();
    std::vector<TimeBar>& bars = ranking.bars;
    const auto sumOfBars = [&bars] {
        return std::accumulate(bars.begin(), bars.end(), 0.0,
                               [](double sum, const TimeBar& bar) { return sum + bar.time; });
    };
    const double whole =
        !ranking.inference ? static_cast<double>(statistics.networks[*ranking.network].layerTime) : sumOfBars();

    constexpr int AroundBars = 216;
    const int room = options.size ? std::clamp((options.size->height() - AroundBars) / TimeBarPitch, 1, 500) : 25;
    QStringList notes;
    if (const std::int64_t count = std::ssize(bars); count > room) {
        bars.resize(static_cast<std::size_t>(room));
        notes << u"The top %1 of %2, with %3 of the time"_s.arg(formatCount(room), countOf(count, ranking.noun),
                                                                formatPercent(sumOfBars() / whole));
    }
    notes << coverageOfBars(statistics, ranking);

    const LayerColors colors(statistics, options.colorMode, theme);
    for (TimeBar& bar : bars) {
        const double share = bar.time / whole;
        bar.caption.prepend(formatDuration(bar.time) + u" · "_s + formatPercent(share));
        bar.color = bar.isRest                     ? theme.neutral
            : options.colorMode == ColorMode::Time ? LayerColors::ofShare(share, theme)
                                                   : colors.of(bar.layers.back());
    }
    return {.title = title + u": "_s + statistics.trace->networks[*ranking.network].label,
            .subtitle = notes.join(u" · "),
            .legend = colors.legend(),
            .bodySize = QSize(1000, static_cast<int>(bars.size()) * TimeBarPitch + 48),
            .fillPlot = [ranking, &theme](QCustomPlot& plot,
                                          QSize size) { return plotTimeBars(plot, size.width(), ranking, theme); },
            .hasRows = true,
            .network = ranking.network};
}

} // namespace

Chart layersChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    statistics->trace->require(Content::LayerTimes);
    const NetworkId network = networkToChart(*statistics, options);
    const TimeBars ranking{network, options.inference, "timed layer",
                           barsOfLayers(*statistics, network, options.inference)};
    requireTimedLayers(*statistics, ranking);
    return chartOfBars(*statistics, options, u"Time by layer"_s, ranking);
}

Chart kindsChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics->trace;
    trace.require(Content::LayerTimes);
    const NetworkId network = networkToChart(*statistics, options);
    const TimeBars ranking{network, std::nullopt, "kind", barsOfParts(*statistics, network, GroupBy::Kind)};
    requireTimedLayers(*statistics, ranking);
    if (std::ranges::all_of(ranking.bars, &TimeBar::isRest))
        throw Error(u"The input does not say what kinds its layers are. Open the run's report or model with it."_s);
    return chartOfBars(*statistics, options, u"Time by kind"_s, ranking);
}

Chart kernelsChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics->trace;
    trace.require(Content::LayerTimes);
    const NetworkId network = networkToChart(*statistics, options);
    const TimeBars ranking{network, std::nullopt, "kernel", barsOfParts(*statistics, network, GroupBy::Kernel)};
    requireTimedLayers(*statistics, ranking);
    if (std::ranges::all_of(ranking.bars, &TimeBar::isRest))
        throw Error(
            u"The input has no times of kernels. They come with a profiler's full report, from the backends that time theirs."_s);
    return chartOfBars(*statistics, options, u"Time by kernel"_s, ranking);
}

} // namespace nnscope
