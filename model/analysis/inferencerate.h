// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Inferences per second over all networks, counted from the timeline. It has no samples where fewer than two
/// inferences have ended, or where the input does not say when they did.
Counter inferenceRateOf(const Trace& trace);

} // namespace nnscope
