// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/graph/graphtiles.h"

#include <QWidget>

namespace nnscope {

class GraphOverview;
class GraphPainter;

/// Shows a scene, and lets the user pan, zoom and select in it. For a new scene it only asks.
class GraphCanvas : public QWidget {
    Q_OBJECT

public:
    GraphCanvas(Document& document, QWidget* parent);

    /// The scene may be null. The looks must be those of the scene.
    void setScene(GraphScenePtr scene, GraphLooks looks);
    const GraphScenePtr& scene() const { return m_scene; }
    const GraphLooks& looks() const { return *m_looks; }
    const GraphCamera& camera() const { return m_camera; }

    /// The node of what is selected, or the first in a selected frame. It may be absent.
    Maybe<Index> currentNode() const;

    void fitAll();

    /// Keeps it in focus through changes of size, until the user moves.
    void focusOn(const Selected& subject);
    void reveal(const Selected& subject);
    void zoomToSelection();

    /// Puts the middle of the top edge of a group that was just folded or unfolded at this point, unless all fits.
    void holdGroupAt(Index group, QPointF widgetPoint);

    /// Puts the top right corner of a layer that was just opened or closed at this point, unless that hides a part.
    void holdLayerAt(Maybe<LayerId> layer, QPointF widgetPoint);

    QSize sizeHint() const override { return {380, 360}; }
    QSize minimumSizeHint() const override { return {120, 60}; }

signals:
    void toggleRequested(nnscope::Index group);
    void openRequested(nnscope::Index node); ///< Of a network, or of a layer, which closes if it is open.
    void levelRequested(nnscope::GraphLevel level);
    void hottestRequested();
    void fitRequested();
    void resized();
    void menuRequested(nnscope::Maybe<nnscope::Index> node,
                       QPoint globalPoint); ///< The node, if there is one, is selected by then.

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refreshMarks();
    void refreshSelection();
    void drawOverview();
    void showCamera();
    void cameraMoved();
    void choose(Maybe<Index> node, const WorkloadBox* box = nullptr);
    void chooseAlso(Index node);
    std::vector<LayerId> layersOf(Index node) const;
    void hover(std::optional<QPointF> widgetPoint);
    void paintHover(GraphPainter& painter) const;
    void step(Qt::Key arrow);
    bool stepThroughWorkloads(Index node, Qt::Key arrow);
    void open(Maybe<Index> node);
    void closeCurrent();
    Maybe<Index> openerAt(QPointF widgetPoint) const;
    Maybe<Index> frameTitleAt(QPointF widgetPoint) const;
    QString toolTipAt(QPointF widgetPoint) const;

    Document& m_document;
    GraphScenePtr m_scene;
    std::shared_ptr<const GraphLooks> m_looks = std::make_shared<GraphLooks>();
    GraphCamera m_camera;
    GraphTiles m_tiles;
    QTransform m_paintedView;
    bool m_isPanned = false;
    GraphOverview* m_overview;
    std::vector<Index> m_markedNodes;
    std::vector<Index> m_selectedNodes; ///< Only where several layers are selected.
    Maybe<Index> m_selectedFrame{};
    Selected m_focused;
    std::optional<QPointF> m_grip; ///< Where the button went down, or the drag last was.
    bool m_isDragging = false;
    bool m_clickToggled = false;
};

} // namespace nnscope
