// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/selected.h"

namespace nnscope {

Selected Selected::ofNetwork(Index network)
{
    return {.network = network};
}

Selected Selected::ofLayer(const Trace& trace, Index layer)
{
    return layer == NoIndex ? Selected() : Selected{.network = trace.layers[layer].network, .layer = layer};
}

Selected Selected::ofWorkload(const Trace& trace, Index workload)
{
    Selected selected = ofLayer(trace, trace.workloads[workload].layer);
    selected.workload = workload;
    return selected;
}

Selected Selected::ofInference(const Trace& trace, Index inference)
{
    return inference == NoIndex ? Selected()
                                : Selected{.network = trace.inferences[inference].network, .inference = inference};
}

Selected Selected::ofExecution(const Trace& trace, Index execution)
{
    Selected selected = ofWorkload(trace, trace.executions[execution].workload);
    selected.execution = execution;
    selected.inference = trace.executions[execution].inference;
    if (selected.network == NoIndex)
        selected.network = ofInference(trace, selected.inference).network;
    return selected;
}

} // namespace nnscope
