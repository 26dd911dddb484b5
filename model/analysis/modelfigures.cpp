// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/modelfigures.h"

#include "model/base/ratio.h"
#include "model/text/format.h"

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {

ActivationMemory activationMemoryOf(const ModelGraph& graph)
{
    const auto count = static_cast<Index>(graph.operators.size());
    if (count == 0)
        return {};
    std::vector<Index> lastUse(graph.tensors.size(), NoIndex);
    for (Index id = 0; id < count; ++id) {
        for (const std::vector<Index>* tensors : {&graph.operators[id].inputs, &graph.operators[id].outputs}) {
            for (const Index tensor : *tensors) {
                if (tensor != NoIndex)
                    lastUse[tensor] = id;
            }
        }
    }
    for (const Index output : graph.outputs)
        lastUse[output] = count - 1;
    const auto birthOf = [&](Index id) { return graph.tensors[id].writer == NoIndex ? 0 : graph.tensors[id].writer; };

    ActivationMemory memory{.bytes = std::vector<std::int64_t>(count + 1)};
    for (Index id = 0; id < graph.tensors.size(); ++id) {
        if (graph.tensors[id].isConstant || lastUse[id] == NoIndex)
            continue;
        memory.bytes[birthOf(id)] += graph.tensors[id].bytes();
        memory.bytes[lastUse[id] + 1] -= graph.tensors[id].bytes();
        memory.isWhole &= graph.tensors[id].shape.has_value();
        memory.peakTensors.push_back(id);
    }
    memory.bytes.pop_back();
    std::partial_sum(memory.bytes.begin(), memory.bytes.end(), memory.bytes.begin());
    memory.peakOperator = static_cast<Index>(std::ranges::max_element(memory.bytes) - memory.bytes.begin());
    std::erase_if(memory.peakTensors,
                  [&](Index id) { return birthOf(id) > memory.peakOperator || lastUse[id] < memory.peakOperator; });
    std::ranges::stable_sort(memory.peakTensors, std::greater(), [&](Index id) { return graph.tensors[id].bytes(); });
    return memory;
}

std::optional<double> mappedShare(const Statistics& statistics, Index network)
{
    Nanos mapped = 0;
    for (const Index id : statistics.trace->networks[network].layers) {
        const Layer& layer = statistics.trace->layers[id];
        if (!layer.place.operators.empty() || (layer.role == LayerRole::Constant && layer.place.isKnown()))
            mapped += statistics.layers[id].time.typical;
    }
    const Nanos whole = statistics.networks[network].layerTime;
    return whole > 0 ? std::optional(ratioOf(mapped, whole)) : std::nullopt;
}

QString describeModel(const ModelGraph& graph)
{
    QStringList parts{countOf(std::ssize(graph.operators), "operator")};
    if (graph.isWorkKnown())
        parts << formatAmount(graph.multiplyAccumulates(), "MAC");
    parts << formatBytes(graph.weightBytes()) + u" of weights"_s;
    if (const ActivationMemory memory = activationMemoryOf(graph); memory.isWhole)
        parts << u"at most %1 of activations"_s.arg(formatBytes(memory.peak()));
    return parts.join(u", ");
}

} // namespace nnscope
