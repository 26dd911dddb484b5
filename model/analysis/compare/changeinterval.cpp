// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/changeinterval.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>

namespace nnscope {
namespace {

/// Of a normal distribution, in median absolute deviations.
constexpr double DeviationInMads = 1.4826;
constexpr double WildDeviations = 3.5;
constexpr std::size_t RunsForEachWild = 4;

std::vector<double> knownOf(LogSpan values)
{
    std::vector<double> known;
    std::ranges::remove_copy_if(values, std::back_inserter(known), [](double value) { return std::isnan(value); });
    return known;
}

struct RunMoments {
    RunMoments(LogSpan side, LogSpan other)
    {
        std::vector<double> tame(side.begin(), side.end());
        for (const std::size_t run : wildRuns(side, other))
            tame[run] = std::numeric_limits<double>::quiet_NaN();
        tame = knownOf(tame);
        count = static_cast<double>(tame.size());
        mean = std::accumulate(tame.begin(), tame.end(), 0.0) / std::max(count, 1.0);
        for (const double value : tame)
            squares += (value - mean) * (value - mean);
    }

    double count = 0;
    double mean = 0;
    double squares = 0;
};

/// By how much all of `upper` surely lies above all of `lower`. Only the halves that face each other count as spread,
/// since one stall does not make a slowdown less certain.
double gapBetween(LogSpan lower, LogSpan upper, double leastSpread)
{
    constexpr double Spreads = 4;
    const double top = std::ranges::max(knownOf(lower));
    const double bottom = std::ranges::min(knownOf(upper));
    const double spread = std::max({top - medianOf(lower), medianOf(upper) - bottom, leastSpread});
    return bottom - top - std::min(Spreads * spread, std::log(FactorBeyondLoad));
}

} // namespace

double logOfTime(std::int64_t nanoseconds)
{
    return std::log(static_cast<double>(std::max<std::int64_t>(nanoseconds, 1)));
}

double medianOf(LogSpan values)
{
    std::vector<double> known = knownOf(values);
    if (known.empty())
        return std::numeric_limits<double>::quiet_NaN();
    const auto upper = known.begin() + std::ssize(known) / 2;
    std::ranges::nth_element(known, upper);
    return known.size() % 2 != 0 ? *upper : std::midpoint(*std::max_element(known.begin(), upper), *upper);
}

// Hampel's rule. A run that resembles the other side is not wild: it shows that the two sides may be alike.
std::vector<std::size_t> wildRuns(LogSpan side, LogSpan other)
{
    const double own = medianOf(side);
    const double others = medianOf(other);
    std::vector<double> deviations;
    std::ranges::transform(side, std::back_inserter(deviations), [&](double time) { return std::abs(time - own); });
    std::ranges::transform(other, std::back_inserter(deviations), [&](double time) { return std::abs(time - others); });
    const double reach = WildDeviations * DeviationInMads * medianOf(deviations);

    const auto distanceOf = [&](std::size_t run) { return std::min(deviations[run], std::abs(side[run] - others)); };
    std::vector<std::size_t> wild;
    for (std::size_t run = 0; run < side.size(); ++run) {
        if (distanceOf(run) > reach)
            wild.push_back(run);
    }
    std::ranges::stable_sort(wild, std::greater(), distanceOf);
    wild.resize(std::min(wild.size(), knownOf(side).size() / RunsForEachWild));
    return wild;
}

std::optional<ChangeInterval> changeBetween(LogSpan before, LogSpan after, double tests,
                                            std::optional<double> leastSpread)
{
    const RunMoments first(before, after);
    const RunMoments second(after, before);
    const double freedom = first.count + second.count - 2;
    if (first.count < 1 || second.count < 1 || freedom < 1)
        return {};
    const double deviation = std::sqrt((first.squares + second.squares) / freedom);
    const double reach = studentQuantile(IntervalRisk / tests, static_cast<int>(freedom)) * deviation
        * std::sqrt(1 / first.count + 1 / second.count);
    // Rounding must not make a change of equal runs, nor a wide interval an infinite one.
    constexpr double Rounding = 1e-9;
    constexpr double Widest = 20;
    const double change = second.mean - first.mean;
    const double bounded = std::clamp(reach, Rounding, Widest);
    ChangeInterval interval{std::expm1(change - bounded), std::expm1(change), std::expm1(change + bounded), deviation,
                            tests};
    if (!leastSpread)
        return interval;
    const double gap = change > 0 ? gapBetween(before, after, *leastSpread) : gapBetween(after, before, *leastSpread);
    interval.isByGap = gap > std::max(std::abs(change) - bounded, 0.0);
    if (interval.isByGap)
        (change > 0 ? interval.low : interval.high) = std::expm1(std::copysign(gap, change));
    return interval;
}

int runsToNarrow(const ChangeInterval& interval, double margin)
{
    int low = 2;
    int high = MostRunsAdvised;
    while (low < high) {
        const int runs = std::midpoint(low, high);
        if (studentQuantile(IntervalRisk / interval.tests, 2 * runs - 2) * interval.deviation * std::sqrt(2.0 / runs)
            < margin)
            high = runs;
        else
            low = runs + 1;
    }
    return low;
}

double studentQuantile(double tail, int freedom)
{
    return quantile(complement(boost::math::students_t(freedom), tail));
}

} // namespace nnscope
