// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

/// Arm NN's rows of the table of readers.
namespace nnscope::armnn {

Format captureFormat();
Format reportFormat();

} // namespace nnscope::armnn
