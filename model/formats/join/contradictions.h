// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// A clause for each of the network's placed layers whose weights, numbers or inputs are not those of its operator.
QStringList findContradictions(const std::vector<Layer>& layers, const Network& network, const ModelGraph& graph);

} // namespace nnscope
