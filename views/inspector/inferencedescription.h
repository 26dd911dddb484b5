// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

namespace nnscope {

/// Its figures, and which layers made it slower than the median inference.
Description describeInference(const Statistics& statistics, Index index);

} // namespace nnscope
