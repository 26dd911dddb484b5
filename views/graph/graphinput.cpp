// SPDX-License-Identifier: GPL-3.0-or-later
// What the pointer and the keys do on a GraphCanvas.
#include "model/text/format.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphmetrics.h"
#include "views/graph/graphsteering.h"
#include "views/graph/graphtext.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {

void GraphCanvas::choose(Index node, const WorkloadBox* box)
{
    Selection& selection = m_document.selection();
    if (node == NoIndex) {
        selection.select({}, this);
        return;
    }
    m_focused = {};
    setAccessibleDescription(box ? describeWorkloadBox(*m_looks.statistics, *box)
                                 : describeGraphNode(*m_scene, m_looks, node));
    if (m_scene->graph.nodes[node].group != NoIndex)
        m_chosenLayer = m_scene->subjectOf(node).layer;
    else if (box && box->workload != NoIndex)
        selection.select(Selected::ofWorkload(m_document.trace(), box->workload), this);
    else
        selection.select(m_scene->subjectOf(node), this);
    update();
}

void GraphCanvas::chooseAlso(Index node)
{
    Selection& selection = m_document.selection();
    const std::vector<Index> own = layersOf(node);
    const bool adds = !std::ranges::all_of(own, [&](Index layer) { return selection.isSelected(layer); });
    std::vector<Index> layers = selection.layers();
    // A layer of another network would become the current one, and take the graph there.
    std::erase_if(layers, [&](Index layer) {
        const Index holder = m_scene->graph.nodeOf(layer);
        return holder == node || holder == NoIndex;
    });
    if (adds)
        layers.insert(layers.end(), own.begin(), own.end());
    m_focused = {};
    selection.selectLayers(m_document.trace(), std::move(layers), this);
}

/// Those that the node's figures are of.
std::vector<Index> GraphCanvas::layersOf(Index node) const
{
    const FoldedGraph::Node& source = m_scene->graph.nodes[node];
    return source.layer == NoIndex ? source.members : std::vector{source.layer};
}

void GraphCanvas::hover(Index node)
{
    m_document.selection().hover(node == NoIndex ? NoIndex : m_scene->graph.nodes[node].layer);
    if (std::exchange(m_hoveredNode, node) != node)
        update();
}

void GraphCanvas::step(Qt::Key arrow)
{
    Index node = currentNode();
    if (node == NoIndex) {
        node = m_scene->nodeNearest(m_camera.visible().center());
    } else if (stepThroughWorkloads(node, arrow)) {
        return;
    } else {
        node = m_scene->neighbourOf(node, arrow);
    }
    if (node != NoIndex) {
        choose(node);
        reveal(m_scene->subjectOf(node));
    }
}

/// Down goes from an open layer into its workloads, and up comes back.
bool GraphCanvas::stepThroughWorkloads(Index node, Qt::Key arrow)
{
    const std::vector<WorkloadBox>& boxes = m_scene->contents[node].workloads;
    const Index workload = m_document.selection().current().workload;
    const auto end = std::ranges::find(boxes, NoIndex, &WorkloadBox::workload);
    const auto current = std::ranges::find(boxes.begin(), end, workload, &WorkloadBox::workload);
    const auto next = current == end ? boxes.begin() : current + 1;
    if (arrow == Qt::Key_Down && next != end)
        choose(node, &*next);
    else if (arrow == Qt::Key_Up && current != end)
        choose(node, current == boxes.begin() ? nullptr : &*(current - 1));
    else
        return false;
    reveal(m_document.selection().current());
    return true;
}

void GraphCanvas::open(Index node)
{
    if (node == NoIndex)
        return;
    if (const Index group = m_scene->graph.nodes[node].group; group != NoIndex)
        emit toggleRequested(group);
    else if (m_scene->contents[node].opens)
        emit openRequested(node);
}

void GraphCanvas::closeCurrent()
{
    const Index node = currentNode();
    if (node == NoIndex)
        return;
    if (!m_scene->contents[node].workloads.empty())
        emit openRequested(node);
    else if (const Index frame = m_scene->graph.nodes[node].frame; frame != NoIndex)
        emit toggleRequested(m_scene->graph.frames[frame].group);
    else
        emit levelRequested(GraphLevel::Network);
}

/// The node whose plus or arrow is at the point.
Index GraphCanvas::openerAt(QPointF widgetPoint) const
{
    constexpr double Reach = graphmetrics::Padding + graphmetrics::ToggleWidth;
    const QPointF point = m_camera.toScene(widgetPoint);
    const Index node = !m_camera.showsText() ? NoIndex : m_scene->nodeAt(point);
    if (node == NoIndex)
        return NoIndex;
    const QRectF& box = m_scene->layout.nodes[node];
    const bool isInCorner = m_scene->graph.nodes[node].group != NoIndex
        ? point.x() < box.left() + Reach
        : m_scene->contents[node].opens && point.x() > box.right() - Reach;
    return isInCorner && point.y() < box.top() + Reach ? node : NoIndex;
}

/// The group whose frame has its title at the point.
Index GraphCanvas::frameTitleAt(QPointF widgetPoint) const
{
    const QPointF point = m_camera.toScene(widgetPoint);
    if (!m_camera.showsText() || m_scene->nodeAt(point) != NoIndex)
        return NoIndex;
    const Index frame = m_scene->frameTitleAt(point);
    return frame == NoIndex ? NoIndex : m_scene->graph.frames[frame].group;
}

QString GraphCanvas::toolTipAt(QPointF widgetPoint) const
{
    const QPointF point = m_camera.toScene(widgetPoint);
    if (const WorkloadBox* box = m_scene->workloadAt(point))
        return plainToolTip(describeWorkloadBox(*m_looks.statistics, *box));
    if (const Index node = m_scene->nodeAt(point); node != NoIndex)
        return plainToolTip(describeGraphNode(*m_scene, m_looks, node));
    const Index group = frameTitleAt(widgetPoint);
    return group == NoIndex ? QString() : plainToolTip(m_scene->groups->groups[group].name + u"\nClick to fold"_s);
}

bool GraphCanvas::event(QEvent* event)
{
    if (m_scene && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this);
        return true;
    }
    if (m_scene && steerCamera(m_camera, *event)) {
        event->accept();
        cameraMoved();
        return true;
    }
    return QWidget::event(event);
}

void GraphCanvas::mousePressEvent(QMouseEvent* event)
{
    if (m_scene && (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton))
        m_grip = event->position();
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_scene)
        return;
    if (!m_grip) {
        hover(m_scene->nodeAt(m_camera.toScene(event->position())));
        const bool toggles = openerAt(event->position()) != NoIndex || frameTitleAt(event->position()) != NoIndex;
        setCursor(toggles ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    const QPointF moved = event->position() - *m_grip;
    if (m_isDragging || moved.manhattanLength() >= QApplication::startDragDistance()) {
        m_isDragging = true;
        m_grip = event->position();
        setCursor(Qt::ClosedHandCursor);
        m_camera.panBy(moved);
        cameraMoved();
    }
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    const bool isClick = m_scene && m_grip && !m_isDragging && event->button() == Qt::LeftButton;
    m_grip.reset();
    m_isDragging = false;
    unsetCursor();
    if (!isClick)
        return;
    const QPointF point = m_camera.toScene(event->position());
    const Index node = m_scene->nodeAt(point);
    if (event->modifiers() & Qt::ControlModifier && m_scene->level != GraphLevel::Network) {
        if (node != NoIndex)
            chooseAlso(node);
        return;
    }
    const Index group = frameTitleAt(event->position());
    m_clickToggled = group != NoIndex || openerAt(event->position()) != NoIndex;
    if (group != NoIndex)
        emit toggleRequested(group);
    else if (m_clickToggled)
        open(node);
    else
        choose(node, m_scene->workloadAt(point));
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    // With Ctrl, two quick clicks are two clicks.
    if (event->modifiers() & Qt::ControlModifier)
        return mousePressEvent(event);
    m_grip.reset();
    if (!m_scene || event->button() != Qt::LeftButton || std::exchange(m_clickToggled, false))
        return;
    const QPointF point = m_camera.toScene(event->position());
    const Index node = m_scene->nodeAt(point);
    if (node != NoIndex
        && (m_scene->graph.nodes[node].layer == NoIndex
            || (m_camera.isLegible() && m_scene->contents[node].opens && !m_scene->workloadAt(point)))) {
        open(node);
    } else {
        m_camera.zoomAbout(event->position(), std::max(1.5, GraphCamera::LegibleZoom / m_camera.zoom()));
        cameraMoved();
    }
}

void GraphCanvas::contextMenuEvent(QContextMenuEvent* event)
{
    if (!m_scene)
        return;
    if (event->reason() == QContextMenuEvent::Keyboard && currentNode() != NoIndex) {
        const Index node = currentNode();
        if (m_chosenLayer != NoIndex && m_scene->graph.nodes[node].group != NoIndex)
            m_document.selection().selectLayers(m_document.trace(), layersOf(node), this);
        reveal(m_scene->subjectOf(node));
        emit menuRequested(node, mapToGlobal(m_camera.transform().map(m_scene->layout.nodes[node].center())).toPoint());
        return;
    }
    const QPointF point = m_camera.toScene(event->pos());
    const Index node = m_scene->nodeAt(point);
    if (node != NoIndex && !std::ranges::binary_search(m_selectedNodes, node)) {
        if (m_scene->graph.nodes[node].group != NoIndex)
            m_document.selection().selectLayers(m_document.trace(), layersOf(node), this);
        else
            choose(node, m_scene->workloadAt(point));
    }
    emit menuRequested(node, event->globalPos());
}

void GraphCanvas::leaveEvent(QEvent*)
{
    hover(NoIndex);
}

void GraphCanvas::keyPressEvent(QKeyEvent* event)
{
    if (!m_scene || (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier))) {
        event->ignore();
        return;
    }
    const auto key = static_cast<Qt::Key>(event->key());
    if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        step(key);
    } else if (key == Qt::Key_F && currentNode() != NoIndex) {
        zoomToSelection();
    } else if (key == Qt::Key_F || key == Qt::Key_Home) {
        fitAll();
    } else if (key == Qt::Key_H) {
        emit hottestRequested();
    } else if (key >= Qt::Key_1 && key <= Qt::Key_3) {
        emit levelRequested(static_cast<GraphLevel>(key - Qt::Key_1));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        open(currentNode());
    } else if (key == Qt::Key_Backspace) {
        closeCurrent();
    } else if (key == Qt::Key_Escape) {
        choose(NoIndex);
    } else {
        event->ignore();
    }
}

} // namespace nnscope
