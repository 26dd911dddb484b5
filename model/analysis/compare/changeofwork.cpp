// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/changeofwork.h"

#include "model/analysis/compare/rowtimes.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Of the inference before: with less than this unchanged, there is too little to measure against.
constexpr double LeastUnchangedShare = 0.25;
/// Of the change in work, what the quiet runs must show of it.
constexpr double LeastShareOnClock = 1.0 / 3;

struct WorkOfSide {
    std::vector<LayerId> unchanged;
    std::vector<LayerId> changed;
};

/// Layers that take as long as ever beside each other may all have been made faster, as by quantising.
bool runsAlike(const Layer& before, const Layer& after)
{
    const auto agree = [](const QString& first, const QString& second) {
        return first.isEmpty() || second.isEmpty() || first == second;
    };
    return before.backend == after.backend && agree(before.details.dataType, after.details.dataType)
        && agree(before.details.kind, after.details.kind);
}

/// If conversions came or went, the layers between them work on other numbers, even where the input does not say so.
bool areMostlyConversions(const NetworkComparison& comparison)
{
    static const QRegularExpression converts(u"(?i)quanti[sz]|convert|(?<![a-z])cast"_s);
    Nanos balance = 0;
    for (const LayerChange& row : comparison.layers) {
        if (row.layers.before.empty() == row.layers.after.empty())
            continue;
        const Layer& layer = row.layers.before.empty() ? comparison.runs.after->trace()->layers[row.layers.after[0]]
                                                       : comparison.runs.before->trace()->layers[row.layers.before[0]];
        const QString& kind = layer.details.kind.isEmpty() ? layer.label : layer.details.kind;
        balance += std::abs(row.change()) * (kind.contains(converts) ? 1 : -1);
    }
    return balance > 0;
}

/// Load only adds time, so the faster half of the runs is nearest to the truth.
double quietLevelOf(LogTimes times)
{
    std::ranges::sort(times);
    times.resize(std::max<std::size_t>(times.size() / 2, 1));
    return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

std::vector<double> sumsOf(const NetworkComparison& comparison, const ComparedSide& side,
                           const std::vector<LayerId>& layers)
{
    std::vector<double> sums(side.runCount());
    for (const LayerId layer : layers) {
        for (std::size_t run = 0; const RunFigure& figure : side.timeByRun({layer}))
            sums[run++] += static_cast<double>(figureOf(comparison, figure));
    }
    return sums;
}

LogTimes logarithmsOf(std::vector<double> times)
{
    std::ranges::transform(times, times.begin(), [](double time) { return logOfTime(std::llround(time)); });
    return times;
}

} // namespace

std::optional<ChangeInterval> changeOfWork(const NetworkComparison& comparison, double tests)
{
    if (comparison.yardstick != Yardstick::OtherLayers || areMostlyConversions(comparison))
        return {};
    const ComparedSide before = sideBefore(comparison);
    const ComparedSide after = sideAfter(comparison);
    WorkOfSide first;
    WorkOfSide second;
    for (const LayerChange& row : comparison.layers) {
        const LayerMatch& match = row.layers;
        const bool isUnchanged = row.status == ChangeStatus::Same && row.isMeasured
            && runsAlike(before.trace().layers[match.before.front()], after.trace().layers[match.after.front()]);
        std::ranges::copy(match.before, std::back_inserter(isUnchanged ? first.unchanged : first.changed));
        std::ranges::copy(match.after, std::back_inserter(isUnchanged ? second.unchanged : second.changed));
    }
    const std::vector<double> restBefore = sumsOf(comparison, before, first.unchanged);
    const std::vector<double> restAfter = sumsOf(comparison, after, second.unchanged);
    const std::vector<double> changedBefore = sumsOf(comparison, before, first.changed);
    const auto inference = static_cast<double>(comparison.before.median);
    if (medianOf(restBefore) <= LeastUnchangedShare * inference)
        return {};

    // The time between the layers goes with those that did not change.
    const double withGaps = std::max((inference - medianOf(changedBefore)) / medianOf(restBefore), 1.0);
    const auto workOf = [&](std::vector<double> changed, const std::vector<double>& rest) {
        std::ranges::transform(changed, rest, changed.begin(), [&](double time, double unit) {
            return std::log(withGaps + time / std::max(unit, 1.0));
        });
        return changed;
    };
    std::optional<ChangeInterval> work =
        changeBetween(workOf(changedBefore, restBefore), workOf(sumsOf(comparison, after, second.changed), restAfter),
                      tests, LeastSpreadOfRuns);
    const int direction = work.value_or(ChangeInterval()).direction();
    if (direction == 0)
        return {};

    // Beside a rest that got faster alike, new work only looks large. Less load looks the same, so ask the clock.
    const auto [wholeBefore, wholeAfter] = wholeByRun(comparison);
    const double onClock = std::expm1(quietLevelOf(wholeAfter) - quietLevelOf(wholeBefore));
    const ChangeInterval rest =
        changeBetween(logarithmsOf(restBefore), logarithmsOf(restAfter), 1, LeastSpreadOfRuns).value();
    if (rest.direction() == -direction || onClock / work->estimate < LeastShareOnClock)
        return {};
    if (direction > 0)
        work->low = std::min(work->low, onClock);
    else
        work->high = std::max(work->high, onClock);
    return work;
}

} // namespace nnscope
