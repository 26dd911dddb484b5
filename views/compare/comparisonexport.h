// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"
#include "views/charts/chart.h"

namespace nnscope {

/// The graph, or one of the charts that only a comparison has, ready to be written. `runs` says what was compared.
/// Throws Error if this comparison cannot show it.
Chart comparisonChart(ChartId id, const ComparedPairPtr& pair, const QString& runs, const ChartOptions& options);

/// A partialNote() for each run that has a reason.
QString partialRunsNote(const QString& whyBefore, const QString& whyAfter);

} // namespace nnscope
