// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"
#include "model/analysis/statistics.h"
#include "model/base/ratio.h"

#include <map>

namespace nnscope {

/// What the rules need to know about a network that has complete inferences. Its times are those in the typical one.
struct NetworkFacts {
    NetworkFacts(const Statistics& allFigures, NetworkId networkIndex);

    const Statistics& statistics;
    const Trace& trace;
    Maybe<NetworkId> index;
    const Network& network;
    const NetworkStatistics& figures;

    std::vector<LayerId> operators; ///< The layers that compute: neither constants nor copies. The longest first.
    std::vector<LayerId> copies; ///< Inputs, outputs, copies between backends and changes of layout. Likewise.
    bool lacksGpuTimes = false; ///< It runs on the GPU, and only the time to queue the work is known.
    bool isCold = false; ///< The figures are of its first inference, because there is no other.
    Nanos unreportedTime = 0; ///< What a backend that reports no time for its operators seems to take.
    Nanos steadyLayerTime = 0; ///< The sum of steadyTimeOf().

    Nanos timeOf(LayerId layer) const { return statistics.layers[layer].time.typical; }
    Nanos timeOf(const std::vector<LayerId>& layers) const;

    /// As timeOf(), but without a stall where too few inferences let that fall out, and when cold with only the kernels
    /// that recur. A finding must hold by both.
    Nanos steadyTimeOf(LayerId layer) const;
    Nanos steadyTimeOf(const std::vector<LayerId>& layers) const;
    /// The lesser of their two shares of the layers' time, without what may be rounding.
    double firmShareOf(const std::vector<LayerId>& layers) const;
    bool hasLargerFirstInput() const;
    /// The costliest layer that computes on something other than the CPU.
    Maybe<LayerId> costliestOffCpu() const;
    /// The most to win first, and then the longest.
    std::vector<LayerId> byWhatCanBeWon(std::vector<LayerId> layers) const;
    Cost costOf(const std::vector<LayerId>& layers) const;
    /// Of a time that every inference takes.
    Cost costOfEach(Nanos time) const;
    /// Such as `1.20 ms per inference (34.0% of the layers' time)`.
    QString describeCost(Nanos time) const;
    /// Such as `a, b, c and 4 more`.
    QString nameList(const std::vector<LayerId>& layers) const;
};

/// The keys with a value of at least `least`, the largest value first.
std::vector<LayerId> largestFirst(const std::map<LayerId, Nanos>& times, Nanos least);

/// Such as `11.4 times`.
QString formatTimes(double ratio);

} // namespace nnscope
