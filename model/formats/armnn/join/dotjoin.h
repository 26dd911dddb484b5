// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Gives each network that is the one of `graph` its kinds, shapes and parameters, and any edges that it lacks. Layers
/// with GUIDs are matched by those, and others by name. Throws Error if there is none, and then leaves the trace alone.
void joinDot(Trace& trace, const Trace& graph);

} // namespace nnscope
