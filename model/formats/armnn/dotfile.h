// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

namespace nnscope::armnn {

/// What `SerializeToDot` writes: the optimised graph.
Format dotFormat();

} // namespace nnscope::armnn
