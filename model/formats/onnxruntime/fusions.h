// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/model.h"

namespace nnscope::onnxruntime {

/// Adds to each place the operators that the optimiser must have fused into its host: those that have no layer of their
/// own, and that only this one can have done. There is a place for each layer, and they are in the order of running.
void addFusedOperators(std::vector<ModelPlace>& places, const std::vector<const Layer*>& layers,
                       const ModelGraph& graph);

} // namespace nnscope::onnxruntime
