// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// The capture's graph and times with what the report adds; RunInfo::reportNote says how they were matched. Nothing
/// else may append to `capture` afterwards. Throws Error, saying what did not match, if they do not belong together.
/// Out of memory, it gives the capture with a problem that says so.
TracePtr joinReport(const Trace& capture, const Trace& report);

} // namespace nnscope
