// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/changecanvas.h"

#include "views/compare/changestyle.h"

#include <QKeyEvent>
#include <QToolTip>
#include <qcustomplot.h>

namespace nnscope {

ChangeCanvas::ChangeCanvas(const QString& title, ChangePainter paint, QWidget* parent)
    : QWidget(parent)
    , m_paint(paint)
{
    setAccessibleName(title);
    setFocusPolicy(Qt::StrongFocus);
}

void ChangeCanvas::setPair(ComparedPairPtr pair)
{
    m_pair = std::move(pair);
    m_areas.clear();
    setCurrent(NoIndex);
}

void ChangeCanvas::setCurrent(Index change)
{
    m_current = change;
    update();
}

QSize ChangeCanvas::minimumSizeHint() const
{
    return {300, 8 * fontMetrics().height()};
}

bool ChangeCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const ChangeArea area = areaAt(help->pos());
    const bool isOfChange = area.change != NoIndex && area.toolTip.isEmpty();
    QToolTip::showText(help->globalPos(),
                       isOfChange ? changeToolTip(*m_pair, m_pair->comparison.layers[area.change]) : area.toolTip,
                       this);
    return true;
}

void ChangeCanvas::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QCPPainter painter(this);
    painter.fillRect(rect(), theme.background);
    const int top = fontMetrics().height() + 8;
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(hasFocus() ? theme.accent : theme.text);
    painter.drawText(QRect(8, 0, width() - 8, top), Qt::AlignVCenter, accessibleName());
    if (!m_pair)
        return;

    painter.setFont(font());
    painter.translate(0, top);
    m_areas = m_paint(painter, {*m_pair, theme, size() - QSize(0, top), m_current});
    for (ChangeArea& area : m_areas)
        area.rectangle.translate(0, top);
    std::ranges::sort(m_areas, {},
                      [](const ChangeArea& area) { return std::pair(area.rectangle.top(), area.rectangle.left()); });
}

void ChangeCanvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        emit picked(areaAt(event->position()).change);
}

void ChangeCanvas::keyPressEvent(QKeyEvent* event)
{
    const bool forward = event->key() == Qt::Key_Down || event->key() == Qt::Key_Right;
    if (!forward && event->key() != Qt::Key_Up && event->key() != Qt::Key_Left) {
        QWidget::keyPressEvent(event);
        return;
    }
    // A change can have several areas, and is a stop only at its first.
    std::vector<Index> stops;
    QSet<Index> seen;
    for (const ChangeArea& area : m_areas) {
        if (!seen.contains(area.change))
            stops.push_back(*seen.insert(area.change));
    }
    if (!forward)
        std::ranges::reverse(stops);
    const auto place = std::ranges::find(stops, m_current);
    const auto next = place == stops.end() ? stops.begin() : place + 1;
    if (next != stops.end())
        emit picked(*next);
}

ChangeArea ChangeCanvas::areaAt(QPointF point) const
{
    // Thin spans are hard to hit, so a near miss counts.
    for (const double reach : {0.0, 3.0}) {
        for (const ChangeArea& area : m_areas) {
            if (area.rectangle.adjusted(-reach, 0, reach, 0).contains(point))
                return area;
        }
    }
    return {{}, NoIndex};
}

} // namespace nnscope
