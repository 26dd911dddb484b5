// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/join/contradictions.h"

#include "model/text/format.h"

#include <QHash>
#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString otherWeightsOrNumbers(const Layer& layer, const ModelGraph& graph)
{
    if (layer.place.operators.empty() || layer.place.part != ModelPlace::Work || layer.place.isRewritten)
        return {};
    const Operator& host = graph.operators[layer.place.host];
    if (host.weights == NoIndex || host.outputs.empty())
        return {};
    // A runtime may lay weights out anew, and run in half precision. It never changes their number, nor quantises.
    const Tensor* ran = layer.details.weights();
    const ModelTensor& stored = graph.tensors[host.weights];
    if (ran && stored.shape && stored.isConstant && elementsIn(ran->shape) != elementsIn(*stored.shape)) {
        return u"%1 has %2 weights, but operator %3 has %4"_s.arg(layer.displayName, ran->shapeText(),
                                                                  QString::number(layer.place.host),
                                                                  Tensor{.shape = *stored.shape}.shapeText());
    }
    const ModelTensor& result = graph.tensors[host.outputs.front()];
    const QString& type = layer.details.dataType;
    const bool isFloat = type.contains(u"float");
    const Tensor* output = layer.details.shaped(TensorRole::Output);
    const bool hasOtherWidth = !isFloat && output && output->bits > 0 && result.bits > 0 && output->bits != result.bits
        && layer.place.operators.back() == layer.place.host;
    if (type.isEmpty() || result.dataType.isEmpty()
        || (isFloat == result.dataType.contains(u"float") && !hasOtherWidth))
        return {};
    return u"%1 ran in %2, but operator %3 is %4"_s.arg(layer.displayName, printable(type),
                                                        QString::number(layer.place.host), result.dataType);
}

// An optimiser moves and merges what only rearranges values, so such a layer's edges prove nothing.
bool keepsItsEdges(const Layer& layer, const ModelGraph& graph)
{
    const ModelPlace& place = layer.place;
    return !place.operators.empty() && !place.isInferred && !place.isRewritten
        && (place.part == ModelPlace::Work || place.part == ModelPlace::Activation)
        && graph.operators[place.host].family != OperatorFamily::Rearranging;
}

/// Whether the consumer's operators can read from the producer's, looking through those that are not `firm`.
bool canRead(const Layer& consumer, const Layer& producer, const ModelGraph& graph, const QSet<Index>& firm)
{
    constexpr qsizetype LongestSearch = 200;
    std::vector<Index> waiting = consumer.place.operators;
    QSet<Index> passed;
    while (!waiting.empty()) {
        const Operator& reader = graph.operators[waiting.back()];
        waiting.pop_back();
        for (const Index input : reader.inputs) {
            const Index writer = graph.writerOf(input);
            if (std::ranges::binary_search(producer.place.operators, writer) || passed.size() > LongestSearch)
                return true;
            if (writer != NoIndex && !firm.contains(writer) && !passed.contains(writer))
                waiting.push_back(*passed.insert(writer));
        }
    }
    return false;
}

QStringList otherInputs(const std::vector<Layer>& layers, const Network& network, const ModelGraph& graph)
{
    QHash<Index, const Layer*> firmLayers;
    QSet<Index> firmOperators;
    for (std::size_t position = 0; position < layers.size(); ++position) {
        if (keepsItsEdges(layers[position], graph)) {
            firmLayers.insert(network.layers[position], &layers[position]);
            firmOperators << layers[position].place.host;
        }
    }
    QStringList clauses;
    for (const Layer& layer : layers) {
        for (const Index input : keepsItsEdges(layer, graph) ? layer.inputs : std::vector<Index>()) {
            const Layer* producer = firmLayers.value(input);
            if (producer && !std::ranges::binary_search(producer->place.operators, layer.place.host)
                && !canRead(layer, *producer, graph, firmOperators)) {
                clauses << u"%1 reads from %2, but operator %3 does not"_s.arg(layer.displayName, producer->displayName,
                                                                               QString::number(layer.place.host));
            }
        }
    }
    return clauses;
}

} // namespace

QStringList findContradictions(const std::vector<Layer>& layers, const Network& network, const ModelGraph& graph)
{
    QStringList clauses;
    for (const Layer& layer : layers)
        clauses << otherWeightsOrNumbers(layer, graph);
    clauses.removeAll(QString());
    return clauses + otherInputs(layers, network, graph);
}

} // namespace nnscope
