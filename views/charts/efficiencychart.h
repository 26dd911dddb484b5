// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

namespace nnscope {

/// Time against work for each layer, with a line for the rate that comparable layers reach.
Chart efficiencyChart(const StatisticsPtr& statistics, const ChartOptions& options);

} // namespace nnscope
