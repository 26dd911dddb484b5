// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

namespace nnscope {

/// The layers of one network that take the most time, as many as the size has room for: over all covered inferences,
/// or in ChartOptions::inference.
Chart layersChart(const StatisticsPtr& statistics, const ChartOptions& options);

/// The durations of ChartOptions::layer, or else of the layer that takes the most time.
Chart histogramChart(const StatisticsPtr& statistics, const ChartOptions& options, const std::stop_token& stop = {});

} // namespace nnscope
