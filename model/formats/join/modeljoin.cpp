// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/join/modeljoin.h"

#include "model/base/error.h"
#include "model/formats/join/edgesfrommodel.h"
#include "model/formats/join/modelfacts.h"
#include "model/formats/join/problems.h"
#include "model/text/format.h"
#include "model/trace/trace.h"

#include <QHash>
#include <QSet>

#include <map>
#include <span>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString otherWeightsOrNumbers(const Layer& layer, const ModelGraph& graph)
{
    if (layer.place.operators.empty() || layer.place.part != ModelPlace::Work || layer.place.isRewritten)
        return {};
    const Operator& host = graph.operators[*layer.place.host];
    if (!host.weights || host.outputs.empty())
        return {};
    // A runtime may lay weights out anew, and run in half precision. It never changes their number, nor quantises.
    const Tensor* ran = layer.details.weights();
    const ModelTensor& stored = graph.tensors[*host.weights];
    if (ran && stored.shape && stored.isConstant && elementsIn(ran->shape) != elementsIn(*stored.shape)) {
        return u"%1 has %2 weights, but operator %3 has %4"_s.arg(layer.displayName, ran->shapeText(),
                                                                  QString::number(*layer.place.host),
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
                                                        QString::number(*layer.place.host), result.dataType);
}

// An optimiser moves and merges what only rearranges values, so such a layer's edges prove nothing.
bool keepsItsEdges(const Layer& layer, const ModelGraph& graph)
{
    const ModelPlace& place = layer.place;
    return !place.operators.empty() && !place.isInferred && !place.isRewritten
        && (place.part == ModelPlace::Work || place.part == ModelPlace::Activation)
        && graph.operators[*place.host].family != OperatorFamily::Rearranging;
}

/// Whether the consumer's operators can read from the producer's, looking through those that are not `firm`.
bool canRead(const Layer& consumer, const Layer& producer, const ModelGraph& graph, const QSet<OperatorId>& firm)
{
    constexpr qsizetype LongestSearch = 200;
    std::vector<OperatorId> waiting = consumer.place.operators;
    QSet<OperatorId> passed;
    while (!waiting.empty()) {
        const Operator& reader = graph.operators[waiting.back()];
        waiting.pop_back();
        for (const Maybe<TensorId> input : reader.inputs) {
            const Maybe<OperatorId> writer = graph.writerOf(input);
            if ((writer && std::ranges::binary_search(producer.place.operators, *writer))
                || passed.size() > LongestSearch)
                return true;
            if (writer && !firm.contains(*writer) && !passed.contains(*writer))
                waiting.push_back(*passed.insert(*writer));
        }
    }
    return false;
}

QStringList otherInputs(const IdList<Layer>& layers, const Network& network, const ModelGraph& graph)
{
    QHash<LayerId, const Layer*> firmLayers;
    QSet<OperatorId> firmOperators;
    for (LayerId position{}; position < layers.size(); ++position) {
        if (keepsItsEdges(layers[position], graph)) {
            firmLayers.insert(network.layers[position], &layers[position]);
            firmOperators << *layers[position].place.host;
        }
    }
    QStringList clauses;
    for (const Layer& layer : layers) {
        for (const LayerId input : keepsItsEdges(layer, graph) ? layer.inputs : std::vector<LayerId>()) {
            const Layer* producer = firmLayers.value(input);
            if (producer && !std::ranges::binary_search(producer->place.operators, *layer.place.host)
                && !canRead(layer, *producer, graph, firmOperators)) {
                clauses << u"%1 reads from %2, but operator %3 does not"_s.arg(layer.displayName, producer->displayName,
                                                                               QString::number(*layer.place.host));
            }
        }
    }
    return clauses;
}

/// A clause for each of the network's placed layers whose weights, numbers or inputs are not those of its operator.
QStringList findContradictions(const IdList<Layer>& layers, const Network& network, const ModelGraph& graph)
{
    QStringList clauses;
    for (const Layer& layer : layers)
        clauses << otherWeightsOrNumbers(layer, graph);
    clauses.removeAll(QString());
    return clauses + otherInputs(layers, network, graph);
}

/// The layers of one network, as they would be with the model.
struct Placing {
    NetworkId network;
    Index graph = 0;
    IdList<Layer> layers;
    QStringList disagreements;
    std::vector<Placing> subgraphs; ///< They stand and fall with it.

    bool isProven() const
    {
        return disagreements.isEmpty() && std::ranges::any_of(layers, [](const Layer& layer) {
                   return (!layer.place.operators.empty() || (layer.instruction && layer.place.host))
                       && !layer.place.isInferred;
               });
    }
};

Placing tryToPlace(const Trace& trace, NetworkId id, const Model& model, Index graph)
{
    Network network = trace.networks[id];
    network.subgraph = graph;
    Placing placing{id, graph};
    if (!network.subgraph.isIn(model.graphs)) {
        placing.disagreements << u"it has no subgraph %1"_s.arg(*network.subgraph);
        return placing;
    }
    for (const LayerId layer : network.layers)
        placing.layers.push_back(trace.layers[layer]);
    placing.disagreements = trace.run.runtime.placeLayers(placing.layers, network, model);
    placing.disagreements += findContradictions(placing.layers, network, model.graphs[*network.subgraph]);
    // A runtime may have made the same check of the weights.
    placing.disagreements.removeDuplicates();
    return placing;
}

/// Whether the networks that fit a graph have a layer for each of its operators that an optimiser leaves one.
bool isCoveredWhole(const Trace& trace, const Model& model, Index graph)
{
    QSet<OperatorId> placed;
    for (const NetworkId id : trace.networks.ids()) {
        if (const Placing placing = tryToPlace(trace, id, model, graph); placing.disagreements.isEmpty()) {
            for (const Layer& layer : placing.layers)
                placed += QSet<OperatorId>(layer.place.operators.begin(), layer.place.operators.end());
        }
    }
    const IdList<Operator>& operators = model.graphs[graph].operators;
    return std::ranges::all_of(operators.ids().toVector(), [&](OperatorId id) {
        return placed.contains(id) || operators[id].family == OperatorFamily::Rearranging;
    });
}

/// For a profile that does not say which of the model's signatures ran: those that fit the network best.
std::vector<Placing> tryEntries(const Trace& trace, NetworkId id, const Model& model, std::map<Index, bool>& isCovered)
{
    std::vector<Placing> fitting;
    for (Index graph = 0; graph < model.graphs.size(); ++graph) {
        if (model.graphs[graph].isEntry)
            fitting.push_back(tryToPlace(trace, id, model, graph));
    }
    if (std::ranges::none_of(fitting, &Placing::isProven)) {
        fitting.resize(1);
        return fitting;
    }
    std::erase_if(fitting, [](const Placing& placing) { return !placing.isProven(); });
    const auto isPartial = [&](const Placing& placing) {
        if (!isCovered.contains(placing.graph))
            isCovered[placing.graph] = isCoveredWhole(trace, model, placing.graph);
        return !isCovered[placing.graph];
    };
    // Unless the log says that the delegate took only a part.
    if (fitting.size() > 1 && trace.run.delegations.empty() && !std::ranges::all_of(fitting, isPartial))
        std::erase_if(fitting, isPartial);
    return fitting;
}

Problem problemOfSeveral(const Trace& trace, const std::vector<Placing>& fitting, const Model& model)
{
    constexpr std::size_t MostNamed = 6;
    QStringList names;
    for (const Placing& placing : std::span(fitting).first(std::min(fitting.size(), MostNamed)))
        names << u"%1 %2"_s.arg(QString::number(placing.graph), printable(model.graphs[placing.graph].name)).trimmed();
    return {problem::ModelOfSeveralGraphs, 1, {listedWithAnd(names), trace.advice(Topic::TellGraphsApart)}};
}

[[noreturn]] void refuseModel(const Model& model, const QStringList& disagreements)
{
    constexpr qsizetype Listed = 4;
    const qsizetype more = disagreements.size() - Listed;
    throw Error(u"%1 is not the model that ran: %2%3."_s.arg(
        model.title(), disagreements.mid(0, Listed).join(u"; "),
        more > 0 ? u"; and %1 more disagree"_s.arg(formatCount(more)) : QString()));
}

void adopt(Trace& trace, Placing& placing, const ModelPtr& model)
{
    Network& network = trace.networks[placing.network];
    const bool isProven = placing.isProven();
    std::vector<LayerId> unplaced;
    std::int64_t operators = 0;
    for (LayerId position{}; position < network.layers.size(); ++position) {
        const Layer& layer = trace.layers[network.layers[position]] = std::move(placing.layers[position]);
        operators += layer.role == LayerRole::Operator ? 1 : 0;
        if (layer.role == LayerRole::Operator && !layer.place.isKnown())
            unplaced.push_back(network.layers[position]);
    }
    network.model = model;
    network.subgraph = placing.graph;
    const auto converts = [&](LayerId id) { return trace.layers[id].quantises; };
    if (trace.run.runtime.fitsFloatModel && std::ranges::any_of(network.layers, converts)
        && std::ranges::none_of(network.modelGraph()->operators, &Operator::quantises))
        noteProblem(trace.problems, {problem::ModelBeforeQuantising});

    const auto nameOfFirst = [&](const std::vector<LayerId>& ids) { return trace.layers[ids.front()].displayName; };
    if (const std::vector<LayerId> reshaped = lendModelFacts(trace, placing.network); !reshaped.empty())
        noteProblem(trace.problems, {problem::ModelOfOtherShapes, std::ssize(reshaped), {nameOfFirst(reshaped)}});
    if (!isProven && !unplaced.empty() && trace.run.runtime.namesHoldIndices) {
        const QString share =
            u"%1 of %2"_s.arg(formatCount(operators - std::ssize(unplaced)), countOf(operators, "layer"));
        noteProblem(trace.problems, {problem::ModelWithoutIndices, std::ssize(unplaced), {share}});
    } else if (!unplaced.empty()) {
        noteProblem(trace.problems, {problem::ModelPartlyJoined, std::ssize(unplaced), {nameOfFirst(unplaced)}});
    }

    if (!network.connectionsKnown())
        lendEdgesOfModel(trace, placing.network);
    trace.run.hasDetails |= std::ssize(unplaced) < operators;
    for (Placing& subgraph : placing.subgraphs)
        adopt(trace, subgraph, model);
}

} // namespace

void joinModel(Trace& trace, const ModelPtr& model)
{
    if (!trace.has(Content::Layers))
        throw Error(u"%1 has nothing to be joined to. %2"_s.arg(model->title(), trace.whyNo(Content::Layers)));
    if (!trace.run.runtime.placeLayers || trace.run.runtime.modelFormat != model->format) {
        throw Error(
            u"%1 cannot be joined to a profile of %2, whose layers do not name the operators of a .%3 file."_s.arg(
                model->title(), trace.run.runtime.name, model->format));
    }

    std::vector<Placing> placings;
    std::vector<Problem> doubts;
    std::map<Index, bool> isCovered;
    for (const NetworkId network : trace.networks.ids()) {
        const Network& each = trace.networks[network];
        if (each.model || each.layers.empty() || !each.subgraph)
            continue;
        std::vector<Placing> fitting = trace.run.runtime.namesSubgraph
            ? std::vector{tryToPlace(trace, network, *model, *each.subgraph)}
            : tryEntries(trace, network, *model, isCovered);
        if (fitting.size() > 1) {
            doubts.push_back(problemOfSeveral(trace, fitting, *model));
            continue;
        }
        Placing& placing = fitting.front();
        if (*each.subgraph > 0 && !placings.empty()) {
            placings.back().disagreements += placing.disagreements;
            placings.back().subgraphs.push_back(std::move(placing));
        } else {
            placings.push_back(std::move(placing));
        }
    }
    if (placings.empty() && doubts.empty())
        throw Error(u"%1 is one model too many: every network has its own already."_s.arg(model->title()));

    if (std::ranges::any_of(placings, &Placing::isProven)) {
        std::erase_if(placings, [](const Placing& placing) { return !placing.isProven(); });
    } else {
        const auto disagrees = [](const Placing& placing) { return !placing.disagreements.isEmpty(); };
        if (doubts.empty() && std::ranges::all_of(placings, disagrees))
            refuseModel(*model, placings.front().disagreements);
        std::erase_if(placings, disagrees);
    }
    for (const Problem& doubt : doubts)
        noteProblem(trace.problems, doubt);
    for (Placing& placing : placings)
        adopt(trace, placing, model);
    if (trace.run.runtime.finishModelJoin)
        trace.run.runtime.finishModelJoin(trace);
}

} // namespace nnscope
