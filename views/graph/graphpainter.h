// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphlooks.h"

class QPainter;

namespace nnscope {

/// Draws the part of a scene that lies in `visible`. The painter's transform maps scene units to its device.
class GraphPainter {
public:
    GraphPainter(QPainter& painter, const GraphScene& scene, const GraphLooks& looks, const QRectF& visible);

    /// Frames, edges and nodes with their text.
    void drawInDetail();

    /// Plain boxes and lines, for where text would be too small to read. No node is smaller than two pixels.
    void drawCoarsely();

    /// The node, its inputs and outputs, and the edges to them.
    void drawTraced(Index node);

    /// A ring around the node, `pixels` thick and `gap` pixels away from it.
    void drawRing(Index node, const QColor& color, double pixels, double gap);

private:
    QColor frameColor(Index frame) const;
    QColor edgeColor() const;
    void drawFrame(Index frame);
    void drawFrameTitle(Index frame);
    void drawEdge(Index edge, const QColor& color, double width);
    void drawTensorShape(Index edge);
    void drawNode(Index node);
    void drawNodeText(Index node);
    void drawToggle(QPointF center, bool isOpen, const QColor& color);
    QString detailOf(Index node) const;

    QPainter& m_painter;
    const GraphScene& m_scene;
    const GraphLooks& m_looks;
    const Theme& m_theme;
    QRectF m_visible;
    QSizeF m_pixel; ///< In scene units.
    QFont m_nameFont = graphmetrics::nameFont();
    QFont m_detailFont = graphmetrics::detailFont();
};

} // namespace nnscope
