// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/besideothers.h"
#include "model/compare/comparison.h"

namespace nnscope {

/// For one run a side, by the spread between its inferences: finds the common shift and the interval, and marks the
/// matched layers that are slower or faster.
void judgeLayers(NetworkComparison& comparison);

// These also serve the judgement of folders.
std::vector<LayerChange*> rowsToJudge(NetworkComparison& comparison);
double leastChangeIn(const NetworkComparison& comparison);
void prependRemark(LayerChange& row, const QString& remark);

/// As loadBeside(), but 0 between runtimes or backends. What their layers have in common is what is asked about.
std::vector<LogTimes> loadBesideRows(const NetworkComparison& comparison, const std::vector<LogTimes>& rows);

} // namespace nnscope
