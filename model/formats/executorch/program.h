// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/models/modelreader.h"

namespace nnscope::executorch {

/// A .pte, with a graph for each method that computes anything. The nodes of XNNPACK's partitions stand in place of
/// their calls.
Model parseProgram(
    QByteArrayView bytes, const SkippedWeights& skipped = [](std::int64_t) {});

} // namespace nnscope::executorch
