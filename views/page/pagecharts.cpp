// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/base/error.h"
#include "model/text/format.h"
#include "views/export/charttable.h"
#include "views/graph/graphchart.h"
#include "views/graph/graphfitting.h"
#include "views/page/sections.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void addChartIfAny(PageSection& section, const QString& name, const StatisticsPtr& statistics,
                   const ChartOptions& options, PageFigure::Layout layout, const std::stop_token& stop)
{
    if (stop.stop_requested())
        return;
    const auto makeThemed = [&](const ChartOptions& themed) {
        return chartNamed(name).make({statistics}, themed, stop);
    };
    try {
        section.parts.emplace_back(PageFigure(makeThemed, options, layout));
    } catch (const Error&) {
        // That is how a chart says that the input lacks what it shows.
        return;
    }
}

void addGraph(PageSection& section, const StatisticsPtr& statistics, NetworkId network, const std::stop_token& stop)
{
    constexpr QSizeF Room(1040, 720);
    // One layout serves both themes.
    if (const GraphScenePtr scene =
            makeFittedScene({.statistics = statistics, .network = network, .room = {Room}}, stop)) {
        const auto make = [&](const ChartOptions& options) {
            Chart chart = chartOfScene(scene, statistics, options);
            // A picture by itself is wider, to have room for its title.
            chart.bodySize.setWidth(qRound(scene->layout.size.width() + 2 * graphmetrics::Padding));
            return chart;
        };
        section.parts.emplace_back(
            PageFigure(make, {.level = GraphLevel::Block, .network = network}, PageFigure::Scrolling));
    }
}

} // namespace

PageSection chartsSection(const StatisticsPtr& statistics, const std::stop_token& stop)
{
    constexpr int MostBars = 12;
    PageSection section{u"charts"_s, u"Charts"_s};
    for (const NetworkId network : featuredNetworks(*statistics)) {
        const NetworkStatistics& figures = statistics->networks[network];
        const ChartOptions options{.network = network};
        ChartOptions ranked = options;
        ranked.top = MostBars;
        for (const ChartKind& kind : chartTable()) {
            if (kind.sources.testFlag(ChartKind::OfRun) && kind.places.testFlag(ChartKind::OnPage))
                addChartIfAny(section, kind.name, statistics, ranked, PageFigure::Full, stop);
        }
        const bool hasLatency = figures.time.showsSpread();
        if (statistics->trace->networks[network].inferences.size() > 1)
            addChartIfAny(section, u"inferences"_s, statistics, options,
                          hasLatency ? PageFigure::Half : PageFigure::Full, stop);
        if (hasLatency)
            addChartIfAny(section, u"latency"_s, statistics, options, PageFigure::Half, stop);
        if (figures.outliers > 0)
            addChartIfAny(section, u"inference"_s, statistics, options, PageFigure::Full, stop);
    }
    if (statistics->trace->has(Content::Tracks))
        addChartIfAny(section, u"counters"_s, statistics, {}, PageFigure::Full, stop);
    return section;
}

// A whole run would be a blur, since a page cannot be zoomed.
PageSection timelineSection(const StatisticsPtr& statistics, const std::stop_token& stop)
{
    PageSection section{u"timeline"_s, u"Timeline"_s};
    for (const NetworkId network : featuredNetworks(*statistics)) {
        const Maybe<InferenceId> nearest = statistics->networks[network].nearestInference;
        if (!nearest || !statistics->trace->inferences[*nearest].started)
            continue;
        addChartIfAny(section, u"timeline"_s, statistics, {.network = network, .inference = nearest}, PageFigure::Full,
                      stop);
    }
    return section;
}

PageSection graphSection(const StatisticsPtr& statistics, const std::stop_token& stop)
{
    PageSection section{u"graph"_s, u"Graph"_s};
    for (const NetworkId network : featuredNetworks(*statistics)) {
        try {
            if (!statistics->trace->networks[network].layers.empty() && !stop.stop_requested())
                addGraph(section, statistics, network, stop);
        } catch (const Error& error) {
            section.parts.emplace_back(element("p.absent", error.message()));
        }
    }
    return section;
}

} // namespace nnscope
