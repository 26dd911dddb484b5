// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/networkcomparison.h"
#include "model/analysis/compare/sharedload.h"

/// What every way of estimating a change starts from.
namespace nnscope {

/// One time in each run of the two sides.
struct TimesByRun {
    LogTimes before;
    LogTimes after;
};

/// A row that has a time on both sides.
struct TimedRow {
    LayerChange* row = nullptr;
    TimesByRun times;
    TimesByRun load; ///< As from loadBeside(), or 0 for Yardstick::Clock.

    LayerRuns before() const { return {times.before, load.before}; }
    LayerRuns after() const { return {times.after, load.after}; }
};

TimesByRun wholeByRun(const NetworkComparison& comparison);
std::vector<TimedRow> timedRowsOf(NetworkComparison& comparison);

/// The figure by which its rows are judged.
Nanos figureOf(const NetworkComparison& comparison, const RunFigure& run);

/// In nanoseconds: a row's change below this does not matter.
double leastChangeIn(const NetworkComparison& comparison);

void prependRemark(LayerChange& row, const QString& remark);

} // namespace nnscope
