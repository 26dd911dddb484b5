// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

enum class LayerRole {
    Operator,
    Constant,
    Copy, ///< An input, an output, or a copy between backends.
};

LayerRole roleOf(const Trace& trace, const Layer& layer);

} // namespace nnscope
