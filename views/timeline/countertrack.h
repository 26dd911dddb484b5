// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/counter.h"
#include "views/timeline/timescale.h"

#include <qcustomplot.h>

namespace nnscope {

/// The raw value at the top of its track: the largest, rounded up to a step.
std::uint32_t counterTop(const Counter& counter);

/// The visible part of the curve, as nanoseconds into the visible range and raw values, with NaN for a hole. Each pixel
/// has a few points at most, among them its extremes.
QVector<QCPGraphData> counterCurve(const Counter& counter, const TimeScale& scale);

/// The outline of the area below a curve, in a form that is quick to fill.
QVector<QCPGraphData> areaBelow(const QVector<QCPGraphData>& curve, const TimeScale& scale);

} // namespace nnscope
