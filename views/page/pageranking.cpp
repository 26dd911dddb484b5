// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/rankingreport.h"
#include "model/report/reporthtml.h"
#include "views/charts/rankingchart.h"
#include "views/page/sections.h"

using namespace Qt::StringLiterals;

namespace nnscope {

Html rankingAnswer(const Ranking& ranking)
{
    return element("div.card",
                   element("p.headline", ranking.headline()) + elementIfAny("p.note", ranking.notes.join(u' ')));
}

std::vector<PageSection> rankingSections(const RankingPtr& ranking)
{
    const auto make = [&](const ChartOptions& options) {
        Chart chart = rankingChart(ranking, options);
        chart.title = u"Typical inference"_s;
        return chart;
    };
    std::vector<PageSection> sections{
        {u"ranking"_s, u"Ranking"_s, {PageFigure(make, {}, PageFigure::Full), tableHtml(rankingTable(*ranking))}}};
    if (const Html reasons = tableHtml(rankingReasonsTable(*ranking)); !reasons.isEmpty())
        sections.push_back({u"why"_s, u"Why"_s, {reasons}});
    return sections;
}

} // namespace nnscope
