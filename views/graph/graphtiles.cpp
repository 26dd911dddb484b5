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
    const auto render = [&](QPoint place) {
        const QRectF area(QPointF(place) * sceneSide, QSizeF(sceneSide, sceneSide));
        auto tile = std::make_unique<QPixmap>(QSize(Side, Side) * pixelRatio);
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
    for (int row = qFloor(needed.top() / sceneSide); row <= qFloor(needed.bottom() / sceneSide); ++row) {
        for (int column = qFloor(needed.left() / sceneSide); column <= qFloor(needed.right() / sceneSide); ++column) {
            const QPoint place(column, row);
            if (!m_tiles.contains(place))
                m_tiles.insert(place, render(place).release());
            painter.drawPixmap(origin + place * Side, *m_tiles.object(place));
        }
    }
}

} // namespace nnscope
