// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/ranking.h"
#include "views/charts/chart.h"

namespace nnscope {

/// A bar for each of Ranking::sides, with its interval. Its targets are in that order.
Chart rankingChart(const RankingPtr& ranking, const ChartOptions& options);

} // namespace nnscope
