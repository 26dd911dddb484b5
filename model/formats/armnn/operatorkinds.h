// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/layernames.h"
#include "model/trace/model.h"

namespace nnscope::armnn {

/// What a layer that the parser or the delegate named is to a LiteRT operator.
enum class Fit {
    Work,
    Activation, ///< The one that is fused into the operator.
    Constant,
    Helper, ///< Perhaps a reshape that was put in for it.
    Wrong,
    Unknown, ///< The name's word is new to nnscope, and is not the operator's.
};

Fit fitOf(const IndexedName& name, const Operator& source);

/// The kind of layer that Arm NN makes of an operator, such as `Pooling2d` for MAX_POOL_2D.
QString layerKindOf(const IndexedName& name, const Operator& source);

} // namespace nnscope::armnn
