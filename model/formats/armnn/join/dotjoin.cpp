// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/join/dotjoin.h"

#include "model/base/error.h"
#include "model/formats/armnn/join/reportfacts.h"
#include "model/formats/join/edgesfrommodel.h"
#include "model/text/format.h"

#include <QHash>
#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct GraphMatch {
    QHash<Index, Index> layerOf; ///< By the graph's layer.
    QStringList strangers; ///< The layers of the profile, or else of the graph, that the other lacks.
};

bool hasGivenName(const Layer& layer)
{
    return !layer.parts.back().name.isEmpty();
}

GraphMatch matchByGuid(const Trace& trace, const Network& network, const Trace& graph)
{
    QHash<std::uint64_t, Maybe<LayerId>> drawn;
    for (const LayerId id : graph.layers.ids())
        drawn.insert(graph.layers[id].guid.value_or(0), id);
    GraphMatch match;
    for (const LayerId id : network.layers) {
        const Layer& layer = trace.layers[id];
        const Maybe<LayerId> partner = drawn.value(layer.guid.value_or(0), std::nullopt);
        // Every program counts its GUIDs from the same start, so they alone prove nothing.
        if (partner && graph.layers[*partner].parts.back().name == layer.parts.back().name
            && graph.layers[*partner].inputs.size() == layer.inputs.size())
            match.layerOf.insert(*partner, id);
        else
            match.strangers << layer.displayName;
    }
    return match;
}

/// What must agree between layers that are paired by their order alone.
QString sortOf(const Layer& layer)
{
    return layer.role == LayerRole::Copy ? QString() : layer.details.operation;
}

GraphMatch matchByName(const Trace& trace, const Network& network, const Trace& graph)
{
    GraphMatch match;
    QHash<QString, QList<LayerId>> byName;
    for (const LayerId id : graph.layers.ids()) {
        if (hasGivenName(graph.layers[id]))
            byName[graph.layers[id].name] << id;
    }
    QHash<QString, QList<LayerId>> unnamed;
    for (const LayerId id : network.layers) {
        const Layer& layer = trace.layers[id];
        if (!hasGivenName(layer))
            unnamed[sortOf(layer)] << id;
        else if (QList<LayerId>& twins = byName[layer.name]; !twins.isEmpty())
            match.layerOf.insert(twins.takeFirst(), id);
        else
            match.strangers << layer.displayName;
    }

    QHash<QString, QList<LayerId>> left;
    for (const LayerId id : graph.layers.ids()) {
        if (!match.layerOf.contains(id))
            left[sortOf(graph.layers[id])] << id;
    }
    // Inputs are copied first, and outputs last.
    std::ranges::stable_sort(left[{}], {}, [&](LayerId id) {
        return int(graph.layers[id].outputs.empty()) - int(graph.layers[id].inputs.empty());
    });
    for (const auto& [sort, ids] : unnamed.asKeyValueRange()) {
        const QList<LayerId> partners = left.value(sort);
        for (qsizetype position = 0; position < ids.size(); ++position) {
            if (partners.size() == ids.size())
                match.layerOf.insert(partners[position], ids[position]);
            else if (!sort.isEmpty() && network.orderKnown())
                match.strangers << trace.layers[LayerId(ids[position])].displayName;
        }
    }
    match.strangers.sort();
    return match;
}

GraphMatch matchGraph(const Trace& trace, const Network& network, const Trace& graph)
{
    GraphMatch match;
    if (trace.layers[network.layers.front()].guid)
        match = matchByGuid(trace, network, graph);
    // A network that is loaded after another has other GUIDs.
    if (match.layerOf.isEmpty() || (!match.strangers.isEmpty() && hasGivenName(trace.layers[network.layers.front()]))) {
        if (GraphMatch named = matchByName(trace, network, graph); match.layerOf.isEmpty() || named.strangers.isEmpty())
            match = std::move(named);
    }
    // Some layers take no time, and so are in no report. Those that multiply always do.
    for (LayerId id{}; match.strangers.isEmpty() && !network.lacksLayers() && id < graph.layers.size(); ++id) {
        if (!match.layerOf.contains(id) && graph.layers[id].details.multiplyAccumulates)
            match.strangers << graph.layers[id].displayName;
    }
    return match;
}

Edges edgesOfGraph(const Trace& graph, const GraphMatch& match)
{
    Edges edges;
    for (const auto& [drawn, consumer] : match.layerOf.asKeyValueRange()) {
        std::vector<LayerId> open = graph.layers[LayerId(drawn)].inputs;
        QSet<LayerId> seen;
        while (!open.empty()) {
            const LayerId producer = open.back();
            open.pop_back();
            if (match.layerOf.contains(producer)) {
                edges.emplace(match.layerOf[producer], consumer);
            } else if (!seen.contains(producer)) {
                seen.insert(producer);
                open.insert(open.end(), graph.layers[producer].inputs.begin(), graph.layers[producer].inputs.end());
            }
        }
    }
    return edges;
}

void lendDrawnLayer(const Layer& from, Layer& to)
{
    if (to.details.kind.isEmpty()) {
        lendDescription(from, to);
    } else if (to.details.tensors.empty()) {
        Layer described = from;
        described.details.kind = to.details.kind;
        described.details.operation = to.details.operation;
        described.details.convolutionMethod = to.details.convolutionMethod;
        lendDescription(described, to);
    }
    if (!hasGivenName(to) && hasGivenName(from))
        std::tie(to.fullName, to.shortName, to.scope, to.parts) =
            std::tie(from.fullName, from.shortName, from.scope, from.parts);
}

} // namespace

void joinDot(Trace& trace, const Trace& graph)
{
    if (trace.run.runtime.name != graph.run.runtime.name) {
        throw Error(u"A graph of %1 cannot be joined to a profile of %2."_s.arg(graph.run.runtime.name,
                                                                                trace.run.runtime.name));
    }
    std::optional<GraphMatch> closest;
    bool isJoined = false;
    for (const NetworkId id : trace.networks.ids()) {
        const Network& network = trace.networks[id];
        if (network.layers.empty())
            continue;
        GraphMatch match = matchGraph(trace, network, graph);
        if (!match.strangers.isEmpty() || match.layerOf.isEmpty()) {
            if (!closest || match.layerOf.size() > closest->layerOf.size())
                closest = std::move(match);
            continue;
        }
        for (const auto& [drawn, layer] : match.layerOf.asKeyValueRange())
            lendDrawnLayer(graph.layers[LayerId(drawn)], trace.layers[LayerId(layer)]);
        if (!network.connectionsKnown())
            lendEdges(trace, id, edgesOfGraph(graph, match));
        isJoined = trace.run.hasDetails = true;
    }
    if (isJoined)
        return;
    if (!closest)
        throw Error(u"The graph has nothing to be joined to. "_s + trace.whyNo(Content::Layers));
    constexpr qsizetype Listed = 4;
    throw Error(u"The graph is not that of the network that ran: %1."_s.arg(
        closest->strangers.isEmpty()
            ? u"they have no layer in common"_s
            : u"they differ in %1, such as %2"_s.arg(countOf(closest->strangers.size(), "layer"),
                                                     closest->strangers.mid(0, Listed).join(u", "))));
}

} // namespace nnscope
