// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/plotstyle.h"

#include "model/text/format.h"

#include <qcustomplot.h>

namespace nnscope {
namespace {

class WholeNumberTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override
    {
        const double step = QCPAxisTicker::getTickStep(range);
        return std::max(1.0, std::floor(step));
    }

    QString getTickLabel(double tick, const QLocale&, QChar, int) override { return formatCount(qRound64(tick)); }
};

} // namespace

AxisUnit::AxisUnit(double longest)
    : name(QStringLiteral("ns"))
{
    for (const char* larger : {"µs", "ms", "s"}) {
        if (longest < size * 1000)
            break;
        size *= 1000;
        name = QString::fromUtf8(larger);
    }
}

void stylePlot(QCustomPlot& plot, const Theme& theme, int fontPixels)
{
    QFont font = QGuiApplication::font();
    font.setPixelSize(fontPixels);
    plot.setFont(font);
    plot.setBackground(theme.background);
    plot.setLocale(QLocale::c());
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
        axis->setBasePen(QPen(theme.border));
        axis->setTickPen(QPen(theme.border));
        axis->setTickLength(0, 3);
        axis->setSubTicks(false);
        axis->setTickLabelFont(font);
        axis->setTickLabelColor(theme.mutedText);
        axis->setTickLabelPadding(3);
        axis->setLabelFont(font);
        axis->setLabelColor(theme.mutedText);
        axis->setLabelPadding(3);
        axis->setPadding(2);
        axis->setNumberFormat(QStringLiteral("g"));
        axis->setNumberPrecision(10);
        axis->grid()->setPen(QPen(theme.grid));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

void useWholeNumbers(QCPAxis& axis, int ticks)
{
    axis.setTicker(QSharedPointer<WholeNumberTicker>::create());
    axis.ticker()->setTickCount(ticks);
}

} // namespace nnscope
