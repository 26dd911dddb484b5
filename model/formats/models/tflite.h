// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/models/modelreader.h"

namespace nnscope::tflite {

Format modelFormat();

/// A ModelParser.
Model parseModel(
    QByteArrayView bytes, const SkippedWeights& skipped = [](std::int64_t) {});

} // namespace nnscope::tflite
