// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/graph/dotlayout.h"
#include "model/analysis/graph/foldedgraph.h"

namespace nnscope {

/// The room that each part of a FoldedGraph needs at the least.
struct GraphSizes {
    std::vector<QSizeF> nodes;
    std::vector<QSizeF> edgeLabels; ///< Empty sizes for edges without one.
    std::vector<QSizeF> frameTitles;
};

/// Where the parts of a FoldedGraph go, top to bottom from (0, 0).
struct GraphLayout {
    struct Route {
        Spline spline;
        QPointF tip; ///< Of the arrow, a little past the spline's end.
        std::optional<QPointF> label; ///< Its centre, if it has room.
    };

    QSizeF size;
    std::vector<QRectF> nodes;
    std::vector<Route> edges;
    std::vector<QRectF> frames;

    /// At which all of it fits the room.
    double zoomIn(QSizeF room) const { return std::min(room.width() / size.width(), room.height() / size.height()); }
};

/// Where a graph is to be shown.
struct GraphRoom {
    static constexpr double LeastZoom = 0.75; ///< At which names can still be read.

    QSizeF size; ///< Empty: one column, however long and wide.
    bool scrolls = false; ///< So it gets no more columns than fit the width. Otherwise it is shrunk until all fits.
};

/// Blocks and chains stand in a straight column, or in several if they then fill the room better. Only where a block
/// branches is `dot` asked. Returns nothing if stopped.
std::optional<GraphLayout> layOutGraph(const FoldedGraph& graph, const GraphSizes& sizes, GraphRoom room,
                                       DotLayouts& dot, const std::stop_token& stop = {});

} // namespace nnscope
