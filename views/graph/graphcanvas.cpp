// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphcanvas.h"

#include "views/graph/graphoverview.h"
#include "views/graph/graphpainter.h"

#include <QPainter>

#include <utility>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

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
        refreshSelection();
    });
    connect(selection, &Selection::hoverChanged, this, qOverload<>(&QWidget::update));
    connect(selection, &Selection::markedChanged, this, &GraphCanvas::refreshMarks);
}

void GraphCanvas::setScene(GraphScenePtr scene, GraphLooks looks)
{
    if (scene != m_scene) {
        m_hoveredNode = m_chosenLayer = NoIndex;
        m_focused = {};
        m_camera.setScene(scene ? scene->bounds() : QRectF());
    }
    m_scene = std::move(scene);
    m_looks = std::move(looks);
    refreshSelection();
    refreshMarks();
}

Index GraphCanvas::currentNode() const
{
    if (!m_scene)
        return NoIndex;
    return m_chosenLayer != NoIndex ? m_scene->graph.nodeOf(m_chosenLayer)
                                    : m_scene->nodeOf(m_document.selection().current());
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
    if (const Index node = m_scene ? m_scene->nodeOf(subject) : NoIndex; node != NoIndex) {
        // The node may be taller than the view.
        m_camera.reveal(m_scene->layout.nodes[node]);
        m_camera.reveal(m_scene->placeOf(subject));
        cameraMoved();
    }
}

void GraphCanvas::zoomToSelection()
{
    if (currentNode() == NoIndex)
        return;
    QRectF whole = m_scene->layout.nodes[currentNode()];
    for (const Index node : m_selectedNodes)
        whole |= m_scene->layout.nodes[node];
    m_camera.zoomTo(whole);
    cameraMoved();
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

void GraphCanvas::holdLayerAt(Index layer, QPointF widgetPoint)
{
    const QRectF place = m_scene->placeOf({.layer = layer});
    m_camera.panBy(widgetPoint - m_camera.transform().map(place.topRight()));
    m_camera.reveal(place);
    cameraMoved();
}

void GraphCanvas::refreshSelection()
{
    const Selection& selection = m_document.selection();
    std::vector<Index> nodes;
    for (Index node = 0; m_scene && selection.layers().size() > 1 && node < m_scene->graph.nodes.size(); ++node) {
        if (std::ranges::any_of(m_scene->graph.nodes[node].members,
                                [&](Index layer) { return selection.isSelected(layer); }))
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
    m_focused = {};
    showCamera();
}

void GraphCanvas::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    if (!m_scene)
        return;

    const bool showsText = m_camera.showsText();
    if (!showsText)
        m_tiles.draw(painter, m_camera, *m_scene, m_looks, m_markedNodes, m_selectedNodes);
    painter.setTransform(m_camera.transform());
    GraphPainter graph(painter, *m_scene, m_looks, m_camera.visible());
    if (showsText) {
        graph.drawInDetail();
        for (const Index node : m_markedNodes)
            graph.drawRing(node, theme.mark, 2.5,
                           node == currentNode() || std::ranges::binary_search(m_selectedNodes, node) ? 3.5 : 1);
        for (const Index node : m_selectedNodes)
            graph.drawRing(node, theme.accent, 2.5, 1);
    }
    const Index hovered =
        m_hoveredNode != NoIndex ? m_hoveredNode : m_scene->graph.nodeOf(m_document.selection().hoveredLayer());
    if (hovered != NoIndex)
        graph.drawRing(hovered, theme.text, 1.2, 0);
    if (const Index node = currentNode(); node != NoIndex) {
        // Among several, rings around the neighbours would pass for more of the selection.
        if (m_selectedNodes.size() > 1)
            graph.drawRing(node, theme.accent, 2.5, 1);
        else
            graph.drawTraced(node);
        const QRectF place = m_scene->placeOf(m_document.selection().current());
        if (showsText && place != m_scene->layout.nodes[node] && m_chosenLayer == NoIndex)
            graph.drawChosenWorkload(place);
    }
}

void GraphCanvas::resizeEvent(QResizeEvent*)
{
    drawOverview();
    focusOn(m_focused);
    showCamera();
}

} // namespace nnscope
