// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphtiles.h"

#include "views/graph/graphpainter.h"

#include <QPainter>
#include <QtMath>

namespace nnscope {

void GraphTiles::draw(QPainter& painter, const GraphCamera& camera, const GraphScene& scene, const GraphLooks& looks,
                      const std::vector<Index>& markedNodes, const std::vector<Index>& selectedNodes)
{
    constexpr int Side = 256;
    const double pixelRatio = painter.device()->devicePixelRatio();
    if (camera.zoom() != m_zoom || pixelRatio != m_pixelRatio)
        clear();
    m_zoom = camera.zoom();
    m_pixelRatio = pixelRatio;

    const double sceneSide = Side / m_zoom;
    // Enough to cover the view wherever it lies. More would serve only a pan that turns back, and fresh memory is slow.
    const QSize across = (camera.visible().size() / sceneSide).toSize() + QSize(2, 2);
    m_tiles.setMaxCost(qsizetype(across.width()) * across.height());
    const auto render = [&](QPoint corner) {
        // Tiles overlap, or a fractional pixel ratio would leave seams between them.
        constexpr QSize Size(Side + 2, Side + 2);
        const QRectF area(QPointF(corner) / m_zoom, QSizeF(Size) / m_zoom);
        auto tile = std::make_unique<QPixmap>(Size * pixelRatio);
        tile->setDevicePixelRatio(pixelRatio);
        tile->fill(looks.theme->background);
        QPainter tilePainter(tile.get());
        tilePainter.scale(m_zoom, m_zoom);
        tilePainter.translate(-area.topLeft());
        GraphPainter graph(tilePainter, scene, looks, area);
        if (camera.showsText()) {
            graph.drawInDetail(true);
            return tile;
        }
        graph.drawCoarsely();
        for (const Index node : markedNodes)
            graph.drawRing(node, looks.theme->mark, 1.5, 0);
        for (const Index node : selectedNodes)
            graph.drawRing(node, looks.theme->accent, 1.5, 0);
        return tile;
    };

    const double margin = 4 / m_zoom;
    const QRectF needed = camera.visible() & scene.bounds().adjusted(-margin, -margin, margin, margin);
    const QPoint origin = camera.transform().map(QPoint());
    for (int column = qFloor(needed.left() / sceneSide); column <= qFloor(needed.right() / sceneSide); ++column) {
        // Columns are staggered, so that scrolling brings a few new tiles to each frame and not a whole row to one.
        const int shift = column * (Side * 3 / 8) % Side;
        const int top = qFloor((needed.top() * m_zoom - shift) / Side) * Side + shift;
        for (QPoint corner(column * Side, top); corner.y() <= needed.bottom() * m_zoom; corner.ry() += Side) {
            if (!m_tiles.contains(corner))
                m_tiles.insert(corner, render(corner).release());
            painter.drawPixmap(origin + corner, *m_tiles.object(corner));
        }
    }
}

} // namespace nnscope
