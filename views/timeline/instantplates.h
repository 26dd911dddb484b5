// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/lettering.h"
#include "views/timeline/timelinescene.h"

class QCPAxis;

/// The start and the end of the selected span, written on the time axis.
namespace nnscope {

struct InstantPlate {
    QString text;
    QRectF rect;
    std::optional<double> x; ///< Of the instant, if it is known and in view.
};

/// None without a selected span, one for an instant, and otherwise two, which never overlap.
std::vector<InstantPlate> instantPlates(const TimelineScene& scene);

/// Wipes out the labels of the axis that they would cut.
void paintInstantPlates(QPainter& painter, Lettering& lettering, const TimelineScene& scene, const QCPAxis& axis);

} // namespace nnscope
