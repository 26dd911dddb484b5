// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

/// How much a time varies from one inference to the next.
namespace nnscope {

/// The durations of ChartOptions::layer, or else of the layer that takes the most time.
Chart histogramChart(const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token& stop = {});

/// The durations of one network's whole inferences, with their median, p95 and p99.
Chart latencyChart(const StatisticsPtr& statistics, const ChartOptions& options);

} // namespace nnscope
