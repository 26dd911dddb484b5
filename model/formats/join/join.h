// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Adds a model or a graph, after the inputs with times. It touches no span, so it suits each snapshot of a growing
/// trace. If it throws Error for an input that does not belong, the trace is as it was.
void joinDescription(Trace& snapshot, const Trace& description);

} // namespace nnscope
