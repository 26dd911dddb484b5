// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/counter.h"

namespace nnscope {

QString counterName(const Counter& counter);

/// Such as `bytes per sample` for a delta counter.
QString counterUnits(const Counter& counter);

/// A raw value times the counter's multiplier.
QString counterFigure(const Counter& counter, double raw);

/// Plain text for a tooltip: what the directory says, and the sample that applies at `time`, if one is given.
QString describeCounter(const Counter& counter, std::optional<Nanos> time, Nanos origin);

} // namespace nnscope
