// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "views/graph/graphoverlay.h"
#include "views/graph/graphscene.h"

namespace nnscope {

/// What the figures make of one node.
struct NodeLook {
    QColor fill;
    std::vector<QColor> stripes; ///< The backends of a group that has several.
    QString caption; ///< The backend, or what an overlay says.
    std::optional<double> time; ///< The sum of its layers' means; unset if none ran.
    double share = 0;
    bool isQueueing = false;
};

/// The colours and figures of a scene. Making them needs no layout, and costs as much as there are layers.
struct GraphLooks {
    const Theme* theme = &Theme::light();
    std::vector<NodeLook> nodes;
    std::vector<double> frameShares;
    std::vector<LegendEntry> legend;
    bool isOverlay = false;
};

GraphLooks makeGraphLooks(const GraphScene& scene, const Statistics& statistics, ColorMode mode, const Theme& theme,
                          const std::optional<GraphOverlay>& overlay);

/// The layer with the most time, or the network's first.
Index hottestGraphLayer(const Statistics& statistics, Index network);

/// What the figures cover, and what the graph cannot show.
QString describeGraph(const Statistics& statistics, Index network, bool hasOverlay);

/// Plain text of several lines, for a tooltip.
QString describeGraphNode(const GraphScene& scene, const GraphLooks& looks, const Statistics& statistics, Index node);

QString whyNoGraph(const Trace& trace);

} // namespace nnscope
