// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope::test {

/// The bytes of .onnx models with the structure of well-known networks, few channels, and names without scopes.

/// A decoder of about 30 operators a block. Every block reads one mask, and takes and gives a cache.
QByteArray transformerModel(int blocks);
QByteArray resnet50Model();
/// Five levels of two convolutions on the way down and on the way up, with a skip across at each.
QByteArray unetModel();

TracePtr traceOfModel(const QByteArray& onnx);

} // namespace nnscope::test
