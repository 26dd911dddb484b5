// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/estimate.h"

#include "model/analysis/compare/changeofwork.h"
#include "model/analysis/compare/withinrun.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Noise noiseOf(const NetworkComparison& comparison)
{
    constexpr std::int64_t FewestInferences = 3;
    if (comparison.runs.before->runs().size() > 1 || comparison.runs.after->runs().size() > 1)
        return Noise::BetweenRuns;
    const bool hasSpread = (!comparison.isOfMeans || (comparison.before.hasDeviation && comparison.after.hasDeviation))
        && std::min(comparison.before.count, comparison.after.count) >= FewestInferences;
    return hasSpread ? Noise::WithinRun : Noise::Unknown;
}

void warnOfRuns(QStringList& warnings, const RunSet& runs, const QString& side, LogSpan own, LogSpan other)
{
    for (const std::size_t run : wildRuns(own, other)) {
        warnings << u"%1 %2 (%3) is far from all other runs, so the interval leaves it out."_s.arg(
            runs.runs()[run].title, side, formatDuration(std::exp(own[run])));
    }
    if (own.size() == 1) {
        warnings << u"There is only one run %1. It is taken to vary as the others do, so a disturbance of that run "
                    u"would look like a change."_s.arg(side);
    } else if (std::ranges::count(own, own.front()) == std::ssize(own)) {
        warnings << u"The runs %1 all take exactly the same time, as copies of one run would."_s.arg(side);
    }
}

void estimateWholeByRuns(NetworkComparison& comparison, double tests)
{
    const auto [before, after] = wholeByRun(comparison);
    ChangeInterval& interval =
        comparison.interval.emplace(changeBetween(before, after, tests, LeastSpreadOfRuns).value());
    interval.widenTo(comparison.relativeChange());
    const bool hasLessWork = comparison.work && comparison.work->direction() < 0;
    comparison.bounds = {interval.low, hasLessWork ? std::min(interval.high, comparison.work->high) : interval.high};
    // A run that was left out for being slow proves nothing, but neither may it pass.
    for (const std::size_t run : wildRuns(after, before))
        comparison.bounds.most = std::max(comparison.bounds.most, std::expm1(after[run] - medianOf(before)));
    warnOfRuns(comparison.warnings, *comparison.runs.before, u"before"_s, before, after);
    warnOfRuns(comparison.warnings, *comparison.runs.after, u"after"_s, after, before);
}

/// Among many layers with few runs, some agree by chance. All of them together show how much a layer varies.
double leastSpreadOfLayers(const std::vector<TimedRow>& rows, double tests)
{
    constexpr double FromMedian = 1.5;
    std::vector<double> deviations;
    for (const TimedRow& row : rows) {
        if (const auto change = changeBetween(withoutLoad(row.before()), withoutLoad(row.after())))
            deviations.push_back(change->deviation);
    }
    return std::max(LeastSpreadOfRuns, FromMedian * medianOf(deviations) * (1 + std::log10(tests) / 4));
}

/// To clear a layer, its own interval will do: a gate passes only if all of them do.
double mostSlowdownOf(const TimedRow& row)
{
    const auto changeOf = [](LogSpan before, LogSpan after) {
        return changeBetween(before, after, 1, LeastSpreadOfRuns).value_or(ChangeInterval());
    };
    const double beside = changeOf(withoutLoad(row.before()), withoutLoad(row.after())).high;
    const bool areOthersFaster = changeOf(row.load.before, row.load.after).direction() < 0;
    return areOthersFaster ? std::min(beside, changeOf(row.times.before, row.times.after).high) : beside;
}

void markByEvidence(LayerChange& row, const LayerEvidence& evidence, Yardstick yardstick, double leastChange)
{
    const ChangeInterval& beside = evidence.beside;
    row.beside = beside;
    if (evidence.direction != 0 && isLargeChange(beside.estimate)) {
        row.status = evidence.direction > 0 ? ChangeStatus::Slower : ChangeStatus::Faster;
        const QString range = beside.isByGap
            ? u"at least "_s + formatRelativeChange(evidence.direction > 0 ? beside.low : beside.high)
            : u"%1 to %2"_s.arg(formatRelativeChange(beside.low), formatRelativeChange(beside.high));
        prependRemark(row, yardstick == Yardstick::OtherLayers ? range + u" beside the others"_s : range);
    } else if (isLargeChange(row.relativeChange().value_or(0))) {
        prependRemark(row,
                      static_cast<double>(std::abs(row.change())) < leastChange ? u"too small to flag"_s
                          : isLargeChange(beside.estimate)                      ? u"within the noise between runs"_s
                                                                                : u"like the others"_s);
    }
}

void estimateRowsByRuns(NetworkComparison& comparison, const std::vector<TimedRow>& rows, double tests)
{
    const double leastChange = leastChangeIn(comparison);
    const double leastSpread = leastSpreadOfLayers(rows, tests);
    for (const TimedRow& timed : rows) {
        const auto evidence = evidenceOf(timed.before(), timed.after(), tests, leastChange, leastSpread);
        if (!evidence)
            continue;
        LayerChange& row = *timed.row;
        markByEvidence(row, *evidence, comparison.yardstick, leastChange);
        const double most = mostSlowdownOf(timed);
        row.slowdown = {evidence->direction > 0 ? evidence->beside.low : 0,
                        most * static_cast<double>(row.before.median) >= leastChange ? most : 0};
    }
}

} // namespace

void estimateChanges(NetworkComparison& comparison, const SharedRisk& risk)
{
    comparison.noise = noiseOf(comparison);
    const std::vector<TimedRow> rows = timedRowsOf(comparison);
    if (comparison.noise != Noise::BetweenRuns)
        return estimateWithinRun(comparison, rows);
    estimateRowsByRuns(comparison, rows, risk.layers);
    comparison.work = changeOfWork(comparison, risk.networks);
    estimateWholeByRuns(comparison, risk.networks);
}

} // namespace nnscope
