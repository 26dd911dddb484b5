// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

/// How much a time changed from some runs to others, by the spread between the runs. It takes the two sides to be
/// equally noisy.
namespace nnscope {

/// The natural logarithm of one time in each run, since load multiplies times. NaN where a run lacks it.
using LogTimes = std::vector<double>;
using LogSpan = std::span<const double>;

/// The chance, at each end, that the true change lies outside an interval.
constexpr double IntervalRisk = 0.01;

/// Identical runs on a very busy machine have been seen to differ by a little over four times.
constexpr double FactorBeyondLoad = 5;

/// In logarithms. Runs that agree better than this may do so by chance.
constexpr double LeastSpreadOfRuns = 0.01;

/// Each is a relative change, such as 0.25 for a quarter slower.
struct ChangeInterval {
    double low = 0;
    double estimate = 0;
    double high = 0;
    double deviation = 0; ///< Between the runs of a side, in logarithms.
    double tests = 1; ///< How many intervals share the risk.
    bool isByGap = false; ///< The end nearer to 0 comes from the gap between the sides, and has no stated risk.

    /// 1 if all of it lies above 0, -1 if below, and otherwise 0.
    int direction() const { return low > 0 ? 1 : high < 0 ? -1 : 0; }

    /// It is about all runs, and must hold the figure beside it, which is the change of the typical ones.
    void widenTo(double change) { std::tie(low, high) = std::minmax({low, high, change}); }
};

double logOfTime(std::int64_t nanoseconds);

/// Of those that are not NaN. NaN if there are none.
double medianOf(LogSpan values);

/// The positions in `side` of the runs that are far from the medians of both sides: at most one in four.
std::vector<std::size_t> wildRuns(LogSpan side, LogSpan other);

/// Student's interval without the wild runs, widened for one of so many `tests`. Unset if the runs show no spread,
/// which takes three of them.
///
/// With few runs that interval is so wide that it would hide a tenfold change. So given the `leastSpread` to assume, it
/// reaches no further back than a few spreads into a gap that parts all runs before from all runs after.
std::optional<ChangeInterval> changeBetween(LogSpan before, LogSpan after, double tests = 1,
                                            std::optional<double> leastSpread = {});

/// The runs a side with which the interval would reach no further than `margin`, in logarithms. At most
/// MostRunsAdvised.
int runsToNarrow(const ChangeInterval& interval, double margin);
constexpr int MostRunsAdvised = 1000;

/// The value of Student's t that is exceeded with this chance.
double studentQuantile(double tail, int freedom);

} // namespace nnscope
