// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/rangesums.h"
#include "model/analysis/statistics.h"
#include "views/common/graphoverlay.h"
#include "views/graph/graphscene.h"

namespace nnscope {

struct NodeStripe {
    QColor color;
    double fraction = 0; ///< Of the node's share, or without one of its layers.
};

/// What the figures make of one node.
struct NodeLook {
    QColor fill;
    std::vector<NodeStripe> stripes; ///< Of a group or network: its backends or families, the largest first.
    QString caption; ///< The backend, or what an overlay says.
    std::optional<double> time; ///< The sum of its layers' typical times, or a network's; unset if none ran.
    std::optional<double> work; ///< Multiply-accumulates, only where they take the place of times.
    double share = 0; ///< Of a layer's network, or for a network of the run.
    bool isWorkWhole = true;
    bool hasShare = true; ///< False where the whole is unknown, so that `share` only ranks.
    bool isQueueing = false;
    bool isDimmed = false; ///< None of it ran in the measured range.
};

/// The colours and figures of a scene. Making them needs no layout, and costs as much as there are layers.
struct GraphLooks {
    StatisticsPtr statistics;
    const Theme* theme = &Theme::light();
    std::vector<NodeLook> nodes;
    std::vector<NodeLook> frames; ///< Only their figures.
    double greatestShare = 0; ///< Of a node.
    std::vector<LegendEntry> legend;
    bool isOverlay = false;
    QString ownCoverage; ///< That of the overlay.
};

GraphLooks makeGraphLooks(const GraphScene& scene, const StatisticsPtr& statistics, ColorMode mode, const Theme& theme,
                          const std::optional<GraphOverlay>& overlay, const RangeSums* range = nullptr);

/// The layer with the greatest of rankingShares(), or the network's first.
LayerId hottestGraphLayer(const Statistics& statistics, NetworkId network);

} // namespace nnscope
