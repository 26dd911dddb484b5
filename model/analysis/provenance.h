// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// What the run's figures are, and how its inputs were joined. Empty for a plain profile.
QString describeProvenance(const Trace& trace);
/// Empty unless a host's profile was joined to its delegate's.
QString describeHandOvers(const RunInfo& run);

} // namespace nnscope
