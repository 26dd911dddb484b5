// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/charttable.h"

#include "views/charts/durationcharts.h"
#include "views/charts/efficiencychart.h"
#include "views/charts/layercharts.h"
#include "views/charts/memorychart.h"
#include "views/graph/graphchart.h"
#include "views/timeline/timelinecharts.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

template <auto Make>
Chart runToEnd(const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token&)
{
    return Make(statistics, options);
}

} // namespace

const std::vector<ChartKind>& chartTable()
{
    using enum ChartKind::Subject;
    using enum ChartKind::RangeUse;
    const auto inPanel = [](ChartId id, const QString& name, const QString& label, const ChartMaker& make) {
        return ChartKind{id, name, label, OfNetwork, LimitsFigures, make, {}, ChartKind::Panel};
    };
    static const std::vector<ChartKind> table{
        {ChartId::Timeline, u"timeline"_s, u"Timeline"_s, OfNetwork | OfInference, Zooms, runToEnd<timelineChart>},
        // A bitmap cannot be zoomed or searched, so its graph has to fit a page.
        {ChartId::Graph, u"graph"_s, u"Graph"_s, OfNetwork, LimitsFigures, runToEnd<graphChart>,
         runToEnd<foldedGraphChart>},
        {ChartId::Layers, u"layers"_s, u"Time by layer"_s, OfNetwork | OfInference, LimitsFigures,
         runToEnd<layersChart>},
        inPanel(ChartId::Kinds, u"kinds"_s, u"Time by kind"_s, runToEnd<kindsChart>),
        inPanel(ChartId::Kernels, u"kernels"_s, u"Time by kernel"_s, runToEnd<kernelsChart>),
        inPanel(ChartId::Latency, u"latency"_s, u"Latency"_s, runToEnd<latencyChart>),
        inPanel(ChartId::Efficiency, u"efficiency"_s, u"Efficiency"_s, runToEnd<efficiencyChart>),
        inPanel(ChartId::Memory, u"memory"_s, u"Memory"_s, runToEnd<memoryChart>),
        {ChartId::Inferences, u"inferences"_s, u"Inferences"_s, OfNetwork, Zooms, inferencesChart},
        {ChartId::Histogram, u"histogram"_s, u"Histogram of a layer"_s, OfNetwork | OfLayer, LimitsFigures,
         histogramChart},
        {ChartId::Counters, u"counters"_s, u"Counters"_s, OfNetwork | OfInference, Zooms, runToEnd<countersChart>},
        {ChartId::Difference, u"difference"_s, u"Difference by kind"_s},
        {ChartId::Changes, u"changes"_s, u"Largest changes"_s},
        {ChartId::MedianInferences, u"median-inferences"_s, u"Median inferences"_s},
        {ChartId::Trend, u"trend"_s, u"Trend"_s},
    };
    return table;
}

const ChartKind& kindOf(const ChartOffer& offer)
{
    return *std::ranges::find(chartTable(), offer.id, &ChartKind::id);
}

ChartMaker makerOf(const ChartOffer& offer)
{
    return offer.ownMaker ? offer.ownMaker : kindOf(offer).make;
}

} // namespace nnscope
