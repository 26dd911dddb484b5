// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphcamera.h"
#include "views/graph/graphlooks.h"

#include <QCache>
#include <QPixmap>

namespace nnscope {

/// Draws a graph from cached squares, so that panning costs the same however many nodes are in sight. Where they show
/// text, the rings are left to the caller.
class GraphTiles {
public:
    /// Call it when the scene, its looks or the ringed nodes change.
    void clear() { m_tiles.clear(); }

    void draw(QPainter& painter, const GraphCamera& camera, const GraphScene& scene, const GraphLooks& looks,
              const std::vector<Index>& markedNodes, const std::vector<Index>& selectedNodes);

private:
    QCache<QPoint, QPixmap> m_tiles;
    double m_zoom = 0;
    double m_pixelRatio = 0;
};

} // namespace nnscope
