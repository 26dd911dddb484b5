// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

/// ONNX Runtime itself: its execution providers, and advice that names its options.
namespace nnscope::onnxruntime {

Runtime runtime();
Backend backendNamed(const QString& provider);
QString howToGetProfile();

} // namespace nnscope::onnxruntime
