// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/graph/foldedgraph.h"

#include <QRectF>

#include <stop_token>

namespace nnscope {

/// The room that each part of a FoldedGraph needs. This is all that Graphviz is told: it never sees a name.
struct GraphSizes {
    std::vector<QSizeF> nodes;
    std::vector<QSizeF> edgeLabels; ///< Empty sizes for edges without one.
    std::vector<QSizeF> frameTitles;
};

/// Where the parts of a FoldedGraph go, top to bottom from (0, 0).
struct GraphLayout {
    struct Route {
        QList<QPointF> spline; ///< A start, and three more points for each cubic Bézier curve.
        QPointF tip; ///< Of the arrow, a little past the spline's end.
        QPointF label; ///< Its centre.
    };

    QSizeF size;
    std::vector<QRectF> nodes;
    std::vector<Route> edges;
    /// In a graph so large or tangled that placing them would take minutes, all but those of partitions are empty.
    std::vector<QRectF> frames;
};

/// Runs Graphviz's `dot` and waits for it. Returns nothing if stopped. Throws Error if it is missing or fails.
std::optional<GraphLayout> layOutWithDot(const FoldedGraph& graph, const GraphSizes& sizes,
                                         const std::stop_token& stop = {});

/// The same graph with nodes of other sizes, at once. Returns nothing for one that is small enough to ask dot again.
std::optional<GraphLayout> refitLayout(const GraphLayout& earlier, const FoldedGraph& graph, const GraphSizes& sizes);

} // namespace nnscope
