// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Whether multiply-accumulates rank and colour the layers: some have them, and none has a time.
bool ranksByWork(const Trace& trace);

/// For each layer, its share of its network's multiply-accumulates.
std::vector<double> workShares(const Trace& trace);

} // namespace nnscope
