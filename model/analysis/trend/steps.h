// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/changeinterval.h"

#include <functional>

/// Where a series of runs moves to another level and stays there: change-point detection with a capped squared loss.
/// A slow drift shows as a few steps.
namespace nnscope {

/// A level that fewer runs have is noise.
constexpr std::size_t FewestLastingRuns = 3;

/// The runs `begin` up to `first` have one level, and those from `first` up to `end` another.
struct Step {
    std::size_t begin = 0;
    std::size_t first = 0;
    std::size_t end = 0;

    LogSpan before(LogSpan series) const { return series.subspan(begin, first - begin); }
    LogSpan after(LogSpan series) const { return series.subspan(first, end - first); }
};

/// The deviation of one run from its level, by the distances between neighbours, which a few steps hardly change.
double noiseOfSeries(LogSpan values);

/// The steps that `holds` accepts, in order. It is asked again for the neighbours of one that it has refused.
std::vector<Step> stepsIn(LogSpan series, const std::function<bool(const Step&)>& holds);

} // namespace nnscope
