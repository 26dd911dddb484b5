// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/base/ratio.h"

#include <map>

namespace nnscope {

/// Extra time in one inference that is below this is not worth a finding, whatever its ratio.
constexpr Nanos NoticeableDelay = 100'000;

/// What the rules need to know about a network that has complete inferences.
struct NetworkFacts {
    NetworkFacts(const Statistics& allFigures, Index networkIndex);

    const Statistics& statistics;
    const Trace& trace;
    Index index;
    const Network& network;
    const NetworkStatistics& figures;

    std::vector<Index> operators; ///< The layers that compute: neither constants nor copies. The costliest first.
    std::vector<Index> copies; ///< Inputs, outputs and copies between backends. The costliest first.
    bool lacksGpuTimes = false; ///< It runs on the GPU, and only the time to queue the work is known.

    Nanos timeOf(Index layer) const { return statistics.layers[layer].time.total; }
    Nanos timeOf(const std::vector<Index>& layers) const;

    /// Such as `1.20 ms per inference (34.0% of the layers' time)`, for a total over the covered inferences.
    QString describeCost(Nanos total) const;

    /// Such as `a, b, c and 4 more`.
    QString nameList(const std::vector<Index>& layers) const;

    /// By layer, how much longer it took in this inference than it usually does.
    std::map<Index, Nanos> delaysIn(Index inference) const;

    /// The median, except that of two values the lower counts as usual.
    static Nanos usual(const Distribution& time)
    {
        return time.count == 2 && time.hasExtremes ? time.min : time.typical();
    }
};

/// The keys with a value of at least `least`, the largest value first.
std::vector<Index> largestFirst(const std::map<Index, Nanos>& times, Nanos least);

/// Such as `11.4 times`.
QString formatTimes(double ratio);

} // namespace nnscope
