// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/changecharts.h"

#include "model/analysis/compare/explanation.h"
#include "model/base/error.h"
#include "model/text/format.h"
#include "views/charts/changestyle.h"
#include "views/charts/rankedbars.h"
#include "views/charts/ribbon.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int ChangeMargin = 8;

struct ChangeScene {
    const ComparedPair& pair;
    const Theme& theme;
    QSize size;
    std::optional<int> top; ///< Unset: as many bars as fit.
};

ChartTarget targetOfChange(const ChangeScene& scene, const QRectF& area, Index change)
{
    return {.area = area,
            .description = changeToolTip(scene.pair, scene.pair.comparison.layers[change]),
            .changes = {change}};
}

int barsThatFit(const QPainter& painter, const ChangeScene& scene)
{
    const int line = painter.fontMetrics().height();
    return (scene.size.height() - line - 10) / (line + 5);
}

/// Returns the strip that each bar lies in.
std::vector<QRectF> drawChangeBars(QCPPainter& painter, const ChangeScene& scene, const std::vector<RankedBar>& bars,
                                   bool areChanges)
{
    const int line = painter.fontMetrics().height();
    const int width = scene.size.width();
    QCustomPlot plot;
    stylePlot(plot, scene.theme, painter.fontInfo().pixelSize());
    const int height = std::min(scene.size.height(), line + 10 + 3 * line * static_cast<int>(bars.size()));
    plotRankedBars(plot, bars, {width, height});
    plot.yAxis->setTickLabelColor(scene.theme.text);
    plot.yAxis->setPadding(ChangeMargin);
    tickDurations(*plot.xAxis, std::max(width / 190, 2), areChanges);
    plot.toPainter(&painter, width, height);

    std::vector<QRectF> strips;
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        const double top = static_cast<double>(bar) - 0.5;
        strips.emplace_back(QPointF(0, plot.yAxis->coordToPixel(top)),
                            QPointF(width, plot.yAxis->coordToPixel(top + 1)));
    }
    return strips;
}

RankedBar wholeBar(const QString& side, const QString& label, Nanos time, const Theme& theme)
{
    return {label.isEmpty() ? side : u"%1: %2"_s.arg(side, label), static_cast<double>(time), theme.inference,
            formatDuration(time), theme.text};
}

std::vector<ChartTarget> paintDifference(QCPPainter& painter, const ChangeScene& scene)
{
    const Theme& theme = scene.theme;
    const NetworkComparison& comparison = scene.pair.comparison;
    const std::vector<KindChange> kinds = largestKinds(
        comparison, static_cast<std::size_t>(scene.top.value_or(std::max(barsThatFit(painter, scene) - 2, 1))));
    std::vector<RankedBar> bars{wholeBar(u"Before"_s, comparison.beforeLabel, comparison.before.typical, theme)};
    Nanos reached = comparison.before.typical;
    for (const KindChange& kind : kinds) {
        const QColor color = !kind.isMatched ? theme.neutral : kind.change() > 0 ? theme.slower : theme.faster;
        bars.push_back({kind.name, static_cast<double>(kind.change()), color, formatChange(kind.change()),
                        kind.isMatched ? theme.text : theme.mutedText, static_cast<double>(reached)});
        reached += kind.change();
    }
    bars.push_back(wholeBar(u"After"_s, comparison.afterLabel, comparison.after.typical, theme));

    const std::vector<QRectF> strips = drawChangeBars(painter, scene, bars, false);
    std::vector<ChartTarget> areas;
    for (std::size_t position = 0; position < kinds.size(); ++position) {
        const KindChange& kind = kinds[position];
        if (kind.rows.empty())
            continue;
        areas.push_back(
            {.area = strips[position + 1], .description = kindToolTip(comparison, kind), .changes = kind.rows});
    }
    return areas;
}

bool hasChangeBar(const LayerChange& layer)
{
    return layer.isMeasured && layer.status != ChangeStatus::Unmatched && layer.change() != 0;
}

/// Only what is flagged, and stands above the next, is worth a title.
QString findingOfChanges(const NetworkComparison& comparison)
{
    const std::vector<LayerChange>& rows = comparison.layers;
    const auto first = std::ranges::find_if(rows, hasChangeBar);
    if (first == rows.end() || first->status == ChangeStatus::Same)
        return {};
    const auto second = std::find_if(first + 1, rows.end(), hasChangeBar);
    if (second != rows.end() && formatDuration(std::abs(second->change())) == formatDuration(std::abs(first->change())))
        return {};
    return u"%1%2 changed most: %3"_s.arg(first->label, first->isInferred ? u" (inferred)"_s : QString(),
                                          changeCaption(*first));
}

std::vector<ChartTarget> paintLargestChanges(QCPPainter& painter, const ChangeScene& scene)
{
    const Theme& theme = scene.theme;
    const int fitting = scene.top.value_or(std::max(barsThatFit(painter, scene), 1));
    const std::vector<LayerChange>& layers = scene.pair.comparison.layers;
    std::vector<RankedBar> bars;
    std::vector<ChartTarget> areas;
    for (Index change = 0; change < layers.size() && std::ssize(bars) < fitting; ++change) {
        const LayerChange& layer = layers[change];
        if (!hasChangeBar(layer))
            continue;
        bars.push_back({layer.label, static_cast<double>(layer.change()), colorOf(layer.status, theme),
                        changeCaption(layer), layer.status == ChangeStatus::Same ? theme.mutedText : theme.text, 0,
                        layer.isInferred ? u"inferred"_s : QString()});
        areas.push_back(targetOfChange(scene, {}, change));
    }
    if (bars.empty()) {
        painter.setPen(theme.mutedText);
        painter.drawText(QRect({}, scene.size), Qt::AlignCenter, u"No layer's time differs."_s);
        return {};
    }

    const std::vector<QRectF> strips = drawChangeBars(painter, scene, bars, true);
    for (std::size_t position = 0; position < areas.size(); ++position)
        areas[position].area = strips[position];
    return areas;
}

Ribbon::Lane medianLane(const QString& side, const RunSet& runs, const InferenceSpans& median)
{
    const QString number = u"%1, inference %2"_s.arg(side, formatCount(*median.number + 1));
    const QString time = u": "_s + formatDuration(median.length);
    const QString whole = time + (median.estimated ? u" (placed by estimate)"_s : QString());
    return {*runs.trace(),
            median,
            {number + (runs.runs().size() > 1 ? u" of "_s + runs.describeMiddle() : QString()) + whole, number + whole,
             side + whole, side + time + (median.estimated ? u" (est.)"_s : QString())}};
}

std::vector<ChartTarget> paintMedianInferences(QCPPainter& painter, const ChangeScene& scene)
{
    const NetworkComparison& comparison = scene.pair.comparison;
    return paintRibbon(painter, scene.size,
                       {medianLane(u"Before"_s, *comparison.runs.before, scene.pair.beforeMedian),
                        medianLane(u"After"_s, *comparison.runs.after, scene.pair.afterMedian),
                        [&](Index change) { return comparison.layers[change].status; },
                        [&](Index change) { return targetOfChange(scene, {}, change); },
                        comparison.relation != Relation::FamiliesOnly},
                       scene.theme);
}

constexpr int ExportedChanges = 20;

/// Without a finding of its own, it has the comparison's headline.
Chart changeChart(const ComparedPairPtr& pair, const ChartOptions& options, const QString& finding,
                  std::vector<ChartTarget> (*paint)(QCPPainter&, const ChangeScene&))
{
    Chart chart;
    const NetworkComparison& comparison = pair->comparison;
    chart.finding = finding.isEmpty() ? comparison.headline() : finding;
    chart.subtitle = finding.isEmpty() ? QString() : comparison.headline() + u'.';
    chart.coverage = comparedSides(*pair);
    if (comparison.noise == Noise::BetweenRuns || !comparison.verdict.finding.isEmpty())
        chart.subtitle += u' ' + comparison.describeVerdict();
    if (comparison.commonShift)
        chart.subtitle += u" Common shift: %1."_s.arg(formatRelativeChange(*comparison.commonShift));
    for (const QString& warning : comparison.warnings)
        chart.subtitle += u' ' + warning;
    chart.subtitle = chart.subtitle.trimmed();
    chart.legend = changeLegend(comparison, options.theme());
    chart.paintBody = [pair, paint, theme = options.theme(), top = options.top](QCPPainter& painter, QSize size, bool) {
        return paint(painter, {*pair, theme, size, top});
    };
    return chart;
}

} // namespace

QString whyNoMedianInferences(const ComparedPair& pair)
{
    if (pair.comparison.beforePartitions.size() > 1 || pair.comparison.afterPartitions.size() > 1)
        return u"A run is of several partitions, each with inferences of its own."_s;
    const QString reason = pair.before->trace->whyNo(Content::Executions);
    return reason.isEmpty() ? pair.after->trace->whyNo(Content::Executions) : reason;
}

Chart differenceChart(const ComparedPairPtr& pair, const ChartOptions& options)
{
    const NetworkComparison& comparison = pair->comparison;
    if (comparison.kinds.empty())
        throw Error(u"These runs are compared by layer. The difference by kind needs the model that both ran."_s);
    Chart chart = changeChart(pair, options, {}, paintDifference);
    chart.title = u"What makes the difference in the typical inference"_s;
    const Theme& theme = options.theme();
    chart.legend = {{theme.inference, u"whole inference"_s},
                    {theme.slower, u"longer after"_s},
                    {theme.faster, u"shorter after"_s},
                    {theme.neutral, u"the rest"_s}};
    chart.bodySize = {960, 32 + 24 * (barsToShow(options, comparison.kinds.size(), ExportedChanges - 2) + 2)};
    return chart;
}

Chart largestChangesChart(const ComparedPairPtr& pair, const ChartOptions& options)
{
    Chart chart = changeChart(pair, options, findingOfChanges(pair->comparison), paintLargestChanges);
    chart.title = u"Largest changes in the typical inference"_s;
    const auto rows = static_cast<std::size_t>(std::ranges::count_if(pair->comparison.layers, hasChangeBar));
    chart.bodySize = {960, 32 + RankedBarPitch * barsToShow(options, rows, ExportedChanges)};
    return chart;
}

Chart medianInferencesChart(const ComparedPairPtr& pair, const ChartOptions& options)
{
    if (const QString reason = whyNoMedianInferences(*pair); !reason.isEmpty())
        throw Error(reason);
    Chart chart = changeChart(pair, options, {}, paintMedianInferences);
    chart.title = u"The median inference before and after, in wall-clock time"_s;
    chart.bodySize = {1100, 220};
    return chart;
}

} // namespace nnscope
