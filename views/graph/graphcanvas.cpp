// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphcanvas.h"

#include "model/text/format.h"
#include "views/graph/graphoverview.h"
#include "views/graph/graphpainter.h"
#include "views/graph/graphsteering.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double SmallestTextZoom = 0.4;
constexpr int OverviewMargin = 6;

} // namespace

GraphCanvas::GraphCanvas(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_overview(new GraphOverview(this))
{
    setAccessibleName(u"Network graph"_s);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    m_overview->hide();

    connect(m_overview, &GraphOverview::pointed, this, [this](QPointF point) {
        m_camera.centerOn(point);
        cameraMoved();
    });
    const Selection* selection = &document.selection();
    connect(selection, &Selection::changed, this, [this] {
        m_chosenLayer = NoIndex;
        update();
    });
    connect(selection, &Selection::hoverChanged, this, qOverload<>(&QWidget::update));
    connect(selection, &Selection::markedChanged, this, &GraphCanvas::refreshMarks);
}

void GraphCanvas::setScene(GraphScenePtr scene, GraphLooks looks)
{
    if (scene != m_scene) {
        m_hoveredNode = m_chosenLayer = m_focusedLayer = NoIndex;
        m_camera.setScene(scene ? scene->bounds() : QRectF());
    }
    m_scene = std::move(scene);
    m_looks = std::move(looks);
    refreshMarks();
}

Index GraphCanvas::currentNode() const
{
    const Index layer = m_chosenLayer != NoIndex ? m_chosenLayer : m_document.selection().current().layer;
    return m_scene ? m_scene->graph.nodeOf(layer) : NoIndex;
}

void GraphCanvas::fitAll()
{
    m_camera.fitAll();
    cameraMoved();
}

void GraphCanvas::focusOn(Index layer)
{
    if (const Index node = m_scene ? m_scene->graph.nodeOf(layer) : NoIndex; node != NoIndex) {
        m_camera.focusOn(m_scene->layout.nodes[node]);
        m_focusedLayer = layer;
        showCamera();
    }
}

void GraphCanvas::reveal(Index layer)
{
    if (const Index node = m_scene ? m_scene->graph.nodeOf(layer) : NoIndex; node != NoIndex) {
        m_camera.reveal(m_scene->layout.nodes[node]);
        cameraMoved();
    }
}

void GraphCanvas::holdGroupAt(Index group, QPointF widgetPoint)
{
    const QRectF place = m_scene->placeOfGroup(group);
    m_camera.panBy(widgetPoint - m_camera.transform().map(QPointF(place.center().x(), place.top())));
    const Index selected = m_document.selection().current().layer;
    const std::vector<Index>& layers = m_scene->groups->groups[group].layers;
    m_chosenLayer = std::ranges::find(layers, selected) == layers.end() ? layers.front() : NoIndex;
    if (!m_scene->open[group] && m_camera.isLegible())
        m_camera.reveal(place);
    cameraMoved();
}

void GraphCanvas::refreshMarks()
{
    m_markedNodes.clear();
    for (Index node = 0; m_scene && node < m_scene->graph.nodes.size(); ++node) {
        if (std::ranges::any_of(m_scene->graph.nodes[node].members,
                                [this](Index layer) { return m_document.selection().isMarked(layer); }))
            m_markedNodes.push_back(node);
    }
    m_tiles.clear();
    drawOverview();
    showCamera();
}

void GraphCanvas::drawOverview()
{
    if (!m_scene)
        return;
    m_overview->draw(*m_scene, m_looks, m_markedNodes, size() - 2 * QSize(OverviewMargin, OverviewMargin));
    m_overview->move(width() - m_overview->width() - OverviewMargin, OverviewMargin);
    m_camera.setViewport(size(), m_overview->width() + OverviewMargin);
}

void GraphCanvas::showCamera()
{
    m_overview->setInSight(m_camera.visible());
    m_overview->setVisible(m_scene && !m_camera.visible().contains(m_scene->bounds()));
    update();
}

void GraphCanvas::cameraMoved()
{
    m_focusedLayer = NoIndex;
    showCamera();
}

void GraphCanvas::choose(Index node)
{
    Selection& selection = m_document.selection();
    if (node == NoIndex) {
        selection.select({}, this);
        return;
    }
    const FoldedGraph::Node& chosen = m_scene->graph.nodes[node];
    m_focusedLayer = NoIndex;
    m_chosenLayer = chosen.group == NoIndex ? NoIndex : chosen.members.front();
    setAccessibleDescription(describeGraphNode(*m_scene, m_looks, *m_document.statistics(), node));
    if (chosen.group == NoIndex)
        selection.select(Selected::ofLayer(m_document.trace(), chosen.layer), this);
    update();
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
        const QPointF middle = m_camera.visible().center();
        const std::vector<QRectF>& boxes = m_scene->layout.nodes;
        const auto nearest = std::ranges::min_element(
            boxes, {}, [middle](const QRectF& box) { return (box.center() - middle).manhattanLength(); });
        node = static_cast<Index>(nearest - boxes.begin());
    } else {
        node = m_scene->neighbourOf(node, arrow);
    }
    if (node != NoIndex) {
        choose(node);
        reveal(m_scene->graph.nodes[node].members.front());
    }
}

void GraphCanvas::toggleCurrent(bool outwards)
{
    if (currentNode() == NoIndex)
        return;
    const FoldedGraph::Node& node = m_scene->graph.nodes[currentNode()];
    if (!outwards && node.group != NoIndex)
        emit toggleRequested(node.group);
    else if (outwards && node.frame != NoIndex)
        emit toggleRequested(m_scene->graph.frames[node.frame].group);
}

/// The group whose plus, or whose frame's title, is at the point.
Index GraphCanvas::toggleAt(QPointF widgetPoint) const
{
    if (m_camera.zoom() < SmallestTextZoom)
        return NoIndex;
    const QPointF point = m_camera.toScene(widgetPoint);
    if (const Index node = m_scene->nodeAt(point); node != NoIndex) {
        const QPointF within = point - m_scene->layout.nodes[node].topLeft();
        const double reach = graphmetrics::Padding + graphmetrics::ToggleWidth;
        return within.x() < reach && within.y() < reach ? m_scene->graph.nodes[node].group : NoIndex;
    }
    const Index frame = m_scene->frameTitleAt(point);
    return frame == NoIndex ? NoIndex : m_scene->graph.frames[frame].group;
}

QString GraphCanvas::toolTipAt(QPointF widgetPoint) const
{
    if (const Index node = m_scene->nodeAt(m_camera.toScene(widgetPoint)); node != NoIndex)
        return plainToolTip(describeGraphNode(*m_scene, m_looks, *m_document.statistics(), node));
    const Index group = toggleAt(widgetPoint);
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

void GraphCanvas::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    if (!m_scene)
        return;

    const bool showsText = m_camera.zoom() >= SmallestTextZoom;
    if (!showsText)
        m_tiles.draw(painter, m_camera, *m_scene, m_looks, m_markedNodes);
    painter.setTransform(m_camera.transform());
    GraphPainter graph(painter, *m_scene, m_looks, m_camera.visible());
    if (showsText) {
        graph.drawInDetail();
        for (const Index node : m_markedNodes)
            graph.drawRing(node, theme.mark, 2.5, node == currentNode() ? 3.5 : 1);
    }
    const Index hovered =
        m_hoveredNode != NoIndex ? m_hoveredNode : m_scene->graph.nodeOf(m_document.selection().hoveredLayer());
    if (hovered != NoIndex)
        graph.drawRing(hovered, theme.text, 1.2, 0);
    if (currentNode() != NoIndex)
        graph.drawTraced(currentNode());
}

void GraphCanvas::resizeEvent(QResizeEvent*)
{
    drawOverview();
    focusOn(m_focusedLayer);
    showCamera();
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
        setCursor(toggleAt(event->position()) == NoIndex ? Qt::ArrowCursor : Qt::PointingHandCursor);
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
    const Index group = toggleAt(event->position());
    m_clickToggled = group != NoIndex;
    if (m_clickToggled)
        emit toggleRequested(group);
    else
        choose(m_scene->nodeAt(m_camera.toScene(event->position())));
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_grip.reset();
    if (!m_scene || event->button() != Qt::LeftButton || std::exchange(m_clickToggled, false))
        return;
    const Index node = m_scene->nodeAt(m_camera.toScene(event->position()));
    if (node != NoIndex && m_scene->graph.nodes[node].group != NoIndex) {
        emit toggleRequested(m_scene->graph.nodes[node].group);
    } else {
        m_camera.zoomAbout(event->position(), std::max(1.5, GraphCamera::LegibleZoom / m_camera.zoom()));
        cameraMoved();
    }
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
        focusOn(m_scene->graph.nodes[currentNode()].members.front());
    } else if (key == Qt::Key_F || key == Qt::Key_Home) {
        fitAll();
    } else if (key == Qt::Key_H) {
        emit hottestRequested();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Backspace) {
        toggleCurrent(key == Qt::Key_Backspace);
    } else if (key == Qt::Key_Escape) {
        choose(NoIndex);
    } else {
        event->ignore();
    }
}

} // namespace nnscope
