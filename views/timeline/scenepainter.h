// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/lettering.h"
#include "views/timeline/sceneplot.h"

namespace nnscope {

/// Draws the names and the rows from (0, 0), with the plot's axes. A vectorized painter gets no images.
void paintScene(QCPPainter& painter, ScenePlot& plot, Lettering& lettering, const TimelineScene& scene);

} // namespace nnscope
