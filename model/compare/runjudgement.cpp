// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/runjudgement.h"

#include "model/compare/judgement.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

using FigureChoice = Nanos RunFigure::*;

LogTimes logsOf(const std::vector<RunFigure>& runs, FigureChoice figure)
{
    LogTimes times;
    for (const RunFigure& run : runs)
        times.push_back(run.count > 0 ? logOfTime(run.*figure) : std::numeric_limits<double>::quiet_NaN());
    return times;
}

void warnOfRuns(QStringList& warnings, const ComparedSide& side, const QString& name, LogSpan own, LogSpan other)
{
    for (const std::size_t run : wildRuns(own, other)) {
        warnings << u"%1 (%2) is far from all other runs, so the interval leaves it out."_s.arg(
            side.runs()->runs[run].title + u' ' + name, formatDuration(std::exp(own[run])));
    }
    if (own.size() == 1 && other.size() > 1) {
        warnings << u"There is only one run %1. It is taken to vary as the others do, so a disturbance of that run "
                    u"would look like a change."_s.arg(name);
    }
    if (own.size() > 1 && std::ranges::count(own, own.front()) == std::ssize(own))
        warnings << u"The runs %1 all take exactly the same time, as copies of one run would."_s.arg(name);
}

void judgeWholeByRuns(NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after,
                      FigureChoice figure)
{
    const LogTimes first = logsOf(before.wholeByRun(), figure);
    const LogTimes second = logsOf(after.wholeByRun(), figure);
    const auto networks =
        static_cast<double>(after.trace().networks.size()) / static_cast<double>(after.networks().size());
    comparison.interval = changeBetween(first, second, networks);
    comparison.isNoiseJudged = comparison.interval.has_value();
    if (comparison.interval) {
        // It is about the means of the runs, and the figure beside it is the change of their medians.
        comparison.interval->low = std::min(comparison.interval->low, comparison.relativeChange());
        comparison.interval->high = std::max(comparison.interval->high, comparison.relativeChange());
    }
    warnOfRuns(comparison.warnings, before, u"before"_s, first, second);
    warnOfRuns(comparison.warnings, after, u"after"_s, second, first);
}

void markByEvidence(LayerChange& row, const LayerEvidence& evidence, bool isBesideOthers, double leastChange)
{
    const ChangeInterval& beside = evidence.beside;
    row.beside = beside;
    row.isSurelySlower = evidence.direction > 0;
    if (evidence.direction != 0 && isLargeChange(beside.estimate)) {
        row.status = evidence.direction > 0 ? ChangeStatus::Slower : ChangeStatus::Faster;
        prependRemark(row,
                      u"%1 to %2%3"_s.arg(formatRelativeChange(beside.low), formatRelativeChange(beside.high),
                                          isBesideOthers ? u" beside the others"_s : QString()));
    } else if (isLargeChange(row.relativeChange().value_or(0))) {
        prependRemark(row,
                      static_cast<double>(std::abs(row.change())) < leastChange ? u"too small to flag"_s
                          : isLargeChange(beside.estimate)                      ? u"within the noise between runs"_s
                                                                                : u"like the others"_s);
    }
}

} // namespace

void judgeByRuns(NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after)
{
    const FigureChoice figure = comparison.isOfMeans ? &RunFigure::mean : &RunFigure::median;
    judgeWholeByRuns(comparison, before, after, figure);

    const std::vector<LayerChange*> rows = rowsToJudge(comparison);
    std::vector<LogTimes> times;
    for (const LayerChange* row : rows) {
        LogTimes& both = times.emplace_back(logsOf(before.timeByRun(row->layers.before), figure));
        std::ranges::copy(logsOf(after.timeByRun(row->layers.after), figure), std::back_inserter(both));
    }
    const std::vector<LogTimes> load = loadBesideRows(comparison, times);
    const double leastChange = leastChangeIn(comparison);
    const auto tests = static_cast<double>(std::max(rows.size(), after.trace().layers.size()));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const LogSpan own = times[row];
        const LogSpan others = load[row];
        const std::size_t split = comparison.beforeRuns;
        if (const auto evidence = evidenceOf({own.first(split), others.first(split)},
                                             {own.subspan(split), others.subspan(split)}, tests, leastChange))
            markByEvidence(*rows[row], *evidence, comparison.beforeLabel.isEmpty(), leastChange);
    }
}

} // namespace nnscope
