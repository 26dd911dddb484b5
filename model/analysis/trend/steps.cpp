// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/trend/steps.h"

#include <algorithm>
#include <cmath>

namespace nnscope {
namespace {

/// A run costs its squared distance from its level in deviations, but no more than this. So a wild one pulls nothing.
constexpr double CostOfWildRun = 9;
/// Three wild runs alike are worth a step there and one back, and two are not.
constexpr double CostOfStep = 11;
/// Changes too small to be reported need no level of their own.
constexpr double LeastDeviation = 0.025;
/// Of normal noise, the median distance between two values in deviations.
constexpr double MedianDistance = 0.954;

/// The positions at which the cheapest path through the levels changes its level, with 0 and the size.
std::vector<std::size_t> bordersOfLevels(const std::vector<double>& values)
{
    const double deviation = noiseOfSeries(values);
    std::vector<double> levels = values;
    std::ranges::sort(levels);
    const auto isClose = [&](double kept, double next) { return next - kept < deviation / 4; };
    levels.erase(std::unique(levels.begin(), levels.end(), isClose), levels.end());

    struct Path {
        double cost = 0;
        std::size_t lastStep = 0;
    };
    std::vector<Path> paths(levels.size());
    std::vector<Path> best(1); // For the runs before each position.
    for (std::size_t run = 0; run < values.size(); ++run) {
        for (std::size_t level = 0; level < levels.size(); ++level) {
            if (best.back().cost + CostOfStep < paths[level].cost)
                paths[level] = {best.back().cost + CostOfStep, run};
            // The plain distance gives a run that fits neither of two levels to the nearer.
            const double distance = std::abs(values[run] - levels[level]);
            paths[level].cost += std::min(std::pow(distance / deviation, 2), CostOfWildRun) + distance / 8;
        }
        best.push_back(std::ranges::min(paths, {}, &Path::cost));
    }
    std::vector<std::size_t> borders{values.size()};
    while (borders.back() > 0)
        borders.push_back(best[borders.back()].lastStep);
    std::ranges::reverse(borders);
    return borders;
}

/// The runs of a short level go to the lasting level after them as far as they are nearer to it than to the one before.
std::vector<std::size_t> beginningsOfLastingLevels(const std::vector<double>& values)
{
    const std::vector<std::size_t> borders = bordersOfLevels(values);
    std::vector<std::size_t> firsts;
    std::size_t lastEnd = 0;
    double lastLevel = 0;
    for (std::size_t border = 1; border < borders.size(); ++border) {
        std::size_t first = borders[border - 1];
        const LogSpan own = LogSpan(values).subspan(first, borders[border] - first);
        if (own.size() < FewestLastingRuns)
            continue;
        const double level = medianOf(own);
        while (first > lastEnd && std::abs(values[first - 1] - level) < std::abs(values[first - 1] - lastLevel))
            --first;
        firsts.push_back(firsts.empty() ? 0 : first);
        lastEnd = borders[border];
        lastLevel = level;
    }
    return firsts;
}

} // namespace

double noiseOfSeries(LogSpan values)
{
    std::vector<double> distances;
    for (std::size_t run = 1; run < values.size(); ++run)
        distances.push_back(std::abs(values[run] - values[run - 1]));
    return std::max(medianOf(distances) / MedianDistance, LeastDeviation);
}

std::vector<Step> stepsIn(LogSpan series, const std::function<bool(const Step&)>& holds)
{
    std::vector<std::size_t> runs;
    std::vector<double> values;
    for (std::size_t run = 0; run < series.size(); ++run) {
        if (!std::isnan(series[run])) {
            runs.push_back(run);
            values.push_back(series[run]);
        }
    }
    if (values.size() < 2 * FewestLastingRuns)
        return {};

    std::vector<std::size_t> firsts = beginningsOfLastingLevels(values);
    for (std::size_t& first : firsts)
        first = runs[first];
    firsts.push_back(series.size());

    const auto sizeOf = [&](const Step& step) {
        return std::abs(medianOf(step.after(series)) - medianOf(step.before(series)));
    };
    while (true) {
        std::vector<Step> steps;
        std::vector<Step> refused;
        for (std::size_t level = 1; level + 1 < firsts.size(); ++level) {
            const Step step{firsts[level - 1], firsts[level], firsts[level + 1]};
            (holds(step) ? steps : refused).push_back(step);
        }
        if (refused.empty())
            return steps;
        std::erase(firsts, std::ranges::min(refused, {}, sizeOf).first);
    }
}

} // namespace nnscope
