// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/rankingchart.h"

#include "model/report/rankingreport.h"
#include "model/text/format.h"
#include "views/charts/plotstyle.h"
#include "views/charts/rankedbars.h"

#include <qcustomplot.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// In nanoseconds. A wide one is cut where it would leave the bars no room.
std::optional<QCPRange> whiskerOf(const Ranking& ranking, const RankedSide& row)
{
    if (!row.interval)
        return std::nullopt;
    const auto fastest = static_cast<double>(ranking.sides.front().typical);
    const auto slowest =
        static_cast<double>(std::ranges::max_element(ranking.sides, {}, &RankedSide::typical)->typical);
    return QCPRange(fastest * (1 + row.interval->low), std::min(fastest * (1 + row.interval->high), 2 * slowest));
}

RankedBar barOfSide(const Ranking& ranking, const RankedSide& row, const Theme& theme)
{
    if (!row.isRanked())
        return {row.title, 0, Qt::transparent, u"failed"_s, theme.warning};
    const QString behind = row.verdict == Verdict::Slower ? u" · "_s + describeBehind(ranking, row) : QString();
    // Where it ran must survive any shortening of its name.
    return {.name = row.title,
            .value = static_cast<double>(row.typical),
            .color = Theme::blend(theme.background, row.place == 1 ? theme.accent : theme.mutedText, 0.55),
            .caption = formatDuration(row.typical) + behind,
            .captionColor = theme.text,
            .qualifier = row.unmetWish,
            .reach = whiskerOf(ranking, row).value_or(QCPRange()).upper};
}

std::vector<ChartTarget> plotRanking(QCustomPlot& plot, QSize size, const Ranking& ranking, const Theme& theme)
{
    std::vector<RankedBar> bars;
    for (const RankedSide& row : ranking.sides)
        bars.push_back(barOfSide(ranking, row, theme));
    plot.xAxis->setLabel(u"Typical inference"_s);
    plotRankedBars(plot, bars, size);
    tickDurations(*plot.xAxis, size.width() / 140);

    const auto fastest = static_cast<double>(ranking.sides.front().typical);
    addLine(plot, {fastest, -0.5}, {fastest, plot.yAxis->range().upper}, QPen(theme.mutedText, 1, Qt::DashLine));
    std::vector<ChartTarget> targets;
    for (double place = 0; const RankedSide& row : ranking.sides) {
        if (const std::optional<QCPRange> whisker = whiskerOf(ranking, row))
            addLine(plot, {whisker->lower, place}, {whisker->upper, place}, QPen(theme.text, 2));
        targets.push_back({.area = QRectF(0, place - 0.5, plot.xAxis->range().upper, 1),
                           .description = (QStringList(row.label()) + reasonsOf(ranking, row)).join(u'\n')});
        ++place;
    }
    return targets;
}

} // namespace

Chart rankingChart(const RankingPtr& ranking, const ChartOptions& options)
{
    constexpr int Pitch = RankedBarPitch * 3 / 2;
    const bool hasIntervals =
        std::ranges::any_of(ranking->sides, [](const RankedSide& row) { return row.interval.has_value(); });
    Chart chart;
    chart.title = ranking->headline();
    if (hasIntervals)
        chart.subtitle =
            u"A line is the interval against the fastest. One that crosses the dashed line cannot be told from it."_s;
    chart.coverage = ranking->notes.join(u' ');
    chart.hasRows = true;
    chart.bodySize = {1000, static_cast<int>(ranking->sides.size()) * Pitch + 50};
    chart.fillPlot = [ranking, &theme = options.theme()](QCustomPlot& plot, QSize size) {
        return plotRanking(plot, size, *ranking, theme);
    };
    return chart;
}

} // namespace nnscope
