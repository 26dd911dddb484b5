// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/networkcomparison.h"

namespace nnscope {

/// Gives a row that has its operators a name such as `CONV_2D 2 + RELU 3`, a kind, and the model's own name as a
/// remark.
void nameByOperators(LayerChange& row, const ModelGraph& graph);

} // namespace nnscope
