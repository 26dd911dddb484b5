// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

namespace nnscope {

/// For a chart of one network: the one that the options name or imply, else the first with times. Throws Error if there
/// is none.
NetworkId networkToChart(const Statistics& statistics, const ChartOptions& options);

} // namespace nnscope
