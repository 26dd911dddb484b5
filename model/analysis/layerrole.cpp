// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/layerrole.h"

#include "model/readers/armnn/layernames.h"

namespace nnscope {

LayerRole roleOf(const Trace& trace, const Layer& layer)
{
    if (layer.isConstant)
        return LayerRole::Constant;
    const QString& kind = layer.details.kind;
    if (kind == u"MemCopy" || kind == u"MemImport" || kind == u"MemSync" || kind.endsWith(u"MemGeneric")
        || insertedCopy(layer.name))
        return LayerRole::Copy;
    // A capture has no kinds. Its inputs and outputs get a new workload for each inference, and end the graph.
    const auto isPerInference = [&](Index workload) { return trace.workloads[workload].isPerInference; };
    const bool endsGraph = kind.isEmpty() && layer.inputs.empty() != layer.outputs.empty();
    return endsGraph || std::ranges::any_of(layer.workloads, isPerInference) ? LayerRole::Copy : LayerRole::Operator;
}

} // namespace nnscope
