// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/durationbins.h"

namespace nnscope {

/// The covered runs of one layer, boiled down to what a chart can show. The bins hold executions.
struct LayerDurations : DurationBins {
    using DurationBins::DurationBins;

    struct Point {
        Index inferenceNumber = 0;
        Nanos duration = 0;
        Maybe<ExecutionId> execution{};
    };

    std::vector<Point> points; ///< By inference. Where many merge, the slowest and the fastest of them remain.
};

/// Walks the layer's executions. Once stopped, its result is of no use.
LayerDurations layerDurations(const Statistics& statistics, LayerId layer, const std::stop_token& stop = {});

} // namespace nnscope
