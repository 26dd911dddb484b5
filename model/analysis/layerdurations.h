// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// The covered runs of one layer, boiled down to what a chart can show, however many they are.
struct LayerDurations {
    struct Bin {
        double from = 0;
        double to = 0;
        std::int64_t count = 0;
        Index slowest = NoIndex; ///< An execution.
    };
    struct Point {
        Index inferenceNumber = 0;
        Nanos duration = 0;
        Index execution = NoIndex;
    };

    Distribution time;
    std::vector<Bin> bins; ///< Of equal width. Empty without runs.
    /// The last bin holds every run above its `from`, so that one stall does not squeeze all others into one bar.
    bool lastBinIsOpen = false;
    std::vector<Point> points; ///< By inference. Where many merge, the slowest and the fastest of them remain.
};

/// Walks the layer's executions. Once stopped, its result is of no use.
LayerDurations layerDurations(const Statistics& statistics, Index layer, const std::stop_token& stop = {});

} // namespace nnscope
