// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

namespace nnscope {

/// Reads Arm NN's profiler reports, alone or inside a log.
std::unique_ptr<Reader> openReport();

} // namespace nnscope
