// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/chartcanvas.h"

#include "model/text/format.h"
#include "views/charts/chartframe.h"
#include "views/charts/plotstyle.h"

#include <QKeyEvent>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {

ChartCanvas::ChartCanvas(const QString& name, IsSelected isSelected, QWidget* parent)
    : QWidget(parent)
    , m_isSelected(std::move(isSelected))
{
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void ChartCanvas::showChart(Chart chart)
{
    setAccessibleDescription((chart.notesUnder({}) << chart.finding).join(u". "));
    m_chart = std::move(chart);
    fitRows();
}

void ChartCanvas::showMessage(const QString& message)
{
    setAccessibleDescription(message);
    m_chart.reset();
    m_targets.clear();
    m_message = message;
    fitRows();
}

void ChartCanvas::fitRows()
{
    constexpr int LowestBody = 110;
    const QMargins margins = m_chart ? ChartFrame(*m_chart, width(), ChartFrame::Panel).margins() : QMargins();
    const int body = !m_chart ? 0 : m_chart->hasRows ? m_chart->bodySize.height() : LowestBody;
    setMinimumHeight(margins.top() + body + margins.bottom());
    m_picture = {};
    update();
}

void ChartCanvas::resizeEvent(QResizeEvent*)
{
    fitRows();
}

void ChartCanvas::drawPicture()
{
    m_picture = QPixmap(size() * devicePixelRatioF());
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    m_picture.fill(Theme::current().background);
    QCPPainter painter(&m_picture);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.setMode(QCPPainter::pmNoCaching);
    if (m_chart) {
        const ChartFrame frame(*m_chart, width(), ChartFrame::Panel);
        m_targets = frame.paint(painter, m_chart->hasRows ? minimumHeight() : height(), Theme::current(), false);
        // The names and captions at its ends are part of a row or a column.
        for (ChartTarget& target : m_targets) {
            if (m_chart->hasRows || target.area.width() >= width() - frame.margins().left() - frame.margins().right())
                target.area = QRectF(0, target.area.top(), width(), target.area.height());
            if (m_chart->hasColumns)
                target.area.setBottom(height() - frame.margins().bottom());
        }
    } else {
        painter.setFont(font());
        painter.setPen(Theme::current().mutedText);
        painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, m_message);
    }
}

void ChartCanvas::paintEvent(QPaintEvent*)
{
    if (m_picture.isNull() || !qFuzzyCompare(m_picture.devicePixelRatio(), devicePixelRatioF()))
        drawPicture();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);

    const Theme& theme = Theme::current();
    // It lies over text, which a stronger one would make hard to read.
    const QColor tint = Theme::translucent(theme.accent, hasFocus() ? 30 : 22);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.accent, 2));
    for (const ChartTarget& target : m_targets) {
        if (!isSelected(target))
            continue;
        if (target.area.isNull()) {
            painter.drawEllipse(target.area.center(), 7, 7);
        } else if (m_chart->hasColumns) {
            painter.fillRect(target.area, Theme::translucent(theme.accent, 2 * tint.alpha()));
        } else if (target.area.width() == width()) {
            painter.fillRect(target.area, tint);
            painter.fillRect(QRectF(target.area.topLeft(), QSizeF(3, target.area.height())), theme.accent);
        } else {
            painter.drawRect(target.area);
        }
    }
}

const ChartTarget* ChartCanvas::targetNear(QPointF position) const
{
    constexpr double Reach = 12;
    const auto distanceTo = [position](const ChartTarget& target) {
        const QRectF& area = target.area;
        return std::hypot(std::max({area.left() - position.x(), 0.0, position.x() - area.right()}),
                          std::max({area.top() - position.y(), 0.0, position.y() - area.bottom()}));
    };
    const auto nearest = std::ranges::min_element(m_targets, {}, distanceTo);
    return nearest != m_targets.end() && distanceTo(*nearest) <= Reach ? &*nearest : nullptr;
}

void ChartCanvas::mousePressEvent(QMouseEvent* event)
{
    const ChartTarget* target = targetNear(event->position());
    if (target)
        m_cursor = target - m_targets.data();
    if (event->button() == Qt::LeftButton)
        emit clicked(target, event->modifiers());
    else if (event->button() == Qt::RightButton && target && !isSelected(*target)
             && contextMenuPolicy() == Qt::CustomContextMenu)
        emit clicked(target, {});
}

void ChartCanvas::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape)
        return emit clicked(nullptr, {});
    // A layer can lie in several targets, so the selection alone does not say where the keyboard is.
    const std::ptrdiff_t count = std::ssize(m_targets);
    if (m_cursor >= count || !isSelected(m_targets[m_cursor]))
        m_cursor = std::ranges::find_if(m_targets, m_isSelected) - m_targets.begin();
    if (m_cursor < count && (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter))
        return emit activated(&m_targets[m_cursor]);
    const QHash<int, std::ptrdiff_t> steps{{Qt::Key_Left, -1},     {Qt::Key_Up, -1},      {Qt::Key_Right, 1},
                                           {Qt::Key_Down, 1},      {Qt::Key_PageUp, -10}, {Qt::Key_PageDown, 10},
                                           {Qt::Key_Home, -count}, {Qt::Key_End, count}};
    if (count == 0 || !steps.contains(key))
        return event->ignore();
    m_cursor = std::clamp<std::ptrdiff_t>((m_cursor == count ? -1 : m_cursor) + steps[key], 0, count - 1);
    emit stepped(&m_targets[m_cursor]);
}

bool ChartCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const ChartTarget* target = targetNear(help->pos());
    const QString text = target ? target->description : m_chart ? m_chart->subtitle : QString();
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

} // namespace nnscope
