// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/join/modeljoin.h"

#include "model/base/error.h"
#include "model/formats/join/contradictions.h"
#include "model/formats/join/edgesfrommodel.h"
#include "model/formats/join/modelfacts.h"
#include "model/formats/join/problems.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The layers of one network, as they would be with the model.
struct Placing {
    Index network;
    std::vector<Layer> layers;
    QStringList disagreements;
    std::vector<Placing> subgraphs; ///< They stand and fall with it.

    bool isProven() const
    {
        return disagreements.isEmpty() && std::ranges::any_of(layers, [](const Layer& layer) {
                   return !layer.place.operators.empty() && !layer.place.isInferred;
               });
    }
};

Placing tryToPlace(const Trace& trace, Index id, const Model& model)
{
    const Network& network = trace.networks[id];
    Placing placing{id};
    if (network.subgraph >= model.graphs.size()) {
        placing.disagreements << u"it has no subgraph %1"_s.arg(network.subgraph);
        return placing;
    }
    for (const Index layer : network.layers)
        placing.layers.push_back(trace.layers[layer]);
    placing.disagreements = trace.run.runtime.placeLayers(placing.layers, network, model);
    placing.disagreements += findContradictions(placing.layers, network, model.graphs[network.subgraph]);
    // A runtime may have made the same check of the weights.
    placing.disagreements.removeDuplicates();
    return placing;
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
    std::vector<Index> unplaced;
    std::int64_t operators = 0;
    for (std::size_t position = 0; position < network.layers.size(); ++position) {
        const Layer& layer = trace.layers[network.layers[position]] = std::move(placing.layers[position]);
        operators += layer.role == LayerRole::Operator ? 1 : 0;
        if (layer.role == LayerRole::Operator && !layer.place.isKnown())
            unplaced.push_back(network.layers[position]);
    }
    network.model = model;

    const auto nameOfFirst = [&](const std::vector<Index>& ids) { return trace.layers[ids.front()].displayName; };
    if (const std::vector<Index> reshaped = lendModelFacts(trace, placing.network); !reshaped.empty())
        noteProblem(trace.problems, {problem::ModelOfOtherShapes, std::ssize(reshaped), {nameOfFirst(reshaped)}});
    if (!isProven && !unplaced.empty() && trace.run.runtime.namesHoldIndices) {
        const QString share =
            u"%1 of %2"_s.arg(formatCount(operators - std::ssize(unplaced)), countOf(operators, "layer"));
        noteProblem(trace.problems, {problem::ModelWithoutIndices, std::ssize(unplaced), {share}});
    } else if (!unplaced.empty()) {
        noteProblem(trace.problems, {problem::ModelPartlyJoined, std::ssize(unplaced), {nameOfFirst(unplaced)}});
    }

    // With more layers left over, the edges that look through their operators would mislead more than the order does.
    if (!network.connectionsKnown() && std::ssize(unplaced) * 10 <= operators)
        lendEdges(trace, placing.network, edgesOfModel(trace, placing.network));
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
    for (Index network = 0; network < trace.networks.size(); ++network) {
        const Network& each = trace.networks[network];
        if (each.model || each.layers.empty() || each.subgraph == NoIndex)
            continue;
        Placing placing = tryToPlace(trace, network, *model);
        if (each.subgraph > 0 && !placings.empty()) {
            placings.back().disagreements += placing.disagreements;
            placings.back().subgraphs.push_back(std::move(placing));
        } else {
            placings.push_back(std::move(placing));
        }
    }
    if (placings.empty())
        throw Error(u"%1 is one model too many: every network has its own already."_s.arg(model->title()));

    if (std::ranges::any_of(placings, &Placing::isProven)) {
        std::erase_if(placings, [](const Placing& placing) { return !placing.isProven(); });
    } else {
        const auto disagrees = [](const Placing& placing) { return !placing.disagreements.isEmpty(); };
        if (std::ranges::all_of(placings, disagrees))
            refuseModel(*model, placings.front().disagreements);
        std::erase_if(placings, disagrees);
    }
    for (Placing& placing : placings)
        adopt(trace, placing, model);
}

} // namespace nnscope
