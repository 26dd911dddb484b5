// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

namespace nnscope {

/// Its figures, and how its layers differ from those of the typical inference.
Description describeInference(const Statistics& statistics, Index index);

} // namespace nnscope
