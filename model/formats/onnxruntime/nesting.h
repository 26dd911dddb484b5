// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/onnxruntime/eventlog.h"

namespace nnscope::onnxruntime {

/// Gives each run, pass and node its parent and depth, which is all that marks a subgraph in a profile. Returns the
/// positions of all events in the order of their beginnings, with each after its parent.
std::vector<Index> nestEvents(std::vector<Event>& events, std::size_t threads);

} // namespace nnscope::onnxruntime
