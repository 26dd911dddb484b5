// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/counter.h"
#include "views/common/theme.h"
#include "views/timeline/timescale.h"

#include <QPolygonF>

class QPainter;

namespace nnscope {

/// The raw value at the top of its track: the largest, rounded up to a step.
std::uint32_t counterTop(const Counter& counter);

/// The visible part of the curve, as x and raw value. Each pixel has a few points at most, among them its extremes.
QPolygonF counterCurve(const Counter& counter, const TimeScale& scale);

/// Draws from 0 at the bottom of `area` to counterTop().
void paintCounter(QPainter& painter, const Counter& counter, const TimeScale& scale, const QRectF& area,
                  const Theme& theme);

} // namespace nnscope
