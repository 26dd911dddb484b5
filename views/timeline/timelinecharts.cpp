// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinecharts.h"

#include "model/base/error.h"
#include "model/report/figuretext.h"
#include "model/text/format.h"
#include "views/charts/chartsubject.h"
#include "views/charts/plotstyle.h"
#include "views/timeline/inferencebars.h"
#include "views/timeline/rowarranger.h"
#include "views/timeline/scenepainter.h"
#include "views/timeline/spansearch.h"
#include "views/timeline/spantext.h"

#include <QtMath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int TimeChartWidth = 1200;

TimeRange chartedRange(const Trace& trace, const ChartOptions& options)
{
    TimeRange range = trace.extent;
    if (options.range)
        range = *options.range;
    else if (options.inference)
        range = withMargin(trace.inferences[*options.inference].span());
    if (!range.overlaps(trace.extent)) {
        throw Error(
            u"The time range lies outside the run, which is %1 long."_s.arg(formatDuration(trace.extent.length())));
    }
    range.begin = std::max(range.begin, trace.extent.begin);
    range.end = std::max(std::min(range.end, trace.extent.end), range.begin + 1);
    return range;
}

/// The row of notes cuts their text to fit, so they are spelled out.
QString describeNotes(const Trace& trace, TimeRange range)
{
    constexpr int MostSpelled = 6;
    constexpr qsizetype LongestSpelled = 200;
    QString text;
    int count = 0;
    for (const Note& note : trace.notes) {
        if (!note.span.overlaps(range) || ++count > MostSpelled)
            continue;
        text +=
            u" Note %1: “%2”"_s.arg(describePlace(trace, note.span), cutShort(printable(note.text), LongestSpelled));
    }
    return count > MostSpelled ? text + u" And %1."_s.arg(countOf(count - MostSpelled, "more note")) : text;
}

/// Walks the spans of each thread until it finds one of the network.
bool threadRanNetwork(const Trace& trace, const Thread& thread, NetworkId network)
{
    for (std::size_t position = 0, size = thread.executions.size(); position < size; ++position) {
        const Maybe<LayerId> layer = trace.layerOf(trace.executions[ExecutionId(thread.executions.at(position))]);
        if (layer && trace.layers[*layer].network == network)
            return true;
    }
    bool found = false;
    thread.inferences.forEach([&](Index id) { found = found || trace.inferences[InferenceId(id)].network == network; });
    return found;
}

/// The widest bars, since a page has to hold the text of each.
std::vector<ChartTarget> targetsOf(const TimelineScene& scene)
{
    constexpr std::size_t MostTargets = 600;
    std::vector<std::pair<QRectF, SpanRef>> bars;
    SpanColumns columns(scene.scale.visible, static_cast<int>(scene.scale.width));
    for (const Row& row : scene.rows.all()) {
        for (const Band& band : scene.bandsOf(row)) {
            scene.gather(band, columns);
            for (const SpanColumns::Run& run : columns.runs()) {
                const QRectF area(band.rect.left() + run.first, band.rect.top(), run.end - run.first,
                                  band.rect.height());
                // A run without ends has no times to tell.
                if (!band.isStrip && (run.last || band.grouping == Grouping::None))
                    bars.emplace_back(area, band.spanOf(run));
            }
        }
    }
    std::ranges::stable_sort(bars, std::greater(), [](const auto& bar) { return bar.first.width(); });
    bars.resize(std::min(bars.size(), MostTargets));
    std::vector<ChartTarget> targets;
    for (const auto& [area, span] : bars) {
        targets.push_back({area, describeSpan(*scene.statistics, span), scene.layersOf({nullptr, span}),
                           span.sort == SpanSort::Inference ? Maybe<InferenceId>(span.id) : std::nullopt});
    }
    return targets;
}

/// Those that have rows of their own, the costliest first.
std::vector<LayerId> rankedLayers(const Statistics& statistics, Maybe<NetworkId> network)
{
    const Trace& trace = *statistics.trace;
    std::vector<LayerId> layers;
    for (const LayerId layer : trace.layers.ids()) {
        if (hostOf(trace, layer) == layer && trace.tallyOf(layer).count > 0
            && (!network || trace.layers[layer].network == network))
            layers.push_back(layer);
    }
    return statistics.costliestFirst(std::move(layers));
}

/// Rows are stretched a little, or squeezed as far as it takes, so that a picture of any size has them all.
Chart chartOfRows(const StatisticsPtr& statistics, const ChartOptions& options, RowOptions rowOptions, int room)
{
    constexpr double TallestBody = 12'000;
    TimelineScene scene;
    scene.statistics = statistics;
    scene.theme = &options.theme();
    scene.colors = LayerColors(*statistics, options.colorMode, options.theme());
    scene.scale.visible = chartedRange(*statistics->trace, options);
    scene.selected.layer = options.layer;
    scene.selectedLayers = presentOf<LayerId>({options.layer});
    scene.filter = statistics->coverage.range;
    rowOptions.pictured = scene.scale.visible;
    scene.rows = arrangeRows(*statistics, rowOptions);
    const double natural = scene.rows.height();
    if (natural == 0)
        throw Error(u"Every row of the timeline is hidden, or empty in the time range."_s);
    // The first name of a sort makes the short forms of all, which the GUI thread is then spared.
    for (const Row& row : scene.rows.all()) {
        const SpanRef span =
            nearestSpan(scene.trace(), scene.rows.tracksOf(row), row.sort(), middleOf(scene.scale.visible));
        if (const SpanRef bar = scene.rows.barOf(row, span))
            scene.names.ofSpan(*statistics, bar);
    }

    Chart chart;
    chart.subtitle = capitalised(describePlace(*statistics->trace, scene.scale.visible)) + u'.';
    chart.bodySize = {TimeChartWidth,
                      qCeil(std::clamp(natural, static_cast<double>(room), TallestBody) + TimelineScene::RulerHeight)};
    chart.paintBody = [scene, rowOptions](QCPPainter& painter, QSize size, bool) mutable {
        scene.size = size;
        rowOptions.room = scene.room();
        scene.rows = arrangeRows(*scene.statistics, rowOptions, scene.rows);
        scene.divideWidth();
        scene.rows.scaleTo(std::min(scene.room(), scene.rows.height() * (rowOptions.withSpans ? 1.5 : 10)));
        ScenePlot plot;
        Lettering lettering;
        paintScene(painter, plot, lettering, scene);
        return targetsOf(scene);
    };
    return chart;
}

std::vector<LegendEntry> inferenceLegend(const Statistics& statistics, Maybe<NetworkId> network, const Theme& theme)
{
    const auto anyHas = [&](auto count) {
        return network ? statistics.networks[*network].*count > 0
                       : std::ranges::any_of(statistics.networks, [&](const auto& each) { return each.*count > 0; });
    };
    std::vector<LegendEntry> legend{{theme.inference, u"Inference"_s}};
    if (anyHas(&NetworkStatistics::outliers))
        legend.push_back({theme.outlier, u"Outlier"_s});
    if (anyHas(&NetworkStatistics::warmUp))
        legend.push_back({theme.neutral, u"Warm-up"_s});
    if (anyHas(&NetworkStatistics::incomplete))
        legend.push_back({inferenceColor(statistics, Inference(), theme), u"Incomplete"_s});
    return legend;
}

} // namespace

Chart timelineChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    return timelineChartWith({}, {}, statistics, options);
}

Chart timelineChartWith(RowChoices choices, std::set<RowKey> toggled, const StatisticsPtr& statistics,
                        const ChartOptions& options)
{
    const Trace& trace = *statistics->trace;
    trace.require(Content::Timeline);
    RowOptions rows{.arrangement = options.arrangement, .network = options.network, .selectedLayer = options.layer};
    // The file may have been read anew since they were chosen.
    std::erase_if(choices.pinned, [&](const RowKey& key) { return !key.fits(trace); });
    rows.choices = std::move(choices);
    rows.toggled = std::move(toggled);
    const std::vector<LayerId> ranked = rankedLayers(*statistics, options.network);
    if (options.arrangement == Arrangement::ByLayer && options.top && *options.top < std::ssize(ranked))
        rows.onlyLayers = {ranked.begin(), ranked.begin() + std::max(*options.top, 1)};
    for (Index thread = 0; options.network && thread < trace.threads.size(); ++thread) {
        if (!threadRanNetwork(trace, trace.threads[thread], *options.network))
            rows.hiddenThreads.insert(thread);
    }
    Chart chart = chartOfRows(statistics, options, rows, 0);
    chart.network = options.network;
    chart.title = u"Timeline"_s;
    if (options.inference && !options.range)
        chart.title += u" of "_s + spanName(trace, {SpanSort::Inference, options.inference}).toLower();
    if (options.network && trace.networks.size() > 1)
        chart.title += u": "_s + trace.networks[*options.network].label;
    if (options.inference && !options.range)
        chart.finding = findingOfInference(*statistics, *options.inference);
    chart.coverage = u"Layer figures cover "_s + statistics->describeCoverage(options.network);
    chart.subtitle = (QStringList(chart.subtitle) + spanCaveats(*statistics)).join(u' ');
    if (!rows.onlyLayers.empty())
        chart.subtitle += u" Rows are the costliest %1 of %2."_s.arg(formatCount(std::ssize(rows.onlyLayers)),
                                                                     countOf(std::ssize(ranked), "layer"));
    if (!rows.choices.hidden.empty())
        chart.subtitle += u" %1 hidden."_s.arg(countOf(std::ssize(rows.choices.hidden), "row is", "rows are"));
    chart.subtitle += describeNotes(trace, chartedRange(trace, options));
    chart.legend = LayerColors(*statistics, options.colorMode, options.theme()).legend();
    for (const LegendEntry& entry : inferenceLegend(*statistics, options.network, options.theme()))
        chart.legend.push_back(entry);
    return chart;
}

Chart countersChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics->trace;
    const auto sampled =
        std::ranges::count_if(trace.counters, [](const Counter& each) { return !each.samples.empty(); })
        + std::ssize(trace.device) + (statistics->inferenceRate.samples.empty() ? 0 : 1);
    if (sampled == 0)
        throw Error(trace.whyNo(Content::Tracks));
    Chart chart = chartOfRows(statistics, options, {.toggled = {{RowKind::Device}}, .withSpans = false},
                              static_cast<int>(std::clamp<std::int64_t>(sampled * 90, 200, 900)));
    chart.title = u"Counters"_s;
    chart.subtitle +=
        u" Each track runs from 0 to the figure at its top."_s + describeNotes(trace, chartedRange(trace, options));
    chart.legend = {{options.theme().accent, u"Value"_s}};
    return chart;
}

Chart inferencesChart(const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token& stop)
{
    const Trace& trace = *statistics->trace;
    trace.require(Content::Inferences);
    Maybe<NetworkId> network = options.network;
    if (!network) {
        const auto first =
            std::ranges::find_if(trace.networks, [](const Network& each) { return !each.inferences.empty(); });
        network = options.inference ? trace.inferences[*options.inference].network
                                    : NetworkId(first - trace.networks.begin());
    }
    const InferenceBars bars(statistics, *network, options.range, stop);
    if (bars.empty())
        throw Error(options.range ? u"No inference lies in the time range."_s : u"There are no inferences to chart."_s);

    const NetworkStatistics& figures = statistics->networks[*network];
    Chart chart;
    chart.network = network;
    chart.title = u"Inferences of "_s + trace.networks[*network].label;
    chart.coverage = u"The figures cover "_s + statistics->describeCoverage(network);
    chart.subtitle = figures.time.count == 0
        ? u"There is no typical inference."_s
        : u"The dashed line is the typical inference, %1."_s.arg(formatDuration(figures.time.typical));
    if (figures.outliers > 0 && !options.range) {
        chart.finding = u"%1 of %2 took unusually long; the typical one takes %3"_s.arg(
            formatCount(figures.outliers), countOf(figures.time.count, "inference"), typicalText(figures));
    }
    if (figures.estimated)
        chart.subtitle += u' ' + AsyncCaveat.toString();
    if (const InferenceBars::Bar worst = bars.fitted(1).front(); worst.length > bars.top())
        chart.subtitle += u" Bars are cut off at the top; the longest is %1."_s.arg(formatDuration(worst.length));
    if (bars.count() > 500)
        chart.subtitle += u" Where bars merge, the slowest is shown."_s;
    chart.subtitle += describeNotes(trace, options.range.value_or(trace.extent));
    chart.legend = inferenceLegend(*statistics, network, options.theme());
    chart.bodySize = {960, 360};
    chart.paintBody = [bars, theme = &options.theme(), selected = options.inference](QCPPainter& painter, QSize size,
                                                                                     bool) {
        const QMargins margins(72, 8, 24, 40);
        const QSize area = size.shrunkBy(margins).expandedTo({1, 1});
        QCustomPlot plot;
        stylePlot(plot, *theme, 11);
        fixMargins(plot, margins);
        plot.xAxis->setLabel(u"Inference"_s);
        plot.xAxis->grid()->setVisible(false);
        plot.yAxis->setLabel(u"Duration"_s);
        bars.addTo(plot, area, *theme, selected);
        tickCounts(*plot.xAxis, area.width() / (plot.xAxis->range().upper < 1000 ? 32 : 80));
        tickDurations(*plot.yAxis, area.height() / 40);
        plot.toPainter(&painter, size.width(), size.height());
        return std::vector<ChartTarget>();
    };
    return chart;
}

} // namespace nnscope
