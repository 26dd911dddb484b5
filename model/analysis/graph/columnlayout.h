// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/graph/level.h"

namespace nnscope {

/// The boxes in their order, on one straight line. A link that skips some runs in a lane on the right. What would be
/// taller than `tallest` goes on in a further column.
LevelLayout layOutAsColumn(const Level& level, double tallest);

} // namespace nnscope
