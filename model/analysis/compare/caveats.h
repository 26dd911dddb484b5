// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedside.h"
#include "model/analysis/compare/networkcomparison.h"

/// What limits the conclusions from a comparison that has a network on both sides.
namespace nnscope {

QStringList warningsOf(const NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after);

/// A sentence on what the model would add, or nothing.
QString modelHintOf(const NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after);

} // namespace nnscope
