// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/rowtimes.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

LogTimes logsOf(const std::vector<RunFigure>& runs, Nanos RunFigure::*figure)
{
    LogTimes times;
    for (const RunFigure& run : runs)
        times.push_back(run.count > 0 ? logOfTime(run.*figure) : std::numeric_limits<double>::quiet_NaN());
    return times;
}

} // namespace

TimesByRun wholeByRun(const NetworkComparison& comparison)
{
    return {logsOf(sideBefore(comparison).wholeByRun(), &RunFigure::typical),
            logsOf(sideAfter(comparison).wholeByRun(), &RunFigure::typical)};
}

std::vector<TimedRow> timedRowsOf(NetworkComparison& comparison)
{
    const ComparedSide before = sideBefore(comparison);
    const ComparedSide after = sideAfter(comparison);
    // For a single run it would walk the executions again.
    const auto timesOf = [&](const ComparedSide& side, const std::vector<LayerId>& layers, const Distribution& known) {
        return side.runs()
            ? logsOf(side.timeByRun(layers), comparison.isOfMeans ? &RunFigure::mean : &RunFigure::median)
            : LogTimes{logOfTime(known.median)};
    };
    std::vector<TimedRow> rows;
    std::vector<LogTimes> bothSides;
    for (LayerChange& row : comparison.layers) {
        if (row.status != ChangeStatus::Same || !row.isMeasured)
            continue;
        if (std::abs(row.after.median - row.before.median) <= row.rounding
            && row.after.median < RoundingsInAFirmTime * row.rounding) {
            if (row.after.median != row.before.median)
                prependRemark(row, u"its medians are within the clock's rounding"_s);
            continue;
        }
        rows.push_back({&row,
                        {timesOf(before, row.layers.before, row.before), timesOf(after, row.layers.after, row.after)},
                        {LogTimes(before.runCount()), LogTimes(after.runCount())}});
        // A time that was cut to 0 may have been nearly a whole step of the clock.
        for (LogTimes* times : {&rows.back().times.before, &rows.back().times.after}) {
            for (double& time : *times)
                time = row.rounding > 0 ? std::max(time, logOfTime(row.rounding)) : time;
        }
        std::ranges::copy(rows.back().times.after,
                          std::back_inserter(bothSides.emplace_back(rows.back().times.before)));
    }
    if (comparison.yardstick == Yardstick::Clock)
        return rows;
    for (std::size_t row = 0; const LogTimes& load : loadBeside(bothSides)) {
        const auto split = load.begin() + static_cast<std::ptrdiff_t>(before.runCount());
        rows[row++].load = {{load.begin(), split}, {split, load.end()}};
    }
    return rows;
}

Nanos figureOf(const NetworkComparison& comparison, const RunFigure& run)
{
    return comparison.isOfMeans ? run.mean : run.median;
}

double leastChangeIn(const NetworkComparison& comparison)
{
    return leastLayerChange(static_cast<double>(std::min(comparison.before.median, comparison.after.median)),
                            comparison.layers.size());
}

void prependRemark(LayerChange& row, const QString& remark)
{
    row.remark = row.remark.isEmpty() ? remark : remark + u"; "_s + row.remark;
}

} // namespace nnscope
