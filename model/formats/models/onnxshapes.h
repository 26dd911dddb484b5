// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/models/onnxmessages.h"

#include <map>

namespace nnscope::onnx {

/// What shapes can depend on, besides other shapes.
struct ShapeHints {
    std::map<std::pair<Index, QString>, Numbers> attributes; ///< By operator and name.
    std::map<TensorId, Numbers> values; ///< Of short constants, by tensor.
};

/// Few files state the shapes and types of their inner tensors. This adds those that follow from the common operators
/// of the standard. Whatever comes after another operator, or after a symbolic size, stays unknown.
void inferShapes(ModelGraph& graph, const ShapeHints& hints);

} // namespace nnscope::onnx
