// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/durationplot.h"

#include "model/text/format.h"
#include "views/charts/histogram.h"

#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {

DurationPlot::DurationPlot(Form form, Detail detail, QWidget* parent)
    : QCustomPlot(parent)
    , m_form(form)
    , m_detail(detail)
{
    // Otherwise each plot paints at once, and with it every view that awaits painting.
    setPlottingHint(QCP::phImmediateRefresh, false);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(form == Histogram ? u"Histogram of durations"_s : u"Duration over the inferences"_s);
    setAccessibleDescription(u"Left and Right go to an execution"_s);
    axisRect()->setMinimumMargins({0, 8, 14, 0});
    xAxis->grid()->setVisible(false);
    const int ticksAcross = detail == Compact ? 3 : 8;
    const int ticksUp = detail == Compact ? 3 : 6;
    xAxis->ticker()->setTickCount(ticksAcross);
    yAxis->ticker()->setTickCount(ticksUp);
    tickCounts(form == Histogram ? *yAxis : *xAxis, detail == Compact ? 5 : 10);
}

void DurationPlot::showDurations(const LayerDurations& durations, const LayerDurations::Point& selected,
                                 const Theme& theme)
{
    clearPlottables();
    clearItems();
    m_targets.clear();
    m_selected = selected.execution;
    stylePlot(*this, theme, m_detail == Compact ? 11 : 12);
    axisRect()->setVisible(!durations.bins.empty());
    if (!durations.bins.empty()) {
        if (m_form == Histogram)
            drawHistogram(durations, selected, theme);
        else
            drawPoints(durations, selected, theme);
    }
    replot(rpQueuedReplot);
}

void DurationPlot::drawHistogram(const LayerDurations& durations, const LayerDurations::Point& selected,
                                 const Theme& theme)
{
    const AxisUnit unit = plotHistogram(*this, durations, theme);
    yAxis->setLabel(u"Executions"_s);
    for (const LayerDurations::Bin& bin : durations.bins) {
        if (bin.count > 0) {
            m_targets.push_back({{unit.of((bin.from + bin.to) / 2), static_cast<double>(bin.count)},
                                 ExecutionId(*bin.slowest),
                                 describeBin(durations, bin, "execution") + u"\nClick for the slowest"_s});
        }
    }

    const auto addMark = [&](Nanos duration, const QPen& pen) {
        const double place = placeInHistogram(durations, duration);
        addLine(*this, {place, 0}, {place, yAxis->range().upper}, pen);
    };
    addMark(durations.time.median, QPen(theme.text, 1, Qt::DashLine));
    if (selected.execution)
        addMark(selected.duration, QPen(theme.accent, 2));
}

void DurationPlot::drawPoints(const LayerDurations& durations, const LayerDurations::Point& selected,
                              const Theme& theme)
{
    const AxisUnit unit(static_cast<double>(durations.time.max));
    QCPGraph* line = addGraph();
    line->setPen(QPen(theme.inference));
    line->setAdaptiveSampling(false);
    if (durations.points.size() <= 60)
        line->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, theme.inference, 4));
    for (const LayerDurations::Point& point : durations.points) {
        const QPointF place(point.inferenceNumber + 1.0, unit.of(point.duration));
        line->addData(place.x(), place.y());
        m_targets.push_back({place, *point.execution,
                             u"Inference %1: %2\nClick to go there"_s.arg(formatCount(point.inferenceNumber + 1),
                                                                          formatDuration(point.duration))});
    }

    xAxis->setLabel(u"Inference"_s);
    yAxis->setLabel(unit.name);
    const double first = m_targets.empty() ? 1 : m_targets.front().coordinates.x();
    const double last = m_targets.empty() ? 1 : m_targets.back().coordinates.x();
    const double margin = std::max(0.5, (last - first) / 40);
    xAxis->setRange(first - margin, last + margin);
    yAxis->setRange(0, unit.of(std::max<Nanos>(durations.time.max, 1)) * 1.1);
    const double median = unit.of(durations.time.median);
    addLine(*this, {first - margin, median}, {last + margin, median}, QPen(theme.text, 1, Qt::DashLine));
    if (selected.execution) {
        QCPGraph* mark = addGraph();
        mark->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, QPen(theme.accent, 2), Qt::NoBrush, 10));
        mark->addData(selected.inferenceNumber + 1.0, unit.of(selected.duration));
    }
}

QPointF DurationPlot::pixelOf(const Target& target) const
{
    return {xAxis->coordToPixel(target.coordinates.x()), yAxis->coordToPixel(target.coordinates.y())};
}

std::optional<QPoint> DurationPlot::positionOf(ExecutionId execution) const
{
    const auto target = std::ranges::find(m_targets, execution, &Target::execution);
    return target == m_targets.end() ? std::nullopt : std::optional(pixelOf(*target).toPoint());
}

const DurationPlot::Target* DurationPlot::targetNear(QPointF position) const
{
    const auto nearest = std::ranges::min_element(m_targets, {}, [&](const Target& target) {
        const QPointF away = pixelOf(target) - position;
        return std::hypot(away.x(), m_form == Histogram ? 0 : away.y() / 4);
    });
    return nearest == m_targets.end() ? nullptr : &*nearest;
}

bool DurationPlot::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QCustomPlot::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Target* target = targetNear(help->pos());
    QToolTip::showText(help->globalPos(), target ? target->description : QString(), this);
    return true;
}

void DurationPlot::mousePressEvent(QMouseEvent* event)
{
    const Target* target = targetNear(event->position());
    if (target && event->button() == Qt::LeftButton)
        emit executionChosen(target->execution);
}

void DurationPlot::keyPressEvent(QKeyEvent* event)
{
    const bool forwards = event->key() == Qt::Key_Right;
    if (m_targets.empty() || (!forwards && event->key() != Qt::Key_Left)) {
        event->ignore();
        return;
    }
    const std::ptrdiff_t count = std::ssize(m_targets);
    const std::ptrdiff_t now =
        std::ranges::find_if(m_targets, [&](const Target& each) { return each.execution == m_selected; })
        - m_targets.begin();
    const std::ptrdiff_t next =
        forwards ? (now == count ? 0 : std::min(now + 1, count - 1)) : std::max<std::ptrdiff_t>(now - 1, 0);
    m_selected = m_targets[static_cast<std::size_t>(next)].execution;
    emit executionChosen(*m_selected);
}

void DurationPlot::paintEvent(QPaintEvent* event)
{
    QCustomPlot::paintEvent(event);
    if (hasFocus()) {
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::Mid));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

} // namespace nnscope
