// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphcanvas.h"

#include "model/jobs/task.h"
#include "model/text/format.h"
#include "views/graph/graphcamera.h"
#include "views/graph/graphmetrics.h"
#include "views/graph/graphoverview.h"
#include "views/graph/graphpainter.h"
#include "views/graph/graphtext.h"

#include <QPainter>

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>
#include <QWheelEvent>
#include <cmath>
#include <set>
#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double GraphZoomStep = 1.25;
constexpr double KeyPanPixels = 60;

bool steerByKey(GraphCamera& camera, const QKeyEvent& event)
{
    if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier))
        return false;
    const int key = event.key();
    const auto towards = [key](int back, int ahead) { return key == back ? 1 : key == ahead ? -1 : 0; };
    QPointF pan(towards(Qt::Key_A, Qt::Key_D), 4 * towards(Qt::Key_PageUp, Qt::Key_PageDown));
    if (event.modifiers() & Qt::ShiftModifier)
        pan += QPointF(towards(Qt::Key_Left, Qt::Key_Right), towards(Qt::Key_Up, Qt::Key_Down));
    const int zoom = key == Qt::Key_Equal ? 1 : towards(Qt::Key_W, Qt::Key_S) + towards(Qt::Key_Plus, Qt::Key_Minus);
    if (zoom != 0)
        camera.zoomAbout(camera.transform().map(camera.center()), std::pow(GraphZoomStep, zoom));
    else if (!pan.isNull())
        camera.panBy(KeyPanPixels * pan);
    return zoom != 0 || !pan.isNull();
}

void steerByWheel(GraphCamera& camera, const QWheelEvent& event)
{
    const bool isTouchpad = event.phase() != Qt::NoScrollPhase
        || event.deviceType() == QInputDevice::DeviceType::TouchPad || event.angleDelta().x() != 0;
    if ((event.modifiers() & Qt::ControlModifier) || !(isTouchpad || (event.modifiers() & Qt::ShiftModifier)))
        camera.zoomAbout(event.position(), std::pow(GraphZoomStep, event.angleDelta().y() / 120.0));
    else
        camera.panBy(event.pixelDelta().isNull() ? event.angleDelta() / 2 : event.pixelDelta());
}

/// Pans or zooms for the wheel, a touchpad's gesture or a key. Returns false if the event is none of those.
bool steerCamera(GraphCamera& camera, const QEvent& event)
{
    switch (event.type()) {
    case QEvent::KeyPress:
        return steerByKey(camera, static_cast<const QKeyEvent&>(event));
    case QEvent::Wheel:
        steerByWheel(camera, static_cast<const QWheelEvent&>(event));
        return true;
    case QEvent::NativeGesture: {
        const auto& gesture = static_cast<const QNativeGestureEvent&>(event);
        if (gesture.gestureType() != Qt::ZoomNativeGesture)
            return false;
        camera.zoomAbout(gesture.position(), 1 + gesture.value());
        return true;
    }
    default:
        return false;
    }
}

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
    connect(selection, &Selection::changed, this, &GraphCanvas::refreshSelection);
    connect(selection, &Selection::hoverChanged, this, qOverload<>(&QWidget::update));
    connect(selection, &Selection::markedChanged, this, &GraphCanvas::refreshMarks);
}

void GraphCanvas::setScene(GraphScenePtr scene, GraphLooks looks)
{
    if (scene != m_scene) {
        m_focused = {};
        m_camera.setScene(scene ? scene->bounds() : QRectF());
    }
    releaseInBackground(std::exchange(m_scene, std::move(scene)));
    m_looks = std::make_shared<const GraphLooks>(std::move(looks));
    refreshSelection();
    refreshMarks();
}

Maybe<Index> GraphCanvas::currentNode() const
{
    if (!m_scene)
        return std::nullopt;
    if (!m_selectedFrame)
        return m_scene->nodeOf(m_document.selection().current());
    const auto first = std::ranges::find_if(m_scene->graph.nodes, [this](const FoldedGraph::Node& node) {
        return m_document.selection().isSelected(node.members.front());
    });
    return static_cast<Index>(first - m_scene->graph.nodes.begin());
}

void GraphCanvas::fitAll()
{
    m_camera.fitAll();
    cameraMoved();
}

void GraphCanvas::focusOn(const Selected& subject)
{
    if (const QRectF place = m_scene ? m_scene->placeOf(subject) : QRectF(); !place.isEmpty()) {
        m_camera.focusOn(place);
        m_focused = subject;
        showCamera();
    }
}

void GraphCanvas::reveal(const Selected& subject)
{
    if (const Maybe<Index> node = m_scene ? m_scene->nodeOf(subject) : std::nullopt) {
        // The node may be taller than the view.
        m_camera.reveal(m_scene->layout.nodes[*node]);
        m_camera.reveal(m_scene->placeOf(subject));
        cameraMoved();
    }
}

void GraphCanvas::zoomToSelection()
{
    if (!currentNode())
        return;
    QRectF whole = m_selectedFrame ? m_scene->layout.frames[*m_selectedFrame] : m_scene->layout.nodes[*currentNode()];
    for (const Index node : m_selectedNodes)
        whole |= m_scene->layout.nodes[node];
    m_camera.zoomTo(whole);
    cameraMoved();
}

void GraphCanvas::holdGroupAt(Index group, QPointF widgetPoint)
{
    const QRectF place = m_scene->placeOfGroup(group);
    if (m_camera.zoom() <= 1 && m_scene->layout.zoomIn(GraphCamera::roomIn(size())) >= GraphRoom::LeastZoom)
        return fitAll();
    m_camera.panBy(widgetPoint - m_camera.transform().map(QPointF(place.center().x(), place.top())));
    m_camera.fitWidth();
    if (!m_scene->open[group] && m_camera.isLegible())
        m_camera.reveal(place);
    cameraMoved();
}

void GraphCanvas::holdLayerAt(Maybe<LayerId> layer, QPointF widgetPoint)
{
    const QRectF place = m_scene->placeOf({.layer = layer});
    m_camera.panBy(widgetPoint - m_camera.transform().map(place.topRight()));
    m_camera.reveal(place);
    cameraMoved();
}

void GraphCanvas::refreshSelection()
{
    const Selection& selection = m_document.selection();
    m_selectedFrame = m_scene ? m_scene->frameWith(selection.layers()) : std::nullopt;
    std::vector<Index> nodes;
    for (Index node = 0;
         m_scene && !m_selectedFrame && selection.layers().size() > 1 && node < m_scene->graph.nodes.size(); ++node) {
        if (std::ranges::any_of(m_scene->graph.nodes[node].members,
                                [&](LayerId layer) { return selection.isSelected(layer); }))
            nodes.push_back(node);
    }
    if (std::exchange(m_selectedNodes, nodes) != nodes)
        m_tiles.clear();
    update();
}

void GraphCanvas::refreshMarks()
{
    m_markedNodes.clear();
    for (Index node = 0; m_scene && node < m_scene->graph.nodes.size(); ++node) {
        if (std::ranges::any_of(m_scene->graph.nodes[node].members,
                                [this](LayerId layer) { return m_document.selection().isMarked(layer); }))
            m_markedNodes.push_back(node);
    }
    m_tiles.clear();
    m_paintedView = QTransform::fromScale(0, 0);
    drawOverview();
    showCamera();
}

void GraphCanvas::drawOverview()
{
    if (!m_scene)
        return;
    m_overview->draw(m_scene, m_looks, m_markedNodes, size() - 2 * QSize(OverviewMargin, OverviewMargin));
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
    m_focused = {};
    showCamera();
}

void GraphCanvas::paintEvent(QPaintEvent* event)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    if (!m_scene)
        return painter.fillRect(rect(), theme.background);

    const bool showsText = m_camera.showsText();
    // Tiles cost twice a plain frame. After a zoom, a jump or new figures, they might serve only that one.
    const QTransform view = m_camera.transform();
    if (const QTransform before = std::exchange(m_paintedView, view); before != view) {
        const double moved = std::hypot(view.dx() - before.dx(), view.dy() - before.dy());
        m_isPanned = view.m11() == before.m11() && moved < height() / 2.0;
    }
    const bool isDirect = showsText && !m_isPanned;
    const QRect underTiles = isDirect ? QRect() : (view.mapRect(m_scene->bounds()) & rect()).toRect();
    for (const QRect& bare : event->region() - underTiles)
        painter.fillRect(bare, theme.background);
    if (!isDirect)
        m_tiles.draw(painter, m_camera, *m_scene, *m_looks, m_markedNodes, m_selectedNodes);
    painter.setTransform(view);
    // A new map asks only for the strip under it.
    GraphPainter graph(painter, *m_scene, *m_looks, view.inverted().mapRect(QRectF(event->rect())));
    if (isDirect)
        graph.drawInDetail(true);
    if (showsText) {
        for (const Index node : m_markedNodes)
            graph.drawRing(node, theme.mark, 2.5,
                           node == currentNode() || std::ranges::binary_search(m_selectedNodes, node) ? 3.5 : 1);
        for (const Index node : m_selectedNodes)
            graph.drawRing(node, theme.accent, 2.5, 1);
    }
    paintHover(graph);
    if (m_selectedFrame) {
        graph.drawRing(m_scene->layout.frames[*m_selectedFrame], theme.accent, 2.5, 0);
    } else if (const Maybe<Index> node = currentNode()) {
        // Among several, rings around the neighbours would pass for more of the selection.
        if (m_selectedNodes.size() > 1)
            graph.drawRing(*node, theme.accent, 2.5, 1);
        else
            graph.drawTraced(*node);
        const QRectF place = m_scene->placeOf(m_document.selection().current());
        if (showsText && place != m_scene->layout.nodes[*node])
            graph.drawChosenWorkload(place);
    }
}

void GraphCanvas::paintHover(GraphPainter& painter) const
{
    const std::vector<LayerId>& layers = m_document.selection().hovered();
    const QColor& color = Theme::current().text;
    if (const Maybe<Index> frame = m_scene->frameWith(layers))
        return painter.drawRing(m_scene->layout.frames[*frame], color, 1.5, 0);
    std::set<Maybe<Index>> nodes;
    for (const LayerId layer : layers) {
        if (const Maybe<Index> node = m_scene->graph.nodeOf(layer); node && nodes.insert(node).second)
            painter.drawRing(*node, color, 1.5, 0);
    }
}

void GraphCanvas::resizeEvent(QResizeEvent*)
{
    drawOverview();
    focusOn(m_focused);
    showCamera();
    emit resized();
}

void GraphCanvas::choose(Maybe<Index> node, const WorkloadBox* box)
{
    Selection& selection = m_document.selection();
    if (!node) {
        selection.select({}, this);
        return;
    }
    m_focused = {};
    setAccessibleDescription(box ? describeWorkloadBox(*m_looks->statistics, *box)
                                 : describeGraphNode(*m_scene, *m_looks, *node));
    if (m_scene->graph.nodes[*node].group)
        selection.selectLayers(m_document.trace(), layersOf(*node), this);
    else if (box && box->workload)
        selection.select(Selected::ofWorkload(m_document.trace(), *box->workload), this);
    else
        selection.select(m_scene->subjectOf(*node), this);
    update();
}

void GraphCanvas::chooseAlso(Index node)
{
    Selection& selection = m_document.selection();
    const std::vector<LayerId> own = layersOf(node);
    const bool adds = !std::ranges::all_of(own, [&](LayerId layer) { return selection.isSelected(layer); });
    std::vector<LayerId> layers = selection.layers();
    // A layer of another network would become the current one, and take the graph there.
    std::erase_if(layers, [&](LayerId layer) {
        const Maybe<Index> holder = m_scene->graph.nodeOf(layer);
        return holder == node || !holder;
    });
    if (adds)
        layers.insert(layers.end(), own.begin(), own.end());
    m_focused = {};
    selection.selectLayers(m_document.trace(), std::move(layers), this);
}

/// Those that the node's figures are of.
std::vector<LayerId> GraphCanvas::layersOf(Index node) const
{
    const FoldedGraph::Node& source = m_scene->graph.nodes[node];
    return !source.layer ? source.members : std::vector{*source.layer};
}

void GraphCanvas::hover(std::optional<QPointF> widgetPoint)
{
    const Maybe<Index> node = widgetPoint ? m_scene->nodeAt(m_camera.toScene(*widgetPoint)) : std::nullopt;
    const Maybe<Index> group = widgetPoint ? frameTitleAt(*widgetPoint) : std::nullopt;
    m_document.selection().hover(node        ? layersOf(*node)
                                     : group ? m_scene->groups->groups[*group].layers
                                             : std::vector<LayerId>());
}

void GraphCanvas::step(Qt::Key arrow)
{
    Maybe<Index> node = currentNode();
    if (!node) {
        node = m_scene->nodeNearest(m_camera.visible().center());
    } else if (stepThroughWorkloads(*node, arrow)) {
        return;
    } else {
        node = m_scene->neighbourOf(*node, arrow);
    }
    if (node) {
        choose(node);
        reveal(m_scene->subjectOf(*node));
    }
}

/// Down goes from an open layer into its workloads, and up comes back.
bool GraphCanvas::stepThroughWorkloads(Index node, Qt::Key arrow)
{
    const std::vector<WorkloadBox>& boxes = m_scene->contents[node].workloads;
    const Maybe<WorkloadId> workload = m_document.selection().current().workload;
    const auto end = std::ranges::find(boxes, Maybe<WorkloadId>(), &WorkloadBox::workload);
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

void GraphCanvas::open(Maybe<Index> node)
{
    if (!node)
        return;
    if (const Maybe<Index> group = m_scene->graph.nodes[*node].group)
        emit toggleRequested(*group);
    else if (m_scene->contents[*node].opens)
        emit openRequested(*node);
}

void GraphCanvas::closeCurrent()
{
    const Maybe<Index> node = currentNode();
    if (!node)
        return;
    if (m_selectedFrame)
        emit toggleRequested(m_scene->graph.frames[*m_selectedFrame].group);
    else if (!m_scene->contents[*node].workloads.empty())
        emit openRequested(*node);
    else if (const Maybe<Index> frame = m_scene->graph.nodes[*node].frame)
        emit toggleRequested(m_scene->graph.frames[*frame].group);
    else
        emit levelRequested(GraphLevel::Network);
}

/// The node whose arrow is at the point.
Maybe<Index> GraphCanvas::openerAt(QPointF widgetPoint) const
{
    constexpr double Reach = graphmetrics::Padding + graphmetrics::ToggleWidth;
    const QPointF point = m_camera.toScene(widgetPoint);
    const Maybe<Index> node = !m_camera.showsText() ? std::nullopt : m_scene->nodeAt(point);
    if (!node)
        return std::nullopt;
    const QRectF& box = m_scene->layout.nodes[*node];
    const bool isInCorner = m_scene->graph.nodes[*node].group
        ? point.x() < box.left() + Reach
        : m_scene->contents[*node].opens && !m_scene->contents[*node].isRow && point.x() > box.right() - Reach;
    return isInCorner && point.y() < box.top() + Reach ? node : std::nullopt;
}

/// The group whose frame has its title at the point.
Maybe<Index> GraphCanvas::frameTitleAt(QPointF widgetPoint) const
{
    const QPointF point = m_camera.toScene(widgetPoint);
    if (!m_camera.showsText() || m_scene->nodeAt(point))
        return std::nullopt;
    const Maybe<Index> frame = m_scene->frameTitleAt(point);
    return frame ? m_scene->graph.frames[*frame].group : Maybe<Index>();
}

QString GraphCanvas::toolTipAt(QPointF widgetPoint) const
{
    const QPointF point = m_camera.toScene(widgetPoint);
    if (const WorkloadBox* box = m_scene->workloadAt(point))
        return plainToolTip(describeWorkloadBox(*m_looks->statistics, *box));
    if (const Maybe<Index> node = m_scene->nodeAt(point)) {
        const NodeContent& content = m_scene->contents[*node];
        const bool opens = m_scene->graph.nodes[*node].group || (content.opens && content.workloads.empty());
        return plainToolTip(describeGraphNode(*m_scene, *m_looks, *node)
                            + (opens ? u"\nDouble-click or press Enter to open"_s : QString()));
    }
    const Maybe<Index> group = frameTitleAt(widgetPoint);
    return !group ? QString() : plainToolTip(m_scene->groups->groups[*group].name + u"\nClick to fold"_s);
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
        hover(event->position());
        const bool toggles = openerAt(event->position()) || frameTitleAt(event->position());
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
    const Maybe<Index> node = m_scene->nodeAt(point);
    if (event->modifiers() & Qt::ControlModifier && m_scene->level != GraphLevel::Network) {
        if (node)
            chooseAlso(*node);
        return;
    }
    const Maybe<Index> group = frameTitleAt(event->position());
    m_clickToggled = group || openerAt(event->position());
    if (group)
        emit toggleRequested(*group);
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
    const Maybe<Index> node = m_scene->nodeAt(point);
    if (node
        && (!m_scene->graph.nodes[*node].layer
            || (m_camera.isLegible() && m_scene->contents[*node].opens && !m_scene->workloadAt(point)))) {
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
    if (event->reason() == QContextMenuEvent::Keyboard && currentNode()) {
        const Index node = *currentNode();
        reveal(m_scene->subjectOf(node));
        emit menuRequested(node, mapToGlobal(m_camera.transform().map(m_scene->layout.nodes[node].center())).toPoint());
        return;
    }
    const QPointF point = m_camera.toScene(event->pos());
    const Maybe<Index> node = m_scene->nodeAt(point);
    if (node && !std::ranges::binary_search(m_selectedNodes, *node))
        choose(node, m_scene->workloadAt(point));
    emit menuRequested(node, event->globalPos());
}

void GraphCanvas::leaveEvent(QEvent*)
{
    hover(std::nullopt);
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
    } else if (key == Qt::Key_F && currentNode()) {
        zoomToSelection();
    } else if (key == Qt::Key_F || key == Qt::Key_Home) {
        emit fitRequested();
    } else if (key == Qt::Key_H) {
        emit hottestRequested();
    } else if (key >= Qt::Key_1 && key <= Qt::Key_4) {
        emit levelRequested(static_cast<GraphLevel>(key - Qt::Key_1));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        open(currentNode());
    } else if (key == Qt::Key_Backspace) {
        closeCurrent();
    } else if (key == Qt::Key_Escape && m_document.selection().measuredRange()) {
        m_document.selection().measure(std::nullopt);
    } else if (key == Qt::Key_Escape) {
        choose(std::nullopt);
    } else {
        event->ignore();
    }
}

} // namespace nnscope
