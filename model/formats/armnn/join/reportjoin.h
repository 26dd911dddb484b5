// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// The capture's graph and times, with what the reports add in whatever order they come. Nothing else may append to the
/// capture afterwards. Throws Error, saying what did not match, if one of them does not belong to it. Out of memory, it
/// gives the capture with a problem that says so.
TracePtr joinReports(const Trace& capture, const std::vector<TracePtr>& reports);

} // namespace nnscope
