// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/comparison.h"

namespace nnscope {

/// Finds the common shift, and marks the matched layers that are slower or faster.
void judgeLayers(NetworkComparison& comparison);

} // namespace nnscope
