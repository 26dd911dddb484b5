// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/rowtimes.h"

namespace nnscope {

/// The part of estimateChanges() for one run a side, where only the spread between inferences is known, if that.
void estimateWithinRun(NetworkComparison& comparison, const std::vector<TimedRow>& rows);

} // namespace nnscope
