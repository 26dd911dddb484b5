// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/counter.h"
#include "views/common/theme.h"
#include "views/timeline/timescale.h"

#include <QPolygonF>

class QPainter;

namespace nnscope {

QString counterName(const Counter& counter);

/// Such as `bytes per sample` for a delta counter.
QString counterUnits(const Counter& counter);

/// A raw value times the counter's multiplier.
QString counterFigure(const Counter& counter, double raw);

/// The largest raw value.
std::uint32_t counterPeak(const Counter& counter);

/// Plain text for a tooltip: what the directory says, and the sample that applies at `time`, if one is given.
QString describeCounter(const Counter& counter, std::optional<Nanos> time, Nanos origin);

/// The visible part of the curve, as x and raw value. Each pixel has a few points at most, among them its extremes.
QPolygonF counterCurve(const Counter& counter, const TimeScale& scale);

/// Draws from 0 at the bottom of `area` to the peak at its top.
void paintCounter(QPainter& painter, const Counter& counter, const TimeScale& scale, const QRectF& area,
                  const Theme& theme);

} // namespace nnscope
