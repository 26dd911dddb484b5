// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/plotstyle.h"

#include "model/text/format.h"
#include "model/text/shortnames.h"
#include "views/common/widgettext.h"

using namespace Qt::StringLiterals;

namespace nnscope {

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

std::int64_t roundStep(double least)
{
    for (std::int64_t decade = 1; decade < 1'000'000'000'000'000'000; decade *= 10) {
        for (const std::int64_t factor : {1, 2, 5}) {
            if (static_cast<double>(decade * factor) >= least)
                return decade * factor;
        }
    }
    return 1'000'000'000'000'000'000;
}

RoundTicker::RoundTicker(int mostSteps, Label label, std::int64_t origin)
    : m_label(std::move(label))
    , m_origin(origin)
{
    setTickCount(std::max(mostSteps, 1));
}

double RoundTicker::getTickStep(const QCPRange& range)
{
    m_step = roundStep(range.size() / tickCount());
    setTickOrigin(static_cast<double>(-(m_origin % m_step)));
    return static_cast<double>(m_step);
}

QString RoundTicker::getTickLabel(double tick, const QLocale&, QChar, int)
{
    return m_label(m_origin + std::llround(tick), m_step);
}

void tickCounts(QCPAxis& axis, int mostSteps)
{
    axis.setTicker(QSharedPointer<RoundTicker>::create(
        mostSteps, [](std::int64_t count, std::int64_t) { return formatCount(count); }));
}

void tickDurations(QCPAxis& axis, int mostSteps, bool isSigned)
{
    axis.setTicker(QSharedPointer<RoundTicker>::create(mostSteps, [isSigned](Nanos time, Nanos) {
        return time == 0 ? u"0"_s : isSigned ? formatChange(time) : formatDuration(time);
    }));
}

QStringList fittedNames(const QStringList& names, const QFontMetrics& metrics, int width)
{
    QStringList fitted;
    for (const QStringList& forms : shortFormsOf(names)) {
        QString name = fittingForm(forms, metrics, width);
        if (name.isEmpty() && !forms.isEmpty())
            name = metrics.elidedText(forms.constLast(), Qt::ElideMiddle, width);
        if (const qsizetype twin = fitted.indexOf(name); twin >= 0 && names[twin] != names[fitted.size()]) {
            const QString place = u" (%1)"_s.arg(fitted.size() + 1);
            name = metrics.elidedText(name, Qt::ElideMiddle, width - metrics.horizontalAdvance(place)) + place;
        }
        fitted << name;
    }
    return fitted;
}

void styleAxis(QCPAxis& axis, const Theme& theme, const QFont& font)
{
    axis.setBasePen(QPen(theme.border));
    axis.setTickPen(QPen(theme.border));
    axis.setSubTickPen(QPen(theme.border));
    axis.setTickLength(0, 3);
    axis.setSubTicks(false);
    axis.setTickLabelFont(font);
    axis.setTickLabelColor(theme.mutedText);
    axis.setTickLabelPadding(3);
    axis.setLabelFont(font);
    axis.setLabelColor(theme.mutedText);
    axis.setLabelPadding(3);
    axis.setPadding(2);
    // Without `b`, which would set the digits after an e in a name as a power.
    axis.setNumberFormat(u"g"_s);
    axis.setNumberPrecision(10);
    axis.grid()->setPen(QPen(theme.grid));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void stylePlot(QCustomPlot& plot, const Theme& theme, int fontPixels)
{
    QFont font = QGuiApplication::font();
    font.setPixelSize(fontPixels);
    plot.setFont(font);
    plot.setBackground(theme.background);
    plot.setLocale(QLocale::c());
    // The legend is drawn apart, and a hidden one costs the square of the bars.
    plot.setAutoAddPlottableToLegend(false);
    styleAxis(*plot.xAxis, theme, font);
    styleAxis(*plot.yAxis, theme, font);
}

void fixMargins(QCustomPlot& plot, const QMargins& margins)
{
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMargins(margins);
}

QCPBars* addBars(QCustomPlot& plot, const QBrush& brush, double width, Qt::Orientation direction)
{
    auto* bars = direction == Qt::Vertical ? new QCPBars(plot.xAxis, plot.yAxis) : new QCPBars(plot.yAxis, plot.xAxis);
    bars->setWidth(width);
    bars->setPen(Qt::NoPen);
    bars->setBrush(brush);
    bars->setAntialiased(false);
    return bars;
}

void addLine(QCustomPlot& plot, QPointF from, QPointF to, const QPen& pen)
{
    auto* line = new QCPItemLine(&plot);
    line->start->setCoords(from);
    line->end->setCoords(to);
    line->setPen(pen);
    line->setAntialiased(false);
}

void addText(QCustomPlot& plot, QPointF place, Qt::Alignment side, const QString& text, const QColor& color)
{
    auto* item = new QCPItemText(&plot);
    item->position->setCoords(place);
    item->setPositionAlignment(side);
    item->setText(text);
    item->setColor(color);
    item->setFont(plot.font());
    item->setPadding({6, 1, 6, 1});
    item->setClipToAxisRect(false);
    item->setAntialiased(false);
}

} // namespace nnscope
