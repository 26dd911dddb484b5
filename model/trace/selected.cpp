// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/selected.h"

namespace nnscope {

Selected Selected::ofNetwork(Maybe<NetworkId> network)
{
    return {.network = network};
}

Selected Selected::ofLayer(const Trace& trace, Maybe<LayerId> layer)
{
    return !layer ? Selected() : Selected{.network = trace.layers[*layer].network, .layer = layer};
}

Selected Selected::ofWorkload(const Trace& trace, WorkloadId workload)
{
    Selected selected = ofLayer(trace, trace.workloads[workload].layer);
    selected.workload = workload;
    return selected;
}

Selected Selected::ofInference(const Trace& trace, Maybe<InferenceId> inference)
{
    return !inference ? Selected() : Selected{.network = trace.inferences[*inference].network, .inference = inference};
}

Selected Selected::ofExecution(const Trace& trace, ExecutionId execution)
{
    Selected selected = ofWorkload(trace, trace.executions[execution].workload);
    selected.execution = execution;
    selected.inference = trace.executions[execution].inference;
    if (!selected.network)
        selected.network = ofInference(trace, selected.inference).network;
    return selected;
}

} // namespace nnscope
