// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/chartcanvas.h"

#include "views/common/selectionmenu.h"

#include <QKeyEvent>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace nnscope {

ChartCanvas::ChartCanvas(Document& document, QWidget* parent)
    : ChartSurface(parent)
    , m_document(document)
{
    setAccessibleName(u"Chart"_s);
    connect(&document.selection(), &Selection::changed, this, qOverload<>(&QWidget::update));
}

bool ChartCanvas::isSelected(const ChartTarget& target) const
{
    const Selection& selection = m_document.selection();
    if (std::ranges::any_of(target.layers, [&](Index layer) { return selection.isSelected(layer); }))
        return true;
    const Index inference = selection.current().inference;
    return inference != NoIndex && target.holds && target.holds(m_document.trace().inferences[inference]);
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
        m_cursor = target - targets().data();
}

// A layer can lie in several targets, so the selection alone does not say where the keyboard is.
void ChartCanvas::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        return choose(nullptr, false);
    const bool forwards = event->key() == Qt::Key_Right || event->key() == Qt::Key_Down;
    if (targets().empty() || (!forwards && event->key() != Qt::Key_Left && event->key() != Qt::Key_Up))
        return event->ignore();

    const std::ptrdiff_t count = std::ssize(targets());
    if (m_cursor >= count || !isSelected(targets()[m_cursor]))
        m_cursor = std::ranges::find_if(targets(), std::bind_front(&ChartCanvas::isSelected, this)) - targets().begin();
    m_cursor = m_cursor == count ? 0 : std::clamp<std::ptrdiff_t>(m_cursor + (forwards ? 1 : -1), 0, count - 1);
    emit targetFocused(targets()[m_cursor].area.center().toPoint());
    choose(&targets()[m_cursor], false);
}

void ChartCanvas::contextMenuEvent(QContextMenuEvent* event)
{
    newSelectionMenu(m_document, this, {Request::Show, Request::Pin, Request::Export})->popup(event->globalPos());
}

} // namespace nnscope
