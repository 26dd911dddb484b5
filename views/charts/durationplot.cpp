// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/durationplot.h"

#include "model/text/format.h"

#include <QPainterPath>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::int64_t tallestBin(const LayerDurations& durations)
{
    return std::ranges::max(durations.bins, {}, &LayerDurations::Bin::count).count;
}

bool isTooLowToSee(const LayerDurations::Bin& bin, std::int64_t tallest)
{
    return bin.count > 0 && bin.count * 50 < tallest;
}

/// A triangle with its tip on the top of the bar. One run among a million must still be seen.
void addLowBarMarker(QCustomPlot& plot, QPointF top, const QColor& color)
{
    QPainterPath triangle;
    triangle.addPolygon(QPolygonF({{0, 0}, {-4, -8}, {4, -8}, {0, 0}}));
    QCPGraph* marker = plot.addGraph();
    marker->setScatterStyle(QCPScatterStyle(triangle, QPen(color), color));
    marker->addData(top.x(), top.y());
}

} // namespace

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

QString DurationPlot::markerNote(const LayerDurations& durations)
{
    const auto isMarked = [&](const LayerDurations::Bin& bin) { return isTooLowToSee(bin, tallestBin(durations)); };
    return std::ranges::any_of(durations.bins, isMarked) ? u"Triangles mark very low bars."_s : QString();
}

void DurationPlot::drawHistogram(const LayerDurations& durations, const LayerDurations::Point& selected,
                                 const Theme& theme)
{
    const AxisUnit unit(durations.bins.back().to);
    const double width = unit.of(durations.bins.front().to - durations.bins.front().from);
    const std::int64_t tallest = tallestBin(durations);
    QCPBars* usual = addBars(*this, theme.inference, width * 0.9);
    QCPBars* slow = addBars(*this, theme.outlier, width * 0.9);
    for (const LayerDurations::Bin& bin : durations.bins) {
        if (bin.count == 0)
            continue;
        const bool isOpen = durations.lastBinIsOpen && &bin == &durations.bins.back();
        const QPointF top(unit.of((bin.from + bin.to) / 2), static_cast<double>(bin.count));
        (isOpen ? slow : usual)->addData(top.x(), top.y());
        if (isTooLowToSee(bin, tallest))
            addLowBarMarker(*this, top, isOpen ? theme.outlier : theme.inference);
        m_targets.push_back({top, bin.slowest,
                             u"%1 from %2 to %3\nClick for the slowest"_s.arg(
                                 countOf(bin.count, "run"), formatDuration(bin.from),
                                 isOpen ? formatDuration(durations.time.max) : formatDuration(bin.to))});
    }

    xAxis->setLabel(u"Duration (%1)"_s.arg(unit.name));
    yAxis->setLabel(u"Runs"_s);
    const double margin = durations.bins.size() == 1 ? 4 * width : width / 2;
    xAxis->setRange(unit.of(durations.bins.front().from) - margin, unit.of(durations.bins.back().to) + margin);
    yAxis->setRange(0, static_cast<double>(tallest) * 1.1);
    const auto addMark = [&](double at, const QPen& pen) { addLine(*this, {at, 0}, {at, yAxis->range().upper}, pen); };
    addMark(unit.of(durations.time.median), QPen(theme.text, 1, Qt::DashLine));
    if (selected.execution != NoIndex) {
        const double lastMiddle = m_targets.back().coordinates.x();
        const bool isBeyond = durations.lastBinIsOpen && unit.of(selected.duration) > lastMiddle - width / 2;
        addMark(isBeyond ? lastMiddle : unit.of(selected.duration), QPen(theme.accent, 2));
    }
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
        m_targets.push_back({place, point.execution,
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
    if (selected.execution != NoIndex) {
        QCPGraph* mark = addGraph();
        mark->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, QPen(theme.accent, 2), Qt::NoBrush, 10));
        mark->addData(selected.inferenceNumber + 1.0, unit.of(selected.duration));
    }
}

QPointF DurationPlot::pixelOf(const Target& target) const
{
    return {xAxis->coordToPixel(target.coordinates.x()), yAxis->coordToPixel(target.coordinates.y())};
}

std::optional<QPoint> DurationPlot::positionOf(Index execution) const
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
        emit executionChosen(Index(target->execution));
}

void DurationPlot::keyPressEvent(QKeyEvent* event)
{
    const bool forwards = event->key() == Qt::Key_Right;
    if (m_targets.empty() || (!forwards && event->key() != Qt::Key_Left)) {
        event->ignore();
        return;
    }
    const std::ptrdiff_t count = std::ssize(m_targets);
    const std::ptrdiff_t now = std::ranges::find(m_targets, m_selected, &Target::execution) - m_targets.begin();
    const std::ptrdiff_t next =
        forwards ? (now == count ? 0 : std::min(now + 1, count - 1)) : std::max<std::ptrdiff_t>(now - 1, 0);
    m_selected = m_targets[static_cast<std::size_t>(next)].execution;
    emit executionChosen(m_selected);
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
