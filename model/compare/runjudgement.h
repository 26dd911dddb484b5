// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/comparedside.h"
#include "model/compare/comparison.h"

namespace nnscope {

/// As judgeLayers(), where a side is a folder: by the spread between the runs. It also adds warnings about the runs.
void judgeByRuns(NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after);

} // namespace nnscope
