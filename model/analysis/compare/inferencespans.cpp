// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/inferencespans.h"

#include <algorithm>

namespace nnscope {

InferenceSpans spansOfInference(const Trace& trace, InferenceId id, const std::vector<Maybe<Index>>& changeOfLayer)
{
    const Inference& inference = trace.inferences[id];
    const TimeRange whole = inference.span();
    InferenceSpans result{inference.number, whole.length(),
                          inference.isEstimated() || trace.networks[*inference.network].instantsEstimated()};
    for (const ExecutionId executionId : trace.executionsOf(id)) {
        const Execution& execution = trace.executions[executionId];
        const Maybe<LayerId> layer = trace.layerOf(execution);
        result.spans.push_back({{execution.start - whole.begin, execution.span().end - whole.begin},
                                layer,
                                layer ? changeOfLayer[*layer] : Maybe<Index>()});
    }
    std::ranges::sort(result.spans, {}, [](const InferenceSpans::Span& span) { return span.time.begin; });
    return result;
}

} // namespace nnscope
