// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/trend/trend.h"
#include "views/charts/chart.h"

namespace nnscope {

/// The inference above some layers, over the runs. Its targets are the runs, in their order.
Chart trendChart(const TrendPtr& trend, const ChartOptions& options);

} // namespace nnscope
