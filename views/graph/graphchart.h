// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"
#include "views/common/graphoverlay.h"

namespace nnscope {

struct GraphScene;

// These may wait for Graphviz. At the level of networks, they draw all of those.

/// One network unfolded down to the level, with full names, for a picture that can be zoomed and searched.
Chart graphChart(const StatisticsPtr& statistics, const ChartOptions& options);

/// One network on a slide: folded to fit, in columns, with its costliest part open.
Chart foldedGraphChart(const StatisticsPtr& statistics, const ChartOptions& options);

/// What a view has on screen.
struct GraphOnScreen {
    std::shared_ptr<const GraphScene> scene{}; ///< It is followed only where it is of the network and level asked for.
    Maybe<Index> part{}; ///< One of its groups, to draw by itself.
    std::optional<GraphOverlay> overlay{};
};

/// Folded as on screen, and arranged for the picture. The chart is empty if stopped.
Chart graphChartAsIn(const GraphOnScreen& screen, const StatisticsPtr& statistics, const ChartOptions& options,
                     const std::stop_token& stop = {});

/// Draws the scene as it is.
Chart chartOfScene(const std::shared_ptr<const GraphScene>& scene, const StatisticsPtr& statistics,
                   const ChartOptions& options, const std::optional<GraphOverlay>& overlay = {});

} // namespace nnscope
