// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/tool.h"

namespace nnscope::litert {

/// benchmark_model, by itself or with Arm NN's delegate.
Tool benchmarkTool();

} // namespace nnscope::litert
