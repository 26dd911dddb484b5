// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <cmath>
#include <span>

namespace nnscope {

/// Exact figures of a set of durations. All are 0 for an empty set.
struct Distribution {
    std::int64_t count = 0;
    Nanos total = 0;
    Nanos min = 0;
    Nanos max = 0;
    Nanos lowerQuartile = 0; ///< Quantiles interpolate linearly between ranks, as spreadsheets do.
    Nanos median = 0;
    Nanos upperQuartile = 0;
    Nanos p95 = 0;
    Nanos p99 = 0;
    double mean = 0;
    double deviation = 0; ///< The sample standard deviation.
    bool hasSpread = false; ///< Whether the quantiles and the deviation are known. They are not from totals.
    bool hasExtremes = false;

    /// The median, or else the mean.
    Nanos typical() const { return hasSpread ? median : std::llround(mean); }
    /// Whether a few slow ones raise the mean far above the median.
    bool isSkewed() const { return hasSpread && mean > 1.5 * static_cast<double>(median); }
    /// The median, except that of two values the lower counts as usual. From totals, the mean without the slowest.
    Nanos usual() const
    {
        const bool dropsSlowest = hasExtremes && (count == 2 || (count > 2 && !hasSpread));
        return dropsSlowest ? (total - max) / (count - 1) : typical();
    }
};

/// Takes linear time, and may reorder `durations`.
Distribution distributionOf(std::span<Nanos> durations);

/// What totals alone tell.
Distribution distributionOf(const Tally& totals);

} // namespace nnscope
