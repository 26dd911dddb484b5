// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

namespace nnscope {

/// The activations that are alive at each of the model's operators, beside its weights and any measured memory.
Chart memoryChart(const StatisticsPtr& statistics, const ChartOptions& options);

} // namespace nnscope
