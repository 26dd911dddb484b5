// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/layercharts.h"

#include "model/analysis/blocks/layergroups.h"
#include "model/analysis/parts.h"
#include "model/base/error.h"
#include "model/text/format.h"
#include "model/text/shortnames.h"
#include "model/trace/timing.h"
#include "views/charts/chartsubject.h"
#include "views/charts/rankedbars.h"

#include <map>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct TimeBar {
    QString name;
    QString fullName;
    double time = 0; ///< In one inference.
    std::vector<LayerId> layers;
    bool isRest = false; ///< It holds what has no name, and gets no colour.
    QColor color;
    QString caption;
    QString qualifier{};
};

struct TimeBars {
    Maybe<NetworkId> network{};
    Maybe<InferenceId> inference{}; ///< Absent for the typical one.
    GroupBy by = GroupBy::Layer;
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
        if (time > 0) {
            bars.push_back({.name = layer.label,
                            .fullName = layer.displayName,
                            .time = time,
                            .layers = {*id},
                            .qualifier = timingLabel(layer.timing)});
        }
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

std::vector<ChartTarget> plotTimeBars(QCustomPlot& plot, QSize size, const TimeBars& ranking, const Theme& theme)
{
    const AxisUnit unit(ranking.bars.front().time);
    std::vector<RankedBar> ranked;
    std::vector<ChartTarget> targets;
    for (const TimeBar& bar : ranking.bars) {
        targets.push_back({QRectF(0, static_cast<double>(ranked.size()) - 0.5, unit.of(ranking.bars.front().time), 1),
                           bar.fullName + u'\n' + bar.caption, bar.layers});
        ranked.push_back({bar.name, unit.of(bar.time), bar.color, bar.caption, theme.text, 0, bar.qualifier});
    }
    plot.yAxis->setTickLabelColor(theme.text);
    plot.xAxis->ticker()->setTickCount(std::max(2, size.width() / 200));
    plot.xAxis->setLabel(
        (!ranking.inference ? u"Time in the typical inference (%1)"_s : u"Time (%1)"_s).arg(unit.name));
    plotRankedBars(plot, ranked, size);
    return targets;
}

const char* nounOfBars(GroupBy by)
{
    return by == GroupBy::Block ? "block" : by == GroupBy::Kind ? "kind" : by == GroupBy::Kernel ? "kernel" : "layer";
}

/// Bars whose shares read the same are named together.
QString findingOfBars(const TimeBars& ranking, double whole)
{
    const std::vector<TimeBar>& bars = ranking.bars;
    const QString share = formatPercent(bars.front().time / whole);
    const auto end =
        std::ranges::find_if(bars, [&](const TimeBar& bar) { return formatPercent(bar.time / whole) != share; });
    if (bars.size() < 2 || std::any_of(bars.begin(), end, std::mem_fn(&TimeBar::isRest)))
        return {};
    QStringList names;
    for (const TimeBar& bar : bars)
        names << bar.name;
    const std::vector<QStringList> forms = shortFormsOf(names);
    const auto nameAt = [&](std::size_t place) {
        constexpr qsizetype LongestInTitle = 48;
        const auto fits = [](const QString& form) { return form.size() <= LongestInTitle; };
        const QString name = *std::find_if(forms[place].begin(), forms[place].end() - 1, fits);
        return bars[place].qualifier.isEmpty() ? name : u"%1 (%2)"_s.arg(name, bars[place].qualifier);
    };
    const std::int64_t tied = end - bars.begin();
    const QString subject = tied == 1 ? nameAt(0) + u" takes"_s
        : tied == 2                   ? u"%1 and %2 each take"_s.arg(nameAt(0), nameAt(1))
                                      : countOf(tied, nounOfBars(ranking.by)) + u" each take"_s;
    // A layer of unknown kind may be of this one.
    const bool isLeast = ranking.by == GroupBy::Kind && std::ranges::any_of(bars, &TimeBar::isRest);
    return u"%1 %2%3 of the layers' time"_s.arg(subject, isLeast ? u"at least "_s : QString(), share);
}

/// A scale is shown whole. Of backends and kinds, it names those that have a bar.
std::vector<LegendEntry> colorBars(const Statistics& statistics, ColorMode mode, const Theme& theme,
                                   std::vector<TimeBar>& bars, double whole)
{
    const LayerColors colors(statistics, mode, theme);
    for (TimeBar& bar : bars) {
        bar.color = bar.isRest        ? theme.neutral
            : mode == ColorMode::Time ? LayerColors::ofShare(bar.time / whole, theme)
                                      : colors.of(bar.layers.back());
    }
    std::vector<LegendEntry> legend = colors.legend();
    std::erase_if(legend, [&](const LegendEntry& entry) {
        return mode != ColorMode::Time && std::ranges::count(bars, entry.color, &TimeBar::color) == 0;
    });
    return legend;
}

Chart chartOfBars(const Statistics& statistics, const ChartOptions& options, TimeBars ranking)
{
    constexpr int UsualBars = 25;
    const Theme& theme = options.theme();
    std::vector<TimeBar>& bars = ranking.bars;
    const auto sumOfBars = [&bars] {
        return std::accumulate(bars.begin(), bars.end(), 0.0,
                               [](double sum, const TimeBar& bar) { return sum + bar.time; });
    };
    const double whole =
        !ranking.inference ? static_cast<double>(statistics.networks[*ranking.network].layerTime) : sumOfBars();

    const char* noun = nounOfBars(ranking.by);
    Chart chart = chartOfNetwork(statistics, *ranking.network, u"Time by "_s + QLatin1StringView(noun));
    if (statistics.allowsConclusions(*ranking.network))
        chart.finding = findingOfBars(ranking, whole);
    if (ranking.inference) {
        const Inference& inference = statistics.trace->inferences[*ranking.inference];
        const QString number = formatCount(inference.number + 1);
        const bool isIncomplete = statistics.isIncomplete(inference);
        chart.coverage.clear();
        prependNote(chart,
                    u"Inference %1 alone%2"_s.arg(number, isIncomplete ? u", which is incomplete"_s : QString()));
        chart.finding =
            isIncomplete || chart.finding.isEmpty() ? QString() : chart.finding + u" in inference "_s + number;
    }
    const std::int64_t count = std::ssize(bars);
    const int shown = barsToShow(options, bars.size(), UsualBars);
    if (shown < count) {
        bars.resize(static_cast<std::size_t>(shown));
        prependNote(chart,
                    u"The top %1 of %2, with %3 of the time"_s.arg(
                        formatCount(shown), countOf(count, ranking.by == GroupBy::Layer ? "timed layer" : noun),
                        formatPercent(sumOfBars() / whole)));
    }

    for (TimeBar& bar : bars)
        bar.caption.prepend(formatDuration(bar.time) + u" · "_s + formatPercent(bar.time / whole));
    // A block has layers of several kinds.
    chart.legend =
        colorBars(statistics, ranking.by == GroupBy::Block ? ColorMode::Time : options.colorMode, theme, bars, whole);
    chart.bodySize = {1000, shown * RankedBarPitch + 48};
    chart.fillPlot = [ranking, &theme](QCustomPlot& plot, QSize size) {
        return plotTimeBars(plot, size, ranking, theme);
    };
    chart.hasRows = true;
    return chart;
}

TimeBars rankingOfParts(const Statistics& statistics, const ChartOptions& options, GroupBy by)
{
    statistics.trace->require(Content::LayerTimes);
    const NetworkId network = networkToChart(statistics, options);
    TimeBars ranking{network, std::nullopt, by, barsOfParts(statistics, network, by)};
    requireTimedLayers(statistics, ranking);
    return ranking;
}

} // namespace

Chart layersChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    statistics->trace->require(Content::LayerTimes);
    const NetworkId network = networkToChart(*statistics, options);
    const TimeBars ranking{network, options.inference, GroupBy::Layer,
                           barsOfLayers(*statistics, network, options.inference)};
    requireTimedLayers(*statistics, ranking);
    return chartOfBars(*statistics, options, ranking);
}

Chart blocksChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    TimeBars ranking = rankingOfParts(*statistics, options, GroupBy::Block);
    const LayerGroups& groups = statistics->groupsOf(*ranking.network);
    if (groups.blocks.size() < 2)
        throw Error(u"This network does not divide into blocks."_s);
    // The other views know a block by all of its layers, timed or not.
    for (TimeBar& bar : ranking.bars) {
        const LayerId costliest = bar.layers.back();
        bar.fullName = groups.pathTo(costliest);
        bar.layers = groups.blockOf(costliest).layers;
        std::stable_partition(bar.layers.begin(), bar.layers.end(),
                              [costliest](LayerId layer) { return layer != costliest; });
        bar.caption.clear();
    }
    return chartOfBars(*statistics, options, ranking);
}

QString findingOfBlocks(const Statistics& statistics, NetworkId network)
{
    const GroupBy by = statistics.groupsOf(network).blocks.size() > 1 ? GroupBy::Block : GroupBy::Layer;
    const Nanos whole = statistics.networks[network].layerTime;
    if (whole == 0 || !statistics.allowsConclusions(network))
        return {};
    return findingOfBars({network, std::nullopt, by, barsOfParts(statistics, network, by)}, static_cast<double>(whole));
}

Chart kindsChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    const TimeBars ranking = rankingOfParts(*statistics, options, GroupBy::Kind);
    if (std::ranges::all_of(ranking.bars, &TimeBar::isRest))
        throw Error(u"The input does not say what kinds its layers are. Open the run's report or model with it."_s);
    return chartOfBars(*statistics, options, ranking);
}

Chart kernelsChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    const TimeBars ranking = rankingOfParts(*statistics, options, GroupBy::Kernel);
    if (std::ranges::all_of(ranking.bars, &TimeBar::isRest))
        throw Error(
            u"The input has no times of kernels. They come with a profiler's full report, from the backends that time theirs."_s);
    return chartOfBars(*statistics, options, ranking);
}

} // namespace nnscope
