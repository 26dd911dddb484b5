// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphlooks.h"

class QPainter;

namespace nnscope {

/// Draws the part of a scene that lies in `visible`. The painter's transform maps scene units to its device.
class GraphPainter {
public:
    GraphPainter(QPainter& painter, const GraphScene& scene, const GraphLooks& looks, const QRectF& visible);

    /// Frames, edges and nodes with their text. Only a picture that can be clicked has arrows to fold and unfold.
    void drawInDetail(bool hasArrows);

    /// Plain boxes and lines, for where text would be too small to read. No node is smaller than two pixels.
    void drawCoarsely();

    /// The node, its inputs and outputs, and the edges to them.
    void drawTraced(Index node);

    /// A ring around the node or place, `pixels` thick and `gap` pixels away from it.
    void drawRing(const QRectF& place, const QColor& color, double pixels, double gap);
    void drawRing(Index node, const QColor& color, double pixels, double gap);

    void drawChosenWorkload(const QRectF& place);

private:
    std::vector<Index> thoseInSight(const std::vector<QRectF>& places, const std::vector<QRectF>& runs) const;
    QColor frameColor(Maybe<Index> frame) const;
    QColor edgeColor() const;
    void drawFrame(Index frame);
    void drawFrameTitle(Index frame);
    void drawEdge(Index edge, const QColor& color, double width);
    void drawTensorShape(Index edge);
    void drawNode(Index node);
    void drawNodeText(Index node);
    void drawRow(const QRectF& box, const NodeContent& content, const NodeLook& look, const QColor& ink,
                 std::optional<bool> isOpenGroup);
    void drawChevron(QPointF center, bool isOpen, const QColor& color);
    void drawWorkload(const WorkloadBox& box, QPointF corner, const QColor& nodeFill);

    /// The figure is at the right end of `width`, and the text takes what that leaves.
    void drawLine(QPointF start, double width, const QString& text, const QString& figure, const QFont& figureFont);

    QPainter& m_painter;
    const GraphScene& m_scene;
    const GraphLooks& m_looks;
    const Theme& m_theme;
    QRectF m_visible;
    bool m_hasArrows = false;
    QSizeF m_pixel; ///< In scene units.
    QFont m_nameFont = graphmetrics::nameFont();
    QFont m_groupFont = graphmetrics::groupFont();
    QFont m_detailFont = graphmetrics::detailFont();
    QFont m_boldFont = m_detailFont;
};

} // namespace nnscope
