// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

#include <span>

/// The time of some layers, split another way. It takes only their figures, so totals will do.
namespace nnscope {

struct TimePart {
    QString name; ///< Ready to show. Empty for the rest, which has no backend, kind or kernel.
    double time = 0; ///< Per inference.
    std::vector<Index> layers; ///< The one with the most of that time last.
};

// Each gives the parts that take any time, the longest first.

std::vector<TimePart> timeByBackend(const Statistics& statistics, std::span<const Index> layers);

/// A layer's family stands in where its kind is not known.
std::vector<TimePart> timeByKind(const Statistics& statistics, std::span<const Index> layers);
std::vector<TimePart> timeByKernel(const Statistics& statistics, std::span<const Index> layers);

} // namespace nnscope
