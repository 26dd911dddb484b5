// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

namespace nnscope {

/// ChartOptions::inference, or else the network's slowest, under the typical one, with a band for each layer.
Chart inferenceChart(const StatisticsPtr& statistics, const ChartOptions& options);

} // namespace nnscope
