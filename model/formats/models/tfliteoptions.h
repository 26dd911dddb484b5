// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/models/flattable.h"
#include "model/trace/model.h"

namespace nnscope::tflite {

/// States the parameters, fused activation, pooling window and subgraphs that an operator's options hold.
void readOptions(int type, const FlatTable& options, Operator& described);

} // namespace nnscope::tflite
