// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Gives the placed layers of a network with a model their shapes, types, weights and work. Each operator's work goes
/// to one layer. What the layers say that they ran with stands. Returns those for which that differs from the file.
std::vector<LayerId> lendModelFacts(Trace& trace, NetworkId network);

} // namespace nnscope
