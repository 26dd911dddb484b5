// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/chartcanvas.h"

#include "model/text/format.h"
#include "views/charts/chartframe.h"
#include "views/charts/plotstyle.h"
#include "views/common/selectionmenu.h"

#include <QMenu>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {

ChartCanvas::ChartCanvas(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
{
    setAccessibleName(u"Chart"_s);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&document.selection(), &Selection::changed, this, qOverload<>(&QWidget::update));
}

void ChartCanvas::showChart(Chart chart)
{
    setAccessibleDescription(chart.title + u". "_s + chart.subtitle);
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
        m_targets = ChartFrame(*m_chart, width(), ChartFrame::Panel)
                        .paint(painter, m_chart->hasRows ? minimumHeight() : height(), Theme::current(), false);
    } else {
        painter.setFont(font());
        painter.setPen(Theme::current().mutedText);
        painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, m_message);
    }
    if (m_chart && m_chart->hasRows) {
        // A row's name and caption are part of it.
        for (ChartTarget& target : m_targets)
            target.area = QRectF(0, target.area.top(), width(), target.area.height());
    }
}

bool ChartCanvas::isSelected(const ChartTarget& target) const
{
    const Selection& selection = m_document.selection();
    if (std::ranges::any_of(target.layers, [&](Index layer) { return selection.isSelected(layer); }))
        return true;
    const Index inference = selection.current().inference;
    return inference != NoIndex && target.holds && target.holds(m_document.trace().inferences[inference]);
}

void ChartCanvas::paintEvent(QPaintEvent*)
{
    if (m_picture.isNull() || !qFuzzyCompare(m_picture.devicePixelRatio(), devicePixelRatioF()))
        drawPicture();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);

    const Theme& theme = Theme::current();
    QColor tint = theme.accent;
    tint.setAlpha(hasFocus() ? 56 : 40);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.accent, 2));
    for (const ChartTarget& target : m_targets) {
        if (!isSelected(target))
            continue;
        if (target.area.isNull())
            painter.drawEllipse(target.area.center(), 7, 7);
        else
            painter.fillRect(target.area, tint);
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

void ChartCanvas::choose(const ChartTarget* target, bool adds)
{
    Selection& selection = m_document.selection();
    const Trace& trace = m_document.trace();
    if (!target)
        return selection.select({}, this);
    if (target->inference != NoIndex)
        return selection.select(Selected::ofInference(trace, target->inference), this);
    std::vector<Index> layers = adds ? selection.layers() : std::vector<Index>();
    if (adds && isSelected(*target))
        std::erase_if(layers, [target](Index layer) { return std::ranges::count(target->layers, layer) > 0; });
    else
        layers.insert(layers.end(), target->layers.begin(), target->layers.end());
    selection.selectLayers(trace, std::move(layers), this);
}

void ChartCanvas::mousePressEvent(QMouseEvent* event)
{
    const ChartTarget* target = targetNear(event->position());
    if (event->button() == Qt::LeftButton)
        choose(target, event->modifiers().testFlag(Qt::ControlModifier));
    else if (event->button() == Qt::RightButton && target && !isSelected(*target))
        choose(target, false);
    if (target)
        m_cursor = target - m_targets.data();
}

// A layer can lie in several targets, so the selection alone does not say where the keyboard is.
void ChartCanvas::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        return choose(nullptr, false);
    const bool forwards = event->key() == Qt::Key_Right || event->key() == Qt::Key_Down;
    if (m_targets.empty() || (!forwards && event->key() != Qt::Key_Left && event->key() != Qt::Key_Up))
        return event->ignore();

    const std::ptrdiff_t count = std::ssize(m_targets);
    if (m_cursor >= count || !isSelected(m_targets[m_cursor]))
        m_cursor = std::ranges::find_if(m_targets, std::bind_front(&ChartCanvas::isSelected, this)) - m_targets.begin();
    m_cursor = m_cursor == count ? 0 : std::clamp<std::ptrdiff_t>(m_cursor + (forwards ? 1 : -1), 0, count - 1);
    emit targetFocused(m_targets[m_cursor].area.center().toPoint());
    choose(&m_targets[m_cursor], false);
}

void ChartCanvas::contextMenuEvent(QContextMenuEvent* event)
{
    newSelectionMenu(m_document, this, {Request::Show, Request::Pin, Request::Export})->popup(event->globalPos());
}

bool ChartCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const ChartTarget* target = targetNear(help->pos());
    const QString text = target ? target->description : m_chart ? m_chart->subtitle : QString();
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
    return true;
}

} // namespace nnscope
