// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/durationbins.h"
#include "views/charts/plotstyle.h"

/// Draws DurationBins that have bins, whatever was timed. `noun` says what that was, such as `run`.
namespace nnscope {

/// Fills a styled plot, and returns the unit of its xAxis. The tallest bar leaves `headroom` of its height above it.
AxisUnit plotHistogram(QCustomPlot& plot, const DurationBins& durations, const Theme& theme, double headroom = 0.1);

/// Where a duration lies on that axis. Those of an open bin lie on its bar.
double placeInHistogram(const DurationBins& durations, Nanos duration);

/// Such as `3 runs from 1.00 ms to 2.00 ms`.
QString describeBin(const DurationBins& durations, const DurationBins::Bin& bin, const char* noun);

/// Explains the markers; empty if there are none.
QString histogramMarkerNote(const DurationBins& durations);

} // namespace nnscope
