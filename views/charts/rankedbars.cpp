// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/rankedbars.h"

namespace nnscope {
namespace {

constexpr QStringView BetweenFigures = u" · ";

/// For the names, and for the captions.
std::pair<int, int> roomBesideBars(const std::vector<RankedBar>& bars, const QFontMetrics& metrics, int width)
{
    constexpr int NarrowPlot = 440;
    int name = 0;
    int caption = 0;
    int firstFigure = 0;
    for (const RankedBar& bar : bars) {
        name = std::max(name, metrics.horizontalAdvance(bar.name));
        caption = std::max(caption, metrics.horizontalAdvance(bar.caption) + 2);
        firstFigure =
            std::max(firstFigure, metrics.horizontalAdvance(bar.caption.left(bar.caption.indexOf(BetweenFigures))) + 2);
    }
    caption = std::min(caption, width * 7 / 20);
    const int usual = std::min(width * 9 / 20, width * 13 / 20 - caption);
    if (width >= NarrowPlot || name <= usual)
        return {usual, caption};
    // So little of each name would be left that they would look alike.
    caption = std::min(caption, firstFigure);
    return {width * 15 / 20 - caption, caption};
}

/// It loses whole figures from its end first, since a part of a figure would mislead.
QString fittedCaption(QString caption, const QFontMetrics& metrics, int width)
{

    while (metrics.horizontalAdvance(caption) > width && caption.contains(BetweenFigures))
        caption.truncate(caption.lastIndexOf(BetweenFigures));
    return metrics.elidedText(caption, Qt::ElideMiddle, width);
}

} // namespace

void plotRankedBars(QCustomPlot& plot, const std::vector<RankedBar>& bars, int width)
{
    const QFontMetrics metrics(plot.font());
    const auto [nameWidth, captionWidth] = roomBesideBars(bars, metrics, width);

    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    QCPRange values(0, 0);
    double place = 0;
    for (const RankedBar& bar : bars) {
        names->addTick(place, metrics.elidedText(bar.name, Qt::ElideMiddle, nameWidth));
        QCPBars* shape = addBars(plot, bar.color, 0.7, Qt::Horizontal);
        // The outline keeps a bar under a pixel in sight.
        shape->setPen(QPen(bar.color));
        shape->setBaseValue(bar.base);
        shape->addData(place, bar.value);
        addText(plot, {bar.base + std::max(bar.value, 0.0), place++}, Qt::AlignLeft | Qt::AlignVCenter,
                fittedCaption(bar.caption, metrics, captionWidth), bar.captionColor);
        values.expand(bar.base + bar.value);
    }
    plot.yAxis->setTicker(names);
    plot.yAxis->setRange(-0.5, place - 0.5);
    plot.yAxis->setRangeReversed(true);
    plot.yAxis->grid()->setVisible(false);
    plot.xAxis->setRange(values);
    plot.xAxis->grid()->setZeroLinePen(plot.xAxis->basePen());
    plot.axisRect()->setMinimumMargins({0, 2, captionWidth + 12, 0});
}

} // namespace nnscope
