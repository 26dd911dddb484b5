// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"
#include "views/common/graphoverlay.h"

namespace nnscope {

struct GraphScene;

// These wait for Graphviz, unless they are given a scene. At the level of networks, they draw all of those.

/// Every layer of one network with its full name, for a picture that can be zoomed and searched.
Chart graphChart(const StatisticsPtr& statistics, const ChartOptions& options);

/// One network on a page: folded as the window opens it, and in columns if it is tall.
Chart foldedGraphChart(const StatisticsPtr& statistics, const ChartOptions& options);

/// Likewise, with an overlay. A `scene` of the network asked for is drawn as it is folded.
/// The chart is empty if stopped.
Chart graphChartOf(std::shared_ptr<const GraphScene> scene, const StatisticsPtr& statistics,
                   const ChartOptions& options, const std::optional<GraphOverlay>& overlay,
                   const std::stop_token& stop = {});

} // namespace nnscope
