// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/lettering.h"
#include "views/timeline/timelinescene.h"

namespace nnscope {

/// Draws the axis, the names and the rows, from (0, 0). With `vector` it uses no images.
void paintScene(QPainter& painter, Lettering& lettering, const TimelineScene& scene, bool vector);

} // namespace nnscope
