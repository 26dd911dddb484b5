// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/inferencestrip.h"

#include "model/text/format.h"
#include "views/charts/plotstyle.h"
#include "views/timeline/spantext.h"
#include "views/timeline/timelinecommands.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {

InferenceStrip::InferenceStrip(TimelineNavigator& navigator, QWidget* parent)
    : QCustomPlot(parent)
    , m_navigator(navigator)
{
    setAccessibleName(u"Inference strip"_s);
    setAccessibleDescription(u"One bar for each inference. Left and Right go to the previous and the next."_s);
    setFocusPolicy(Qt::TabFocus);
    setFixedHeight(64);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setPlottingHint(QCP::phImmediateRefresh, false);
    layer(u"overlay"_s)->setMode(QCPLayer::lmLogical); // One buffer to copy, not two.
    yAxis->setVisible(false);

    Document& document = navigator.document();
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        showBars({});
    });
    connect(&document, &Document::changed, this, &InferenceStrip::refresh);
    connect(&document.selection(), &Selection::networkChanged, this, &InferenceStrip::refresh);
    connect(&navigator, &TimelineNavigator::changed, this, qOverload<>(&QWidget::update));
    refresh();
}

void InferenceStrip::refresh()
{
    const StatisticsPtr& statistics = m_navigator.document().statistics();
    const NetworkId network = m_navigator.document().selection().network();
    if (statistics->trace->inferences.size() <= InferenceBars::MostBars) {
        m_job.cancel();
        showBars(InferenceBars(statistics, network));
        return;
    }
    m_job.enqueue(
        [statistics, network](const std::stop_token& stop) { return InferenceBars(statistics, network, {}, stop); },
        [this](InferenceBars bars) { showBars(std::move(bars)); });
}

void InferenceStrip::showBars(InferenceBars bars)
{
    m_bars = std::move(bars);
    m_plotted = {};
    update();
}

QRectF InferenceStrip::barArea() const
{
    const double left = m_navigator.scene().scale.left;
    return {left, 5, std::max(1.0, width() - left - 14), height() - 24.0};
}

std::optional<InferenceBars::Bar> InferenceStrip::barAt(QPointF position) const
{
    const QRectF area = barArea();
    if (m_bars.empty() || position.x() < area.left() || position.x() >= area.right())
        return std::nullopt;
    const std::vector<InferenceBars::Bar> bars = m_bars.fitted(area.width());
    return bars[static_cast<std::size_t>((position.x() - area.left()) / area.width()
                                         * static_cast<double>(bars.size()))];
}

QString InferenceStrip::describe(QPointF position) const
{
    if (m_bars.empty())
        return {};
    const std::optional<InferenceBars::Bar> bar = barAt(position);
    if (!bar)
        return u"The dashed line is the typical inference."_s;
    const QString text = describeSpan(*m_bars.statistics(), {SpanSort::Inference, bar->inference});
    return bar->count > 1 ? text + u"\nThe slowest of %1 in this bar."_s.arg(formatCount(bar->count)) : text;
}

bool InferenceStrip::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QCustomPlot::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const QString text = describe(help->pos()); !text.isEmpty())
        QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

void InferenceStrip::paintEvent(QPaintEvent* event)
{
    plotBars();
    QPainter painter(this);
    paintCaption(painter);
    paintVisibleRange(painter);
    painter.end();
    QCustomPlot::paintEvent(event);
}

// A move in time leaves the bars as they are, so most frames only copy the plot's buffer.
void InferenceStrip::plotBars()
{
    const Theme& theme = Theme::current();
    const Maybe<InferenceId> selected = m_navigator.scene().selected.inference;
    const std::tuple wanted(barArea(), devicePixelRatioF(), &theme, selected);
    if (std::exchange(m_plotted, wanted) == wanted)
        return;
    const QRect area = barArea().toRect();
    clearPlottables();
    clearItems();
    stylePlot(*this, theme, timelineFont().pixelSize());
    setBackground(Qt::NoBrush);
    setBufferDevicePixelRatio(devicePixelRatioF());
    fixMargins(*this, {area.left(), area.top() + 1, width() - area.right() - 1, height() - area.bottom() - 2});
    m_bars.addTo(*this, area.size(), theme, selected);
    xAxis->setVisible(!m_bars.empty());
    xAxis->grid()->setVisible(false);
    xAxis->setBasePen(Qt::NoPen);
    xAxis->setTickLength(0, 0);
    xAxis->setTickLabelPadding(4);
    tickCounts(*xAxis, area.width() / (m_bars.count() < 1000 ? 32 : 80));
    replot();
}

// From the first bar in it to the last, and to parts of a bar that is wide enough.
void InferenceStrip::paintVisibleRange(QPainter& painter) const
{
    if (m_bars.empty() || !m_bars.statistics()->trace->has(Content::Timeline))
        return;
    const Theme& theme = Theme::current();
    const QRectF area = barArea();
    const std::vector<InferenceBars::Bar> bars = m_bars.fitted(area.width());
    const auto placeOf = [&](Nanos time) {
        const auto bar = std::ranges::find_if(bars, [&](const auto& each) { return each.extent.end >= time; });
        const double part = bar == bars.end() || time <= bar->extent.begin
            ? 0
            : static_cast<double>(time - bar->extent.begin) / static_cast<double>(bar->extent.length());
        const double position = static_cast<double>(bar - bars.begin()) + part;
        return std::round(area.left() + area.width() * position / static_cast<double>(bars.size()));
    };
    const TimeRange visible = m_navigator.scene().scale.visible;
    const double from = std::min(placeOf(visible.begin), area.right() - 3);
    const double width = std::max(3.0, placeOf(visible.end) - from);
    painter.fillRect(QRectF(from, area.top() - 4, width, area.height() + 6),
                     Theme::blend(theme.background, theme.accent, 0.18));
    painter.fillRect(QRectF(from, area.bottom() + 2, width, 3), theme.accent);
}

void InferenceStrip::paintCaption(QPainter& painter)
{
    const Theme& theme = Theme::current();
    painter.fillRect(rect(), theme.background);
    painter.fillRect(QRect(0, 0, width(), 1), theme.grid);
    if (hasFocus())
        painter.fillRect(QRect(0, 0, 3, height()), theme.accent);

    QRectF line(8, 6, barArea().left() - 14, 14);
    painter.setFont(timelineFont());
    const bool hasTotals = std::ranges::any_of(m_navigator.document().trace().networks, &Network::hasOnlyTotals);
    m_lettering.draw(painter, line,
                     m_bars.empty() ? (hasTotals ? u"Only totals"_s : u"No inferences"_s)
                                    : countOf(m_bars.count(), "inference"),
                     theme.mutedText);
    if (m_bars.empty())
        return;

    const Statistics& statistics = *m_bars.statistics();
    const NetworkId network = *m_bars.network();
    if (statistics.trace->networks.size() > 1) {
        line.translate(0, 14);
        const QStringList forms{u"of "_s + statistics.trace->networks[network].label, u"of "_s + networkTag(network)};
        m_lettering.draw(painter, line, m_lettering.fitting(painter, forms, line.width()), theme.mutedText);
    }
    if (const std::int64_t outliers = statistics.networks[network].outliers; outliers > 0)
        m_lettering.draw(painter, line.translated(0, 14), countOf(outliers, "outlier"), theme.outlier);
}

void InferenceStrip::mousePressEvent(QMouseEvent* event)
{
    if (const auto bar = barAt(event->position()); bar && event->button() == Qt::LeftButton)
        goToInference(m_navigator, bar->inference);
}

void InferenceStrip::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<InferenceBars::Bar> bar = barAt(event->position());
    setCursor(bar ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (!bar)
        return;
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(describe(event->position())), this);
    if (event->buttons() & Qt::LeftButton && bar->inference != m_navigator.scene().selected.inference)
        goToInference(m_navigator, bar->inference);
}

void InferenceStrip::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        stepInference(m_navigator, event->key() == Qt::Key_Left ? -1 : 1);
    else
        QWidget::keyPressEvent(event);
}

} // namespace nnscope
