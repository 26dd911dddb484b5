// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/rankedbars.h"

#include "model/base/error.h"
#include "model/text/format.h"
#include "views/common/widgettext.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr int NarrowBarPlot = 440;

/// It loses whole figures from its end, since a part of a figure would mislead.
QStringList formsOfCaption(const QString& caption)
{
    static const QRegularExpression betweenFigures(uR"( · | \()"_s);
    QStringList forms{caption};
    while (forms.constLast().contains(betweenFigures))
        forms << caption.left(forms.constLast().lastIndexOf(betweenFigures));
    return forms;
}

QString qualifierOfBar(const RankedBar& bar)
{
    return bar.qualifier.isEmpty() ? QString() : u" (%1)"_s.arg(bar.qualifier);
}

struct RoomBesideBars {
    int name = 0;
    int qualifier = 0;
    int caption = 0;
};

RoomBesideBars roomBesideBars(const std::vector<RankedBar>& bars, const QFontMetrics& metrics, int width)
{
    RoomBesideBars wanted;
    int firstFigure = 0;
    for (const RankedBar& bar : bars) {
        wanted.name = std::max(wanted.name, metrics.horizontalAdvance(bar.name));
        wanted.qualifier = std::max(wanted.qualifier, metrics.horizontalAdvance(qualifierOfBar(bar)));
        wanted.caption = std::max(wanted.caption, metrics.horizontalAdvance(bar.caption) + 2);
        firstFigure = std::max(firstFigure, metrics.horizontalAdvance(formsOfCaption(bar.caption).constLast()) + 2);
    }
    const int caption = std::clamp(width * 7 / 20, firstFigure, wanted.caption);
    const int usual = std::min(width * 9 / 20, width * 14 / 20 - caption);
    if (width >= NarrowBarPlot || wanted.name + wanted.qualifier <= usual)
        return {usual - wanted.qualifier, wanted.qualifier, caption};
    return {width * 15 / 20 - firstFigure - wanted.qualifier, wanted.qualifier, firstFigure};
}

} // namespace

int barsToShow(const ChartOptions& options, std::size_t available, int usual)
{
    constexpr int AroundBars = 216;
    constexpr int TightestPitch = 15;
    constexpr int MostUnasked = 500;
    const int room = options.size ? options.size->height() - AroundBars : 0;
    const int wanted = options.top.value_or(options.size ? std::clamp(room / RankedBarPitch, 1, MostUnasked) : usual);
    const auto count = static_cast<int>(std::min<std::size_t>(available, wanted));
    if (const int fitting = std::max(room / TightestPitch, 1); options.size && count > fitting) {
        throw Error(u"A height of %1 has room for %2, not %3. Choose fewer, or a larger size."_s.arg(
            formatCount(options.size->height()), countOf(fitting, "bar"), formatCount(count)));
    }
    return count;
}

void plotRankedBars(QCustomPlot& plot, const std::vector<RankedBar>& bars, QSize size)
{
    constexpr double ThickestBar = 40;
    const QFontMetrics metrics(plot.font());
    const RoomBesideBars room = roomBesideBars(bars, metrics, size.width());
    QStringList names;
    for (const RankedBar& bar : bars)
        names << bar.name;
    names = fittedNames(names, metrics, std::max(room.name, 4 * metrics.averageCharWidth()));

    const double thickness = std::min(0.7, ThickestBar * static_cast<double>(bars.size()) / size.height());
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    QCPRange values(0, 0);
    double place = 0;
    for (const RankedBar& bar : bars) {
        ticker->addTick(place, names.takeFirst() + qualifierOfBar(bar));
        QCPBars* shape = addBars(plot, bar.color, thickness, Qt::Horizontal);
        // The outline keeps a bar under a pixel in sight.
        shape->setPen(QPen(bar.color));
        shape->setBaseValue(bar.base);
        shape->addData(place, bar.value);
        addText(plot, {std::max(bar.base + std::max(bar.value, 0.0), bar.reach > 0 ? bar.reach : bar.base), place++},
                Qt::AlignLeft | Qt::AlignVCenter, fittingForm(formsOfCaption(bar.caption), metrics, room.caption),
                bar.captionColor);
        values.expand(bar.base + bar.value);
        values.expand(bar.reach);
    }
    plot.yAxis->setTicker(ticker);
    plot.yAxis->setRange(-0.5, place - 0.5);
    plot.yAxis->setRangeReversed(true);
    plot.yAxis->grid()->setVisible(false);
    plot.xAxis->setRange(values);
    plot.xAxis->grid()->setZeroLinePen(plot.xAxis->basePen());
    plot.axisRect()->setMinimumMargins({0, 2, room.caption + 12, 0});
    // Each bar has its figure, so a scale without room for its numbers can go.
    if (size.width() < NarrowBarPlot) {
        plot.xAxis->setTickLabels(false);
        plot.xAxis->setTickPen(Qt::NoPen);
        plot.xAxis->grid()->setPen(Qt::NoPen);
        plot.xAxis->setLabel({});
    }
}

} // namespace nnscope
