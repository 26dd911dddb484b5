// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

namespace nnscope::onnxruntime {

/// The JSON file that the option `enable_profiling` writes.
Format profileFormat();

} // namespace nnscope::onnxruntime
