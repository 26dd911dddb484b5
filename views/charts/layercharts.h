// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

/// Where the time of one network goes. Bars are ranked, and are as many as barsToShow() says.
namespace nnscope {

/// Over all covered inferences, or in ChartOptions::inference.
Chart layersChart(const StatisticsPtr& statistics, const ChartOptions& options);

Chart blocksChart(const StatisticsPtr& statistics, const ChartOptions& options);
Chart kindsChart(const StatisticsPtr& statistics, const ChartOptions& options);
Chart kernelsChart(const StatisticsPtr& statistics, const ChartOptions& options);

} // namespace nnscope
