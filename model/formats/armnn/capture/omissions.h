// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

/// What Arm NN is known to leave out of a stream, as it shows in the linked trace.
namespace nnscope {

/// Until `atEnd`, an inference without executions may still get them.
std::int64_t countAsyncInferences(const Trace& snapshot, bool atEnd);

/// Adds a problem for each kind of omission.
void addOmissions(Trace& snapshot, std::int64_t asyncInferences);

} // namespace nnscope
