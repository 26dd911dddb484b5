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
    std::vector<Index> frameOf(count, NoIndex); // The innermost frame that is the group or lies around it.
    std::vector<Index> foldOf(count, NoIndex); // The outermost folded group, likewise.
    for (Index group = 0; group < count; ++group) {
        if (const Index parent = groups.groups[group].parent; parent != NoIndex) {
            frameOf[group] = frameOf[parent];
            foldOf[group] = foldOf[parent];
        }
        if (foldOf[group] != NoIndex)
            continue;
        if (open[group]) {
            graph.frames.push_back({group, frameOf[group], groups.groups[group].kind == LayerGroup::Partition});
            frameOf[group] = static_cast<Index>(graph.frames.size() - 1);
        } else {
            foldOf[group] = group;
        }
    }

    std::vector<Index> nodeOfFold(count, NoIndex);
    for (const Index layer : groups.layers) {
        const Index group = groups.groupOf(layer);
        const Index fold = group == NoIndex ? NoIndex : foldOf[group];
        Index node = fold == NoIndex ? NoIndex : nodeOfFold[fold];
        if (node == NoIndex) {
            node = static_cast<Index>(graph.nodes.size());
            graph.nodes.push_back(
                {fold == NoIndex ? layer : NoIndex, fold, group == NoIndex ? NoIndex : frameOf[group], {}});
            if (fold != NoIndex)
                nodeOfFold[fold] = node;
        }
        const auto addMember = [&](Index member) {
            graph.nodes[node].members.push_back(member);
            graph.nodeByLayer.insert(member, node);
        };
        addMember(layer);
        for (const Index constant : groups.constants.value(layer))
            addMember(constant);
    }
}

void addConnections(const Trace& trace, const LayerGroups& groups, FoldedGraph& graph)
{
    QHash<std::pair<Index, Index>, std::size_t> edgeByEnds;
    for (const Index consumer : groups.layers) {
        const Index to = graph.nodeOf(consumer);
        for (const Index producer : trace.layers[consumer].inputs) {
            const Index from = graph.nodeOf(producer);
            if (from == NoIndex || from == to)
                continue;
            const QString shape = shapeBetween(trace.layers[producer], trace.layers[consumer]);
            const std::size_t edge = edgeByEnds.value({from, to}, graph.edges.size());
            if (edge == graph.edges.size()) {
                edgeByEnds.insert({from, to}, edge);
                graph.edges.push_back({from, to, shape});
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
    for (Index network = 0; network < trace.networks.size(); ++network) {
        graph.nodes.push_back({.members = trace.networks[network].layers, .network = network});
        for (const Index layer : trace.networks[network].layers)
            graph.nodeByLayer.insert(layer, network);
    }
    return graph;
}

QString outputShapeOf(const Layer& layer)
{
    return commonShape(layer, TensorRole::Output);
}

} // namespace nnscope
