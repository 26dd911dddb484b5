// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/foldedgraph.h"

namespace nnscope {
namespace {

/// The shape that all of the layer's tensors in this role have; empty if they differ or there are none.
QString commonShape(const Layer& layer, TensorRole role)
{
    const Tensor* found = nullptr;
    for (const Tensor& tensor : layer.details.tensors) {
        if (tensor.slot.role != role)
            continue;
        if (found && found->shape != tensor.shape)
            return {};
        found = &tensor;
    }
    return found ? found->shapeText() : QString();
}

// Connections do not say which slots they join, so a shape is known only where one end leaves no choice.
QString shapeBetween(const Layer& producer, const Layer& consumer)
{
    const QString output = outputShapeOf(producer);
    return output.isEmpty() ? commonShape(consumer, TensorRole::Input) : output;
}

void addFoldedNodes(const LayerGroups& groups, const OpenGroups& open, FoldedGraph& graph)
{
    const std::size_t count = groups.groups.size();
    std::vector<Maybe<Index>> frameOf(count); // The innermost frame that is the group or lies around it.
    std::vector<Maybe<Index>> foldOf(count); // The outermost folded group, likewise.
    for (Index group = 0; group < count; ++group) {
        if (const Maybe<Index> parent = groups.groups[group].parent) {
            frameOf[group] = frameOf[*parent];
            foldOf[group] = foldOf[*parent];
        }
        if (foldOf[group])
            continue;
        if (open[group]) {
            graph.frames.push_back({group, frameOf[group], groups.groups[group].kind == LayerGroup::Partition});
            frameOf[group] = static_cast<Index>(graph.frames.size() - 1);
        } else {
            foldOf[group] = group;
        }
    }

    std::vector<Maybe<Index>> nodeOfFold(count);
    for (const LayerId layer : groups.layers) {
        const Maybe<Index> group = groups.groupOf(layer);
        const Maybe<Index> fold = group ? foldOf[*group] : std::nullopt;
        Maybe<Index> node = fold ? nodeOfFold[*fold] : Maybe<Index>();
        if (!node) {
            node = static_cast<Index>(graph.nodes.size());
            graph.nodes.push_back(
                {!fold ? layer : Maybe<LayerId>(), fold, group ? frameOf[*group] : Maybe<Index>(), {}});
            if (fold)
                nodeOfFold[*fold] = *node;
        }
        const auto addMember = [&](LayerId member) {
            graph.nodes[*node].members.push_back(member);
            graph.nodeByLayer.insert(member, *node);
        };
        addMember(layer);
        for (const LayerId constant : groups.constants.value(layer))
            addMember(constant);
    }
}

void addConnections(const Trace& trace, const LayerGroups& groups, FoldedGraph& graph)
{
    QHash<std::pair<Index, Index>, std::size_t> edgeByEnds;
    for (const LayerId consumer : groups.layers) {
        const Index to = *graph.nodeOf(consumer);
        for (const LayerId producer : trace.layers[consumer].inputs) {
            const Maybe<Index> from = graph.nodeOf(producer);
            if (!from || from == to)
                continue;
            const QString shape = shapeBetween(trace.layers[producer], trace.layers[consumer]);
            const std::size_t edge = edgeByEnds.value({*from, to}, graph.edges.size());
            if (edge == graph.edges.size()) {
                edgeByEnds.insert({*from, to}, edge);
                graph.edges.push_back({*from, to, shape});
            } else if (graph.edges[edge].shape != shape) {
                graph.edges[edge].shape.clear();
            }
        }
    }
}

} // namespace

FoldedGraph foldGraph(const Trace& trace, const LayerGroups& groups, const OpenGroups& open)
{
    FoldedGraph graph;
    const Network& network = trace.networks[groups.network];
    graph.isExecutionOrder = !network.connectionsKnown() && network.orderKnown();
    addFoldedNodes(groups, open, graph);
    if (graph.isExecutionOrder) {
        for (Index node = 1; node < graph.nodes.size(); ++node)
            graph.edges.push_back({node - 1, node, {}});
    } else {
        addConnections(trace, groups, graph);
    }
    return graph;
}

FoldedGraph foldNetworks(const Trace& trace)
{
    FoldedGraph graph;
    for (const NetworkId network : trace.networks.ids()) {
        graph.nodes.push_back({.members = trace.networks[network].layers, .network = network});
        for (const LayerId layer : trace.networks[network].layers)
            graph.nodeByLayer.insert(layer, network);
    }
    return graph;
}

QString outputShapeOf(const Layer& layer)
{
    return commonShape(layer, TensorRole::Output);
}

} // namespace nnscope
