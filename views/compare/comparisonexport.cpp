// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/comparisonexport.h"

#include "model/base/error.h"
#include "model/document/partial.h"
#include "views/compare/changecharts.h"
#include "views/compare/changestyle.h"
#include "views/graph/graphchart.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int ExportedChanges = 20;

Chart changeChart(const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options, ChangePainter paint)
{
    Chart chart;
    const NetworkComparison& comparison = pair->comparison;
    chart.subtitle = u"%1. %2"_s.arg(comparison.headline(), comparedCoverage(*pair));
    chart.source = runs;
    if (comparison.noise == Noise::BetweenRuns || !comparison.verdict.finding.isEmpty())
        chart.subtitle += u' ' + comparison.describeVerdict();
    if (comparison.commonShift)
        chart.subtitle += u" Common shift: %1."_s.arg(formatRelativeChange(*comparison.commonShift));
    for (const QString& warning : comparison.warnings)
        chart.subtitle += u' ' + warning;
    chart.legend = changeLegend(comparison, options.theme());
    chart.paintBody = [pair, paint, theme = options.theme()](QCPPainter& painter, QSize size, bool) {
        paint(painter, {*pair, theme, size});
    };
    return chart;
}

Chart differenceChart(const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options)
{
    const NetworkComparison& comparison = pair->comparison;
    if (comparison.kinds.empty())
        throw Error(u"These runs are compared by layer. The difference by kind needs the model that both ran."_s);
    Chart chart = changeChart(pair, runs, options, paintDifference);
    chart.title = u"What makes the difference in %1 time per inference"_s.arg(comparison.figureName());
    const Theme& theme = options.theme();
    chart.legend = {{theme.inference, u"whole inference"_s},
                    {theme.slower, u"longer after"_s},
                    {theme.faster, u"shorter after"_s},
                    {theme.neutral, u"the rest"_s}};
    const auto rows = static_cast<int>(std::min<std::size_t>(comparison.kinds.size() + 2, ExportedChanges));
    chart.bodySize = {960, 32 + 24 * rows};
    return chart;
}

Chart largestChangesChart(const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options)
{
    Chart chart = changeChart(pair, runs, options, paintLargestChanges);
    chart.title = u"Largest changes in %1 time per inference"_s.arg(pair->comparison.figureName());
    const auto rows = static_cast<int>(std::clamp<std::size_t>(pair->comparison.layers.size(), 4, ExportedChanges));
    chart.bodySize = {960, 24 + 22 * rows};
    return chart;
}

Chart medianInferencesChart(const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options)
{
    if (const QString reason = whyNoMedianInferences(*pair); !reason.isEmpty())
        throw Error(reason);
    Chart chart = changeChart(pair, runs, options, paintMedianInferences);
    chart.title = u"The median inference before and after, in wall-clock time"_s;
    chart.bodySize = {1100, 220};
    return chart;
}

Chart changeGraphChart(const ComparedPair& pair, ChartOptions options)
{
    options.network = pair.comparison.networks.after;
    return graphChartOf(nullptr, pair.after, options, changeOverlay(pair, options.theme()));
}

} // namespace

Chart comparisonChart(ChartId id, const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options)
{
    switch (id) {
    case ChartId::Difference:
        return differenceChart(pair, runs, options);
    case ChartId::MedianInferences:
        return medianInferencesChart(pair, runs, options);
    case ChartId::Graph:
        return changeGraphChart(*pair, options);
    default:
        return largestChangesChart(pair, runs, options);
    }
}

QString partialRunsNote(const QString& whyBefore, const QString& whyAfter)
{
    const QStringList notes{partialNote(whyBefore, u"run before"_s), partialNote(whyAfter, u"run after"_s)};
    return notes.join(u' ').trimmed();
}

} // namespace nnscope
