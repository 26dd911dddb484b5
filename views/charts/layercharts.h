// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

/// Where the time of one network goes. Bars are ranked, and are as many as barsToShow() says.
namespace nnscope {

/// In the typical inference, or in ChartOptions::inference.
Chart layersChart(const StatisticsPtr& statistics, const ChartOptions& options);

Chart blocksChart(const StatisticsPtr& statistics, const ChartOptions& options);
/// What the chart of blocks concludes, or that of layers in a network of one block. It may be empty.
QString findingOfBlocks(const Statistics& statistics, NetworkId network);

Chart kindsChart(const StatisticsPtr& statistics, const ChartOptions& options);
Chart kernelsChart(const StatisticsPtr& statistics, const ChartOptions& options);

} // namespace nnscope
