// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/changecharts.h"

#include "model/analysis/compare/explanation.h"
#include "model/base/error.h"
#include "model/text/format.h"
#include "views/charts/changestyle.h"
#include "views/charts/rankedbars.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int ChangeMargin = 8;

struct ChangeScene {
    const ComparedPair& pair;
    const Theme& theme;
    QSize size;
};

ChartTarget targetOfChange(const ChangeScene& scene, const QRectF& area, Index change)
{
    return {.area = area,
            .description = changeToolTip(scene.pair, scene.pair.comparison.layers[change]),
            .changes = {change}};
}

void drawCell(QPainter& painter, const QRectF& cell, Qt::Alignment alignment, const QString& text, const QColor& color)
{
    painter.setPen(color);
    painter.drawText(cell, (alignment | Qt::AlignVCenter).toInt() | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(cell.width())));
}

ChangeStatus statusOfSpan(const ChangeScene& scene, const MedianInference::Span& span)
{
    return !span.change ? ChangeStatus::Same : scene.pair.comparison.layers[*span.change].status;
}

/// Returns where each change is, the parts of a fused layer together.
std::map<Index, QRectF> drawMedianLane(QPainter& painter, const ChangeScene& scene, const QCPAxis& axis,
                                       const QRectF& lane, const Trace& trace, const MedianInference& median,
                                       std::vector<ChartTarget>& areas)
{
    const auto xOf = [&](Nanos time) { return axis.coordToPixel(static_cast<double>(time)); };
    painter.fillRect(QRectF(lane.topLeft(), QPointF(xOf(median.length), lane.bottom())), scene.theme.panel);
    std::map<Index, QRectF> places;
    // Flagged spans come last, so that their neighbours cannot hide those thinner than a pixel.
    for (const bool flagged : {false, true}) {
        double paintedTo = 0;
        for (const MedianInference::Span& span : median.spans) {
            const ChangeStatus status = statusOfSpan(scene, span);

            const double left = xOf(span.time.begin);
            const double right = xOf(span.time.end);
            if ((status != ChangeStatus::Same) != flagged || right < paintedTo)
                continue;
            const double width = right - left;
            const QRectF box(left, lane.top(), width > 3 ? width - 1 : std::max(width, 1.0), lane.height());
            paintedTo = box.right();
            const QColor fill = colorOf(status, scene.theme);
            painter.fillRect(box, fill);
            if (!span.change)
                continue;
            if (width > 60) {
                drawCell(painter, box.adjusted(4, 0, -4, 0), Qt::AlignHCenter, trace.layers[*span.layer].label,
                         Theme::textOn(fill));
            }
            areas.push_back(targetOfChange(scene, box, *span.change));
            places[*span.change] |= box;
        }
    }
    return places;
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
    plotRankedBars(plot, bars, width);
    plot.yAxis->setTickLabelColor(scene.theme.text);
    plot.yAxis->setPadding(ChangeMargin);
    tickDurations(*plot.xAxis, std::max(width / 190, 2), areChanges);
    plot.toPainter(&painter, width,
                   std::min(scene.size.height(), line + 10 + 2 * line * static_cast<int>(bars.size())));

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
    const std::vector<KindChange> kinds =
        largestKinds(comparison, static_cast<std::size_t>(std::max(barsThatFit(painter, scene) - 2, 1)));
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

std::vector<ChartTarget> paintLargestChanges(QCPPainter& painter, const ChangeScene& scene)
{
    const Theme& theme = scene.theme;
    const int fitting = std::max(barsThatFit(painter, scene), 1);
    const std::vector<LayerChange>& layers = scene.pair.comparison.layers;
    std::vector<RankedBar> bars;
    std::vector<ChartTarget> areas;
    for (Index change = 0; change < layers.size() && std::ssize(bars) < fitting; ++change) {
        const LayerChange& layer = layers[change];
        if (!layer.isMeasured || layer.status == ChangeStatus::Unmatched || layer.change() == 0)
            continue;
        bars.push_back({layer.isInferred ? layer.label + u" (inferred)"_s : layer.label,
                        static_cast<double>(layer.change()), colorOf(layer.status, theme), changeCaption(layer),
                        layer.status == ChangeStatus::Same ? theme.mutedText : theme.text});
        areas.push_back(targetOfChange(scene, {}, change));
    }
    if (bars.empty()) {
        drawCell(painter, QRect({}, scene.size), Qt::AlignHCenter, u"No layer's time differs."_s, theme.mutedText);
        return {};
    }

    const std::vector<QRectF> strips = drawChangeBars(painter, scene, bars, true);
    for (std::size_t position = 0; position < areas.size(); ++position)
        areas[position].area = strips[position];
    return areas;
}

std::vector<ChartTarget> paintMedianInferences(QCPPainter& painter, const ChangeScene& scene)
{
    const ComparedPair& pair = scene.pair;
    const double line = painter.fontMetrics().height();
    const double labels = painter.fontMetrics().horizontalAdvance(u"Before"_s) + 2 * ChangeMargin;
    QCustomPlot plot;
    stylePlot(plot, scene.theme, painter.fontInfo().pixelSize());
    fixMargins(plot, QMarginsF(labels, line + 4, 2 * ChangeMargin, line + 8).toMargins());
    plot.yAxis->setVisible(false);
    plot.xAxis->setRange(0,
                         static_cast<double>(std::max<Nanos>({pair.beforeMedian.length, pair.afterMedian.length, 1})));
    tickDurations(*plot.xAxis, scene.size.width() / 90);
    plot.toPainter(&painter, scene.size.width(), scene.size.height());
    const QRectF lanes = QRectF(plot.axisRect()->rect()).adjusted(0, 0, 0, -line - 3);

    std::vector<ChartTarget> areas;
    const double laneHeight = std::min(lanes.height() * 0.36, 3 * line);
    const auto drawSide = [&](const QString& side, const Trace& trace, const RunSet& runs,
                              const MedianInference& median, double top, double captionTop) {
        const QRectF lane(labels, top, lanes.width(), laneHeight);
        drawCell(painter, {0, top, labels - ChangeMargin, laneHeight}, Qt::AlignRight, side, scene.theme.text);
        drawCell(painter, {labels + 4, captionTop, lane.width(), line}, Qt::AlignLeft,
                 u"Inference %1%2: %3%4"_s.arg(formatCount(*median.number + 1),
                                               runs.runs().size() > 1 ? u" of "_s + runs.describeMiddle() : QString(),
                                               formatDuration(median.length),
                                               median.estimated ? u" (placed by estimate)"_s : QString()),
                 scene.theme.mutedText);
        return drawMedianLane(painter, scene, *plot.xAxis, lane, trace, median, areas);
    };
    auto above =
        drawSide(u"Before"_s, *pair.before->trace, *pair.comparison.runs.before, pair.beforeMedian, lanes.top(), 2);
    auto below = drawSide(u"After"_s, *pair.after->trace, *pair.comparison.runs.after, pair.afterMedian,
                          lanes.bottom() - laneHeight, lanes.bottom() + 1);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const auto& [change, upper] : above) {
        const ChangeStatus status = pair.comparison.layers[change].status;
        if (!below.contains(change) || status == ChangeStatus::Unmatched
            || pair.comparison.relation == Relation::FamiliesOnly
            || (status == ChangeStatus::Same && upper.width() < 3))
            continue;
        const int alpha = status == ChangeStatus::Same ? 56 : 96;
        painter.setBrush(Theme::translucent(colorOf(status, scene.theme), alpha));
        const QRectF lower = below[change];
        painter.drawPolygon(QPolygonF({upper.bottomLeft(), upper.bottomRight(), lower.topRight(), lower.topLeft()}));
    }
    painter.restore();
    std::ranges::sort(areas, {},
                      [](const ChartTarget& target) { return std::pair(target.area.top(), target.area.left()); });
    return areas;
}

constexpr int ExportedChanges = 20;

Chart changeChart(const ComparedPairPtr& pair, const ChartOptions& options,
                  std::vector<ChartTarget> (*paint)(QCPPainter&, const ChangeScene&))
{
    Chart chart;
    const NetworkComparison& comparison = pair->comparison;
    chart.subtitle = u"%1. %2"_s.arg(comparison.headline(), comparedCoverage(*pair));
    if (comparison.noise == Noise::BetweenRuns || !comparison.verdict.finding.isEmpty())
        chart.subtitle += u' ' + comparison.describeVerdict();
    if (comparison.commonShift)
        chart.subtitle += u" Common shift: %1."_s.arg(formatRelativeChange(*comparison.commonShift));
    for (const QString& warning : comparison.warnings)
        chart.subtitle += u' ' + warning;
    chart.legend = changeLegend(comparison, options.theme());
    chart.paintBody = [pair, paint, theme = options.theme()](QCPPainter& painter, QSize size, bool) {
        return paint(painter, {*pair, theme, size});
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
    Chart chart = changeChart(pair, options, paintDifference);
    chart.title = u"What makes the difference in the typical inference"_s;
    const Theme& theme = options.theme();
    chart.legend = {{theme.inference, u"whole inference"_s},
                    {theme.slower, u"longer after"_s},
                    {theme.faster, u"shorter after"_s},
                    {theme.neutral, u"the rest"_s}};
    const auto rows = static_cast<int>(std::min<std::size_t>(comparison.kinds.size() + 2, ExportedChanges));
    chart.bodySize = {960, 32 + 24 * rows};
    return chart;
}

Chart largestChangesChart(const ComparedPairPtr& pair, const ChartOptions& options)
{
    Chart chart = changeChart(pair, options, paintLargestChanges);
    chart.title = u"Largest changes in the typical inference"_s;
    const auto rows = static_cast<int>(std::clamp<std::size_t>(pair->comparison.layers.size(), 4, ExportedChanges));
    chart.bodySize = {960, 24 + 22 * rows};
    return chart;
}

Chart medianInferencesChart(const ComparedPairPtr& pair, const ChartOptions& options)
{
    if (const QString reason = whyNoMedianInferences(*pair); !reason.isEmpty())
        throw Error(reason);
    Chart chart = changeChart(pair, options, paintMedianInferences);
    chart.title = u"The median inference before and after, in wall-clock time"_s;
    chart.bodySize = {1100, 220};
    return chart;
}

} // namespace nnscope
