// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/model.h"

namespace nnscope::onnxruntime {

/// Places, as inferred, each layer whose name the optimiser made up, if only one operator of a fitting kind can have
/// run at its turn. There is a place for each layer, and they are in the order of running.
void placeByOrder(std::vector<ModelPlace>& places, const std::vector<const Layer*>& layers, const ModelGraph& graph);

} // namespace nnscope::onnxruntime
