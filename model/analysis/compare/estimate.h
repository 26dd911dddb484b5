// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/networkcomparison.h"

namespace nnscope {

/// How many intervals of each sort a whole comparison has. They share one risk of a false alarm (Bonferroni).
struct SharedRisk {
    double networks = 1;
    double layers = 1;
};

/// Finds how far the inference and each row may have changed, given the noise, and flags the rows that have. The
/// comparison has a network on both sides.
void estimateChanges(NetworkComparison& comparison, const SharedRisk& risk);

} // namespace nnscope
