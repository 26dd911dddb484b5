// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/namelessplaces.h"

#include "model/formats/armnn/layerfacts.h"
#include "model/trace/limits.h"

#include <map>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

/// The family, and the numbers of weights and of output values; both 0 where the layer does not tell.
using Signature = std::tuple<OperatorFamily, double, double>;

Signature signatureOf(const Layer& layer)
{
    const Tensor* weights = layer.details.weights();
    const Tensor* output = layer.details.shaped(TensorRole::Output);
    if (weights && output)
        return {layer.family, elementsIn(weights->shape), elementsIn(output->shape)};
    // The optimiser drops the index from this name.
    return {layer.name == u"folded-pad-into-pool2d" ? OperatorFamily::Pooling : layer.family, 0, 0};
}

double elementsOfTensor(const ModelGraph& graph, TensorId tensor)
{
    const auto& shape = graph.tensors[tensor].shape;
    return shape ? elementsIn(*shape) : 0;
}

struct Ends {
    std::vector<TensorId> inputs;
    std::vector<TensorId> outputs;
};

Ends endsOfPartition(const IdList<Layer>& layers, const ModelGraph& graph)
{
    std::vector<bool> isInside = operatorsWithLayers(layers, graph);
    const auto isWrittenInside = [&](Maybe<TensorId> tensor) {
        return tensor && graph.tensors[*tensor].writer && isInside[*graph.tensors[*tensor].writer];
    };
    std::set<TensorId> inputs;
    std::set<TensorId> outputs;
    for (const OperatorId id : graph.operators.ids()) {
        const Operator& each = graph.operators[id];
        // The backend removes reshapes.
        isInside[id] = isInside[id] || (each.kind == u"RESHAPE" && std::ranges::any_of(each.inputs, isWrittenInside));
        for (const Maybe<TensorId> tensor : each.inputs) {
            if (tensor && !graph.tensors[*tensor].isConstant && isInside[id] != isWrittenInside(tensor))
                (isInside[id] ? inputs : outputs).insert(*tensor);
        }
    }
    std::ranges::copy_if(graph.outputs, std::inserter(outputs, outputs.end()), isWrittenInside);
    return {{inputs.begin(), inputs.end()}, {outputs.begin(), outputs.end()}};
}

} // namespace

std::vector<bool> operatorsWithLayers(const IdList<Layer>& layers, const ModelGraph& graph)
{
    std::vector<bool> hasLayer(graph.operators.size());
    for (const Layer& layer : layers) {
        for (const OperatorId id : layer.place.operators)
            hasLayer[id] = hasLayer[id] || layer.place.part == ModelPlace::Work;
    }
    return hasLayer;
}

QStringList placeByShape(IdList<Layer>& layers, const ModelGraph& graph)
{
    const std::vector<bool> hasLayer = operatorsWithLayers(layers, graph);
    const bool hasIndices = std::ranges::count(hasLayer, true) > 0;
    std::map<Signature, std::vector<OperatorId>> operators;
    std::set<std::pair<OperatorFamily, double>> weights;
    for (const OperatorId id : graph.operators.ids()) {
        const Operator& each = graph.operators[id];
        if (each.weights)
            weights.emplace(each.family, elementsOfTensor(graph, *each.weights));
        if (hasLayer[id] || each.isConstant)
            continue;
        if (each.weights)
            operators[{each.family, elementsOfTensor(graph, *each.weights),
                       elementsOfTensor(graph, each.outputs.front())}]
                .push_back(id);
        // The last one of its family is the layer's only where the names show that this is the model.
        if (hasIndices)
            operators[{each.family, 0, 0}].push_back(id);
    }

    std::map<Signature, std::vector<Layer*>> unplaced;
    QStringList disagreements;
    for (Layer& layer : layers) {
        if (layer.role != LayerRole::Operator || layer.place.isKnown())
            continue;
        const Signature signature = signatureOf(layer);
        unplaced[signature].push_back(&layer);
        if (const double count = std::get<1>(signature);
            count > 0 && layer.details.kind != u"Convolution3d" && !weights.contains({layer.family, count}))
            disagreements << u"none of its operators has the %1 weights of %2"_s.arg(
                layer.details.weights()->shapeText(), layer.displayName);
    }
    if (!hasIndices && !disagreements.isEmpty())
        disagreements.front().prepend(u"the layers' names hold no operator indices, and "_s);

    for (const auto& [signature, alike] : unplaced) {
        const OperatorFamily family = std::get<0>(signature);
        const bool isTelling = family != OperatorFamily::Other && family != OperatorFamily::Rearranging;
        if (const std::vector<OperatorId>& partners = operators[signature];
            isTelling && alike.size() == 1 && partners.size() == 1) {
            alike.front()->place.set(partners.front());
            alike.front()->place.isInferred = true;
        }
    }
    return disagreements;
}

void placeEnds(IdList<Layer>& layers, const ModelGraph& graph, bool isWholeModel)
{
    std::vector<Layer*> inputs;
    std::vector<Layer*> outputs;
    bool isPastInputs = false;
    for (Layer& layer : layers) {
        isPastInputs |= layer.role == LayerRole::Operator;
        if (layer.role == LayerRole::Copy && !layer.isBetweenBackends)
            (layer.outputs.empty() && (isPastInputs || !layer.inputs.empty()) ? outputs : inputs).push_back(&layer);
    }
    const auto pair = [&](const std::vector<Layer*>& copies, const std::vector<TensorId>& tensors,
                          ModelPlace::Part part) {
        for (std::size_t position = 0; copies.size() == tensors.size() && position < copies.size(); ++position) {
            Layer& copy = *copies[position];
            if (!copy.place.isKnown())
                copy.place = {.part = part, .tensor = tensors[position], .isInferred = copies.size() > 1};
            if (copy.fullName.isEmpty() && !copy.place.isInferred && copy.place.tensor)
                copy.shortName = graph.tensors[*copy.place.tensor].name.section(u'/', -1).left(limits::UsualLabel);
            if (copy.details.kind.isEmpty())
                describeByKind(copy, part == ModelPlace::Output ? u"Output"_s : u"Input"_s);
        }
    };
    const auto isInferred = [](const Layer& layer) { return layer.place.isInferred || layer.place.operators.empty(); };
    if (std::ranges::all_of(layers, isInferred))
        return;
    const Ends ends = isWholeModel ? Ends{graph.inputs, graph.outputs} : endsOfPartition(layers, graph);
    pair(inputs, ends.inputs, ModelPlace::Work);
    pair(outputs, ends.outputs, ModelPlace::Output);
}

} // namespace nnscope::armnn
