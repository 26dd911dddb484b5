// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/export/chart.h"
#include "views/graph/graphoverlay.h"

namespace nnscope {

struct GraphScene;

/// One network with every layer under its full name, or folded if it has too many for that. Waits for Graphviz.
Chart graphChart(const StatisticsPtr& statistics, const ChartOptions& options);

/// Likewise, with an overlay. A `scene` of the network asked for is drawn as it is folded, without a new layout.
Chart graphChartOf(std::shared_ptr<const GraphScene> scene, const StatisticsPtr& statistics,
                   const ChartOptions& options, const std::optional<GraphOverlay>& overlay);

} // namespace nnscope
