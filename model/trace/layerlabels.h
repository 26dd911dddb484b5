// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Gives each layer of the network a label that no other there has: its short name, after as much of its scope as fits
/// or as tells it apart. That of a fused layer has at most 32 characters. The layers need their display names.
void labelLayers(std::vector<Layer>& layers, const Network& network);

} // namespace nnscope
