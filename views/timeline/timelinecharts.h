// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"
#include "views/timeline/rowkey.h"

namespace nnscope {

/// The rows of the timeline over ChartOptions::range, or else over its inference, or else over everything.
Chart timelineChart(const StatisticsPtr& statistics, const ChartOptions& options);

/// With rows pinned, hidden and folded as in a view.
Chart timelineChartWith(RowChoices choices, std::set<RowKey> toggled, const StatisticsPtr& statistics,
                        const ChartOptions& options);

/// One bar for each inference of a network.
Chart inferencesChart(const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token& stop = {});

/// The counters that have samples, over the same range as timelineChart().
Chart countersChart(const StatisticsPtr& statistics, const ChartOptions& options);

} // namespace nnscope
