// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/graphmatch.h"

#include "model/formats/onnxruntime/fusions.h"
#include "model/formats/onnxruntime/nodefacts.h"
#include "model/formats/onnxruntime/orderplaces.h"
#include "model/text/format.h"

#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope::onnxruntime {

namespace {

bool multipliesByWeights(OperatorFamily family)
{
    using enum OperatorFamily;
    return family == Convolution || family == DepthwiseConvolution || family == MatrixProduct;
}

/// Whether the optimiser turns that operator into a node of this kind, and keeps the name.
bool canBecome(const Operator& source, const Layer& layer)
{
    return layer.details.kind.contains(source.kind)
        || (source.family == OperatorFamily::MatrixProduct && layer.family == source.family);
}

class GraphMatcher {
public:
    GraphMatcher(const std::vector<const Layer*>& layers, const ModelGraph& graph)
        : m_layers(layers)
        , m_graph(graph)
        , m_match{.places = std::vector<ModelPlace>(layers.size())}
        , m_layerOf(graph.operators.size())
    {
        for (const OperatorId id : graph.operators.ids()) {
            if (!graph.operators[id].name.isEmpty())
                m_named.insert(graph.operators[id].name, id);
        }
        for (const ModelTensor& tensor : graph.tensors) {
            if (tensor.writer)
                m_writers.insert(tensor.name, tensor.writer);
        }
    }

    GraphMatch match()
    {
        placeByName();
        placeUnnamed();
        for (Index layer = 0; layer < m_layers.size(); ++layer) {
            if (!m_match.places[layer].isKnown())
                placeByDerivedName(layer);
        }
        // A model that was saved at another load numbers its changes of layout differently.
        if (firstOutOfOrder())
            unplaceIf([&](Index layer) { return m_layers[layer]->role == LayerRole::Copy; });
        if (const Maybe<Index> early = firstOutOfOrder())
            m_match.disagreements << u"%1 ran before a layer whose result it needs"_s.arg(
                m_layers[*early]->displayName);
        placeByOrder(m_match.places, m_layers, m_graph);
        addFusedOperators(m_match.places, m_layers, m_graph);
        countPlaces();
        return std::move(m_match);
    }

private:
    bool place(Index layer, Maybe<OperatorId> id)
    {
        if (!id || m_layerOf[*id])
            return false;
        m_layerOf[*id] = layer;
        m_match.places[layer].set(*id);
        m_match.places[layer].isRewritten =
            m_layers[layer]->details.kind != m_graph.operators[*id].kind || isBlocked(*m_layers[layer]);
        return true;
    }

    template <typename Predicate>
    void unplaceIf(Predicate&& predicate)
    {
        for (Maybe<Index>& layer : m_layerOf) {
            if (layer && predicate(*layer))
                m_match.places[*std::exchange(layer, std::nullopt)] = {};
        }
    }

    void disagree(Index layer, OperatorId id)
    {
        m_match.disagreements << u"%1 is a %2, but operator %3 is %4"_s.arg(
            m_layers[layer]->displayName, printable(m_layers[layer]->details.kind), QString::number(id),
            printable(m_graph.operators[id].kind));
    }

    void placeByName()
    {
        for (Index layer = 0; layer < m_layers.size(); ++layer) {
            const Maybe<OperatorId> id = m_named.value(m_layers[layer]->name, std::nullopt);
            if (id && canBecome(m_graph.operators[*id], *m_layers[layer]))
                place(layer, id);
            else if (id && m_layers[layer]->role != LayerRole::Copy)
                disagree(layer, *id);
        }
    }

    // An unnamed node is called `<kind>_<index>`. That is its position in the original, but for Constant nodes, which
    // the runtime takes out first. The optimised model has its nodes in the order in which they run.
    void placeUnnamed()
    {
        std::vector<std::pair<Index, Index>> numbered;
        for (Index layer = 0; layer < m_layers.size(); ++layer) {
            const Layer& each = *m_layers[layer];
            bool isNumber = false;
            const Index index = each.name.mid(each.details.kind.size() + 1).toUInt(&isNumber);
            if (isNumber && each.name.startsWith(each.details.kind + u'_') && !m_named.contains(each.name))
                numbered.emplace_back(layer, index);
        }
        std::vector<OperatorId> byIndex;
        std::vector<OperatorId> unnamed;
        for (const OperatorId id : m_graph.operators.ids()) {
            if (m_graph.operators[id].kind == u"Constant")
                continue;
            byIndex.push_back(id);
            if (m_graph.operators[id].name.isEmpty())
                unnamed.push_back(id);
        }
        const auto fits = [&](const std::pair<Index, Index>& node, OperatorId id) {
            return m_graph.operators[id].name.isEmpty()
                && m_graph.operators[id].kind == m_layers[node.first]->details.kind;
        };
        const bool indicesFit = std::ranges::all_of(numbered, [&](const auto& node) {
            return node.second < byIndex.size() && fits(node, byIndex[node.second]);
        });
        const bool orderFits = std::ranges::equal(numbered, unnamed, fits);
        if (indicesFit || !orderFits) {
            for (const auto& node : numbered) {
                if (node.second < byIndex.size() && fits(node, byIndex[node.second]))
                    place(node.first, byIndex[node.second]);
                else if (node.second < byIndex.size())
                    disagree(node.first, byIndex[node.second]);
            }
            if (!orderFits || !firstOutOfOrder())
                return;
            unplaceIf([&](Index layer) { return m_graph.operators[*m_match.places[layer].host].name.isEmpty(); });
        }
        for (std::size_t position = 0; position < numbered.size(); ++position) {
            place(numbered[position].first, unnamed[position]);
            m_match.places[numbered[position].first].isInferred = true;
        }
    }

    void placeByDerivedName(Index layer)
    {
        const QString stem = withoutToken(m_layers[layer]->name);
        if (isBlocked(*m_layers[layer])) {
            placeByTensor(layer, stem.section(u'_', stem.startsWith(u"InsertedPrecisionFreeCast_") ? 1 : 0, -2));
            return;
        }
        // Fusions may follow each other, and each adds to the name.
        static const QRegularExpression addition(
            uR"(^fused |/\w*(Fusion|Transformer)\w*/?$|_token_\d+$|_(quant|nhwc|new_reshape|FusedMatMulAndScale)$)"_s);
        QString name = m_layers[layer]->name;
        for (auto found = addition.match(name); found.hasMatch(); found = addition.match(name)) {
            name.remove(found.capturedStart(), found.capturedLength());
            const Maybe<OperatorId> id = m_named.value(name, std::nullopt);
            const bool isFusion = name != stem;
            if (id && m_layers[layer]->role != LayerRole::Copy
                && (isFusion || canBecome(m_graph.operators[*id], *m_layers[layer])) && place(layer, id)) {
                m_match.places[layer].isRewritten = true;
                return;
            }
        }
    }

    // It is named after its result, which may be that of an activation or a normalisation fused into it.
    void placeByTensor(Index layer, const QString& name)
    {
        constexpr int MostFused = 6;
        Maybe<OperatorId> id = m_writers.value(name, std::nullopt);
        // These two become depthwise convolutions.
        if (!id && (name.endsWith(u"_bn") || name.endsWith(u"_mul"))) {
            place(layer, m_writers.value(name.section(u'_', 0, -2), std::nullopt));
            return;
        }
        const Maybe<OperatorId> named = id;
        for (int step = 0; step < MostFused && id && !m_layerOf[*id]; ++step) {
            const Operator& each = m_graph.operators[*id];
            if (each.kind.endsWith(m_layers[layer]->details.kind) || each.kind == u"Resize") {
                place(layer, id);
                return;
            }
            const auto data = std::ranges::find_if(
                each.inputs, [&](Maybe<TensorId> input) { return input && !m_graph.tensors[*input].isConstant; });
            id = data == each.inputs.end() || multipliesByWeights(each.family) ? std::nullopt
                                                                               : m_graph.tensors[**data].writer;
        }
        if (named)
            disagree(layer, *named);
    }

    /// A layer that began before one that it reads from.
    Maybe<Index> firstOutOfOrder() const
    {
        for (OperatorId id{}; id < m_layerOf.size(); ++id) {
            for (const Maybe<TensorId> input : m_graph.operators[id].inputs) {
                const Maybe<OperatorId> writer = m_graph.writerOf(input);
                if (writer && m_layerOf[*writer] && m_layerOf[*writer] > m_layerOf[id]
                    && !m_match.places[*m_layerOf[id]].isRewritten)
                    return m_layerOf[id];
            }
        }
        return std::nullopt;
    }

    void countPlaces()
    {
        std::vector<Index> foreign;
        std::size_t heavyLayers = 0;
        std::size_t heavyForeign = 0;
        bool hasMadeUp = false;
        for (Index layer = 0; layer < m_layers.size(); ++layer) {
            const Layer& each = *m_layers[layer];
            heavyLayers += multipliesByWeights(each.family) ? 1 : 0;
            if (m_match.places[layer].isKnown()) {
                ++m_match.placed;
                if (const OperatorId host = *m_match.places[layer].host; !m_layerOf[host])
                    m_layerOf[host] = layer;
            } else if (hasMadeUpName(each)) {
                hasMadeUp |= each.role == LayerRole::Operator;
            } else {
                foreign.push_back(layer);
                heavyForeign += multipliesByWeights(each.family) ? 1 : 0;
            }
        }
        // Each release rewrites light operators in new ways, and names them anew. It seldom does so to the heavy ones.
        if (foreign.size() > m_match.placed || 4 * heavyForeign > heavyLayers) {
            m_match.disagreements << u"it has no operator for %1 of %2, such as %3"_s.arg(
                formatCount(std::ssize(foreign)), countOf(std::ssize(m_layers), "layer"),
                m_layers[foreign.front()]->displayName);
        }
        std::int64_t heavy = 0;
        std::int64_t idle = 0;
        for (OperatorId id{}; id < m_layerOf.size(); ++id) {
            heavy += multipliesByWeights(m_graph.operators[id].family) ? 1 : 0;
            idle += multipliesByWeights(m_graph.operators[id].family) && !m_layerOf[id] ? 1 : 0;
        }
        if (!hasMadeUp && foreign.empty() && 2 * idle > heavy) {
            m_match.whatNeverRan =
                u"%1 of its %2 convolutions and matrix products never ran"_s.arg(formatCount(idle), formatCount(heavy));
        }
    }

    const std::vector<const Layer*>& m_layers;
    const ModelGraph& m_graph;
    GraphMatch m_match;
    std::vector<Maybe<Index>> m_layerOf; ///< By operator: the position of the layer that it is the host of.
    QHash<QString, Maybe<OperatorId>> m_named;
    QHash<QString, Maybe<OperatorId>> m_writers; ///< By the name of a tensor.
};

} // namespace

GraphMatch matchGraph(const std::vector<const Layer*>& layers, const ModelGraph& graph)
{
    return GraphMatcher(layers, graph).match();
}

} // namespace nnscope::onnxruntime
