// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/lettering.h"
#include "views/timeline/timelinescene.h"

/// The stretches that a recording lacks, so that they are not taken for an idle application.
namespace nnscope {

/// Marks them in their own row, and tints the others.
void paintGaps(QPainter& painter, Lettering& lettering, const TimelineScene& scene);

/// Plain text for a tooltip; empty where there is no gap at x.
QString describeGapAt(const TimelineScene& scene, double x);

} // namespace nnscope
