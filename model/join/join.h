// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// The leading input's graph and times, with what the others add in whatever order they come; RunInfo::reportNote says
/// how they were matched. Nothing else may append to `leading` afterwards. Throws Error, saying what did not match, if
/// one of them does not belong to it. Out of memory, it gives `leading` with a problem that says so.
TracePtr joinInputs(const Trace& leading, const std::vector<TracePtr>& others);

/// Adds a model or a graph, after the inputs with times. It touches no span, so it suits each snapshot of a growing
/// trace. If it throws Error for an input that does not belong, the trace is as it was.
void joinDescription(Trace& snapshot, const Trace& description);

} // namespace nnscope
