// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"
#include "views/charts/chart.h"

namespace nnscope {

/// From the whole inference before to the whole after, in a step for each kind.
Chart differenceChart(const ComparedPairPtr& pair, const ChartOptions& options);
/// A bar for each of as many of the largest changes as fit.
Chart largestChangesChart(const ComparedPairPtr& pair, const ChartOptions& options);
/// The median inference before above the one after, on one time axis, with bands between the layers that changed.
Chart medianInferencesChart(const ComparedPairPtr& pair, const ChartOptions& options);
/// Empty if there are any.
QString whyNoMedianInferences(const ComparedPair& pair);

} // namespace nnscope
