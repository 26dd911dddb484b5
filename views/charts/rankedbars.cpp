// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/rankedbars.h"

namespace nnscope {

void plotRankedBars(QCustomPlot& plot, const std::vector<RankedBar>& bars, int width)
{
    const QFontMetrics metrics(plot.font());
    int captionWidth = 0;
    for (const RankedBar& bar : bars)
        captionWidth = std::max(captionWidth, std::min(metrics.horizontalAdvance(bar.caption) + 2, width * 7 / 20));
    const int nameWidth = std::min(width * 9 / 20, width * 13 / 20 - captionWidth);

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
                metrics.elidedText(bar.caption, Qt::ElideMiddle, captionWidth), bar.captionColor);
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
