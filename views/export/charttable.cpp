// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/charttable.h"

#include "views/charts/changecharts.h"
#include "views/charts/changestyle.h"
#include "views/charts/durationcharts.h"
#include "views/charts/efficiencychart.h"
#include "views/charts/inferencechart.h"
#include "views/charts/layercharts.h"
#include "views/charts/memorychart.h"
#include "views/charts/rankingchart.h"
#include "views/charts/trendchart.h"
#include "views/graph/graphchart.h"
#include "views/timeline/timelinecharts.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Adapts a chart's function, which takes only the part of the source that it is of, and a stop token only if it heeds
/// one.
template <auto Make, auto Part = &ChartSource::statistics>
Chart chartFrom(const ChartSource& source, const ChartOptions& options, const std::stop_token& stop)
{
    if constexpr (requires { Make(source.*Part, options, stop); })
        return Make(source.*Part, options, stop);
    else
        return Make(source.*Part, options);
}

Chart graphOfSource(const ChartSource& source, ChartOptions options, const std::stop_token&)
{
    if (!source.pair)
        return graphChart(source.statistics, options);
    options.network = source.pair->comparison.networks.after;
    return graphChartAsIn({.overlay = changeOverlay(*source.pair, options.theme())}, source.pair->after, options);
}

} // namespace

const std::vector<ChartKind>& chartTable()
{
    using enum ChartKind::Source;
    using enum ChartKind::Subject;
    using enum ChartKind::RangeUse;
    using enum ChartKind::Showing;
    constexpr auto Pair = &ChartSource::pair;
    static const std::vector<ChartKind> table{
        {u"timeline"_s,
         u"Timeline"_s,
         chartFrom<timelineChart>,
         OfRun,
         InOwnView,
         {OfNetwork, OfInference, OfTop},
         Zooms},
        // A bitmap cannot be zoomed or searched, so its graph has to fit a page.
        {u"graph"_s,
         u"Graph"_s,
         graphOfSource,
         {OfRun, OfComparison},
         InOwnView,
         OfNetwork,
         LimitsFigures,
         chartFrom<foldedGraphChart>},
        {u"layers"_s, u"Time by layer"_s, chartFrom<layersChart>, OfRun, OnPage, {OfNetwork, OfInference, OfTop}},
        {u"blocks"_s, u"Time by block"_s, chartFrom<blocksChart>, OfRun, {InPanel, OnPage}, {OfNetwork, OfTop}},
        {u"kinds"_s, u"Time by kind"_s, chartFrom<kindsChart>, OfRun, {InPanel, OnPage}, {OfNetwork, OfTop}},
        {u"kernels"_s, u"Time by kernel"_s, chartFrom<kernelsChart>, OfRun, {InPanel, OnPage}, {OfNetwork, OfTop}},
        {u"latency"_s, u"Latency"_s, chartFrom<latencyChart>, OfRun, InPanel},
        {u"efficiency"_s, u"Efficiency"_s, chartFrom<efficiencyChart>},
        {u"memory"_s, u"Memory"_s, chartFrom<memoryChart>},
        {u"inferences"_s, u"Inferences"_s, chartFrom<inferencesChart>, OfRun, InOwnView, OfNetwork, Zooms},
        {u"inference"_s, u"Slow inference"_s, chartFrom<inferenceChart>, OfRun, InOwnView, {OfNetwork, OfInference}},
        {u"histogram"_s, u"Histogram of a layer"_s, chartFrom<histogramChart>, OfRun, InOwnView, {OfNetwork, OfLayer}},
        {u"counters"_s, u"Counters"_s, chartFrom<countersChart>, OfRun, InOwnView, {OfNetwork, OfInference}, Zooms},
        {u"difference"_s, u"Difference by kind"_s, chartFrom<differenceChart, Pair>, OfComparison, OnPage, OfTop},
        {u"changes"_s, u"Largest changes"_s, chartFrom<largestChangesChart, Pair>, OfComparison, OnPage, OfTop},
        {u"median-inferences"_s,
         u"Median inferences"_s,
         chartFrom<medianInferencesChart, Pair>,
         OfComparison,
         OnPage,
         {}},
        {u"trend"_s, u"Trend"_s, chartFrom<trendChart, &ChartSource::trend>, OfTrend, InOwnView, {}},
        {u"ranking"_s, u"Ranking"_s, chartFrom<rankingChart, &ChartSource::ranking>, OfRanking, InOwnView, {}},
    };
    return table;
}

bool ChartKind::takesTop(const ChartOptions& options) const
{
    return subjects.testFlag(OfTop) && (range != Zooms || options.arrangement == Arrangement::ByLayer);
}

const ChartKind& chartNamed(const QString& name)
{
    return *std::ranges::find(chartTable(), name, &ChartKind::name);
}

QStringList chartNames(ChartKind::Source source)
{
    QStringList names;
    for (const ChartKind& chart : chartTable()) {
        if ((chart.sources & source) != 0)
            names << chart.name;
    }
    return names;
}

ChartMaker makerOf(const ChartOffer& offer)
{
    return offer.ownMaker ? offer.ownMaker : chartNamed(offer.name).make;
}

} // namespace nnscope
