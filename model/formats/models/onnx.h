// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/models/modelreader.h"

namespace nnscope::onnx {

Format modelFormat(const QString& howToGetProfile);

/// A ModelParser. An operator's inputs end with the tensors that its subgraphs read from outside.
Model parseModel(
    QByteArrayView bytes, const SkippedWeights& skipped = [](std::int64_t) {});

} // namespace nnscope::onnx
