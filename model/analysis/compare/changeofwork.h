// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/networkcomparison.h"

namespace nnscope {

/// What the added, removed and flagged rows do to the inference, measured in each run against the rows that did not
/// change, so that load cancels out. The end of the interval nearer to 0 is also borne out by the clock. Unset unless
/// the change is beyond doubt.
std::optional<ChangeInterval> changeOfWork(const NetworkComparison& comparison, double tests);

} // namespace nnscope
