// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <stop_token>

namespace nnscope {

/// What ran in a range of time, on any thread and in any inference, the warm-up too.
struct RangeSums {
    TimeRange range;
    IdList<Nanos, LayerId> layers; ///< Of Trace::costOf(). An execution counts with that part of it which lies inside.
    Nanos total = 0; ///< Of those. Threads that run side by side can make it longer than the range.

    /// A later snapshot may have more layers.
    Nanos of(LayerId layer) const { return layer < layers.size() ? layers[layer] : 0; }
};

/// It costs as much as the workloads and the executions in the range.
RangeSums sumsIn(const Trace& trace, TimeRange range, const std::stop_token& stop = {});

} // namespace nnscope
