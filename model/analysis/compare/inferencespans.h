// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// One inference, ready to draw beside another.
struct InferenceSpans {
    struct Span {
        TimeRange time; ///< From the start of the inference.
        Maybe<LayerId> layer;
        Maybe<Index> change; ///< Its row of the comparison; absent for a workload of no known layer.
    };

    Maybe<Index> number{}; ///< Absent unless it is a single inference.
    Nanos length = 0;
    bool estimated = false; ///< Its length or the places of its spans.
    std::vector<Span> spans{}; ///< In order of their beginnings.
};

/// By the wall clock. `changeOfLayer` has an entry for each layer of the trace.
InferenceSpans spansOfInference(const Trace& trace, InferenceId id, const std::vector<Maybe<Index>>& changeOfLayer);

} // namespace nnscope
