// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/fusions.h"

#include <algorithm>

namespace nnscope::onnxruntime {

namespace {

class FusionFinder {
public:
    FusionFinder(std::vector<ModelPlace>& places, const std::vector<const Layer*>& layers, const ModelGraph& graph)
        : m_places(places)
        , m_layers(layers)
        , m_graph(graph)
        , m_layerOf(graph.operators.size(), NoIndex)

    {
        for (Index layer = 0; layer < places.size(); ++layer) {
            if (places[layer].host != NoIndex)
                m_layerOf[places[layer].host] = layer;
        }
    }

    void find()
    {
        const auto isLeftOver = [&](Index id) { return m_layerOf[id] == NoIndex && !m_graph.operators[id].isConstant; };
        for (auto id = static_cast<Index>(m_layerOf.size()); id-- > 0;) {
            if (isLeftOver(id))
                fuse(id, laterLayerFor(m_graph.operators[id]));
        }
        for (Index id = 0; id < m_layerOf.size(); ++id) {
            if (isLeftOver(id))
                fuse(id, earlierLayerFor(id));
        }
        for (ModelPlace& place : m_places)
            std::ranges::sort(place.operators);
    }

private:
    void fuse(Index id, Index layer)
    {
        m_layerOf[id] = layer;
        if (layer != NoIndex)
            m_places[layer].operators.push_back(id);
    }

    bool convolves(Index layer) const { return m_layers[layer]->details.kind.contains(u"Conv"); }

    /// As after a product of integers, which takes that in.
    bool scalesCastResult(const Operator& scaler) const
    {
        const Index writer = m_graph.writerOfData(scaler);
        return scaler.kind == u"Mul" && writer != NoIndex && m_graph.operators[writer].kind == u"Cast";
    }

    /// The one layer that reads its results, if that is of a sort that takes in what comes before.
    Index laterLayerFor(const Operator& fused) const
    {
        Index layer = NoIndex;
        for (const Index output : fused.outputs) {
            for (const Index reader : m_graph.tensors[output].readers) {
                if (reader == NoIndex || m_layerOf[reader] == NoIndex
                    || (layer != NoIndex && m_layerOf[reader] != layer))
                    return NoIndex;
                layer = m_layerOf[reader];
            }
        }
        if (layer == NoIndex)
            return NoIndex;
        const Layer& host = *m_layers[layer];
        const bool isRewritten = m_places[layer].isRewritten;
        if (fused.kind == u"Pad")
            return convolves(layer) || host.family == OperatorFamily::Pooling ? layer : NoIndex;
        if (fused.kind == u"DequantizeLinear" || fused.kind == u"DynamicQuantizeLinear")
            return isRewritten ? layer : NoIndex;
        if (host.details.kind == u"FusedMatMul")
            return fused.kind == u"Transpose" || fused.kind == u"Mul" || fused.kind == u"Div" ? layer : NoIndex;
        // A normalisation or an activation that the model spells out.
        const bool isPattern =
            isRewritten && (host.family == OperatorFamily::Normalisation || host.family == OperatorFamily::Activation);
        // A sum that the pattern reads twice is its input, unless it is one of those that add a bias or a shortcut.
        const bool takesInSum = host.details.kind.startsWith(u"Skip") || host.details.kind.startsWith(u"Bias")
            || host.details.kind.startsWith(u"Fast");
        if (fused.kind == u"Add" && m_graph.tensors[fused.outputs.front()].readers.size() > 1 && !takesInSum)
            return NoIndex;
        return isPattern && !scalesCastResult(fused) && fused.weights == NoIndex
                && fused.family != OperatorFamily::Rearranging
            ? layer
            : NoIndex;
    }

    /// Of those that it reads from, the one that ran last, if nothing else needs that one's own result.
    Index earlierLayerFor(Index id) const
    {
        const Operator& fused = m_graph.operators[id];
        Index layer = NoIndex;
        Index tensor = NoIndex;
        int dataInputs = 0;
        for (const Index input : fused.inputs) {
            if (input == NoIndex || m_graph.tensors[input].isConstant)
                continue;
            ++dataInputs;
            const Index writer = m_graph.tensors[input].writer;
            const Index producer = writer == NoIndex ? NoIndex : m_layerOf[writer];
            if (producer != NoIndex && (layer == NoIndex || producer > layer))
                std::tie(layer, tensor) = std::pair(producer, input);
        }
        if (layer == NoIndex || m_graph.tensors[tensor].readers.size() != 1)
            return NoIndex;
        const bool isRewritten = m_places[layer].isRewritten;
        const bool scales = fused.kind == u"BatchNormalization" || fused.kind == u"Add" || fused.kind == u"Mul";
        if (dataInputs > 1) {
            const bool addsResidual = convolves(layer) && (fused.kind == u"Add" || fused.kind == u"Sum");
            const bool rescales =
                m_graph.operators[m_places[layer].host].kind == u"MatMulInteger" && fused.kind == u"Mul";
            return isRewritten && (addsResidual || rescales) ? layer : NoIndex;
        }
        if (!isRewritten)
            return scales && convolves(layer) ? layer : NoIndex;
        return scales || fused.family == OperatorFamily::Activation || fused.kind == u"QuantizeLinear"
                || fused.kind == u"Cast"
            ? layer
            : NoIndex;
    }

    std::vector<ModelPlace>& m_places;
    const std::vector<const Layer*>& m_layers;
    const ModelGraph& m_graph;
    std::vector<Index> m_layerOf; ///< By operator.
};

} // namespace

void addFusedOperators(std::vector<ModelPlace>& places, const std::vector<const Layer*>& layers,
                       const ModelGraph& graph)
{
    FusionFinder(places, layers, graph).find();
}

} // namespace nnscope::onnxruntime
