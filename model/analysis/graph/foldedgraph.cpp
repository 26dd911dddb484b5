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

void addFoldedNodes(const LayerGroups& groups, const OpenGroups& open, Maybe<Index> part, FoldedGraph& graph)
{
    const std::size_t count = groups.groups.size();
    std::vector<Maybe<Index>> frameOf(count); // The innermost frame that is the group or lies around it.
    std::vector<Maybe<Index>> foldOf(count); // The outermost folded group, likewise.
    std::vector<bool> isInPart(count);
    for (Index index = 0; index < count; ++index) {
        const LayerGroup& group = groups.groups[index];
        isInPart[index] = !part || index == part || (group.parent && isInPart[*group.parent]);
        if (group.parent) {
            frameOf[index] = frameOf[*group.parent];
            foldOf[index] = foldOf[*group.parent];
        }
        if (!isInPart[index] || foldOf[index] || group.isImplied)
            continue;
        graph.holdsBlocks |= !frameOf[index];
        if (open[index] || index == part) {
            graph.frames.push_back({index, frameOf[index], group.kind == LayerGroup::Partition, group.blocks > 1});
            frameOf[index] = static_cast<Index>(graph.frames.size() - 1);
        } else {
            foldOf[index] = index;
        }
    }

    for (const LayerId layer : groups.layers) {
        const Index group = groups.places.value(layer).innermost;
        if (!isInPart[group])
            continue;
        if (const Maybe<Index> fold = foldOf[group]; !fold || graph.nodes.empty() || graph.nodes.back().group != fold)
            graph.nodes.push_back({!fold ? layer : Maybe<LayerId>(), fold, frameOf[group], {}});
        const auto addMember = [&](LayerId member) {
            graph.nodes.back().members.push_back(member);
            graph.nodeByLayer.insert(member, static_cast<Index>(graph.nodes.size() - 1));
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
        if (!graph.nodeOf(consumer))
            continue;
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

void openUpTo(const LayerGroups& groups, Maybe<Index> group, OpenGroups& open)
{
    for (; group; group = groups.groups[*group].parent)
        open[*group] = true;
}

OpenGroups openToBlocks(const LayerGroups& groups)
{
    OpenGroups open;
    for (const LayerGroup& group : groups.groups)
        open.push_back(group.blocks > (group.kind == LayerGroup::Partition ? 1 : 0));
    return open;
}

FoldedGraph foldGraph(const Trace& trace, const LayerGroups& groups, const OpenGroups& open, Maybe<Index> part)
{
    FoldedGraph graph;
    const Network& network = trace.networks[*groups.network];
    graph.isExecutionOrder = !network.connectionsKnown() && network.orderKnown();
    addFoldedNodes(groups, open, part, graph);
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

std::size_t structureHash(const Trace& trace, NetworkId network)
{
    std::size_t hash = qHashMulti(0, network, int(trace.networks[network].structure));
    for (const LayerId id : trace.networks[network].layers) {
        const Layer& layer = trace.layers[id];
        const LayerDetails& details = layer.details;
        hash = qHashMulti(hash, id, layer.displayName, layer.label, layer.partition, layer.foldsInto, int(layer.role),
                          int(layer.family), int(layer.timing), details.kind, details.kernels.size(), layer.scope,
                          details.outputChannels, details.multiplyAccumulates > 0);
        hash = qHashRange(details.kernelSize.begin(), details.kernelSize.end(), hash);
        for (std::size_t position = 0; position < layer.workloads.size() && position <= MostWorkloadsInNode; ++position)
            hash = qHashMulti(hash, layer.workloads[position]);
        hash = qHashRange(layer.inputs.begin(), layer.inputs.end(), hash);
        for (const Tensor& tensor : details.tensors)
            hash = qHashRange(tensor.shape.begin(), tensor.shape.end(), hash);
    }
    return hash;
}

QString outputShapeOf(const Layer& layer)
{
    return commonShape(layer, TensorRole::Output);
}

} // namespace nnscope
