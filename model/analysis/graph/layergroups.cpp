// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/layergroups.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostSideBySide = 100; // More than these in one scope, or in a network, are too many to read.
constexpr std::size_t RunLength = 25;
constexpr std::size_t MostWithOpenPartitions = 1000;
constexpr qsizetype DeepestScope = 12;

/// A layer, or else a group with its children in order of first appearance.
struct Branch {
    Maybe<LayerId> layer{};
    LayerGroup::Kind kind = LayerGroup::Run;
    QString name;
    std::vector<Branch> children;
    QHash<std::pair<int, QString>, std::size_t> childByName;
};

QStringList graphScopeOf(const Layer& layer, bool connectionsKnown)
{
    // Without connections nothing says what they feed, and they all come first.
    if (layer.role == LayerRole::Constant && !connectionsKnown)
        return {u"Constants"_s};
    return layer.scope.split(u'/', Qt::SkipEmptyParts).mid(0, DeepestScope);
}

/// With `keepOrder`, a group that is left and entered again becomes two, so that a sequence stays a sequence.
Branch& enterBranch(Branch& parent, LayerGroup::Kind kind, const QString& name, bool keepOrder)
{
    const std::size_t count = parent.children.size();
    std::size_t position = parent.childByName.value({kind, name}, count);
    if (position == count || (keepOrder && position + 1 != count)) {
        position = count;
        parent.childByName.insert({kind, name}, position);
        parent.children.emplace_back().kind = kind;
        parent.children.back().name = name;
    }
    return parent.children[position];
}

Branch& partitionOf(Branch& root, const Layer& layer, bool keepOrder)
{
    return layer.partition.isEmpty() ? root : enterBranch(root, LayerGroup::Partition, layer.partition, keepOrder);
}

void addToScope(Branch& top, LayerId layer, const QStringList& scope, bool keepOrder)
{
    Branch* branch = &top;
    for (const QString& part : scope)
        branch =
            &enterBranch(*branch, LayerGroup::Scope, branch == &top ? part : branch->name + u'/' + part, keepOrder);
    branch->children.emplace_back().layer = layer;
}

void gatherIntoRuns(std::vector<Branch>& children)
{
    while (children.size() > MostSideBySide) {
        std::vector<Branch> runs((children.size() + RunLength - 1) / RunLength);
        for (std::size_t position = 0; position < children.size(); ++position)
            runs[position * runs.size() / children.size()].children.push_back(std::move(children[position]));
        children = std::move(runs);
    }
}

void simplifyScopes(Branch& branch)
{
    for (Branch& child : branch.children) {
        simplifyScopes(child);
        if (child.children.size() == 1 && child.kind != LayerGroup::Partition) {
            Branch only = std::move(child.children.front());
            child = std::move(only);
        }
    }
    gatherIntoRuns(branch.children);
}

void addGroups(const Branch& branch, Maybe<Index> group, LayerGroups& result)
{
    for (const Branch& child : branch.children) {
        if (!child.layer) {
            result.groups.push_back({printable(child.name), group, child.kind, {}});
            addGroups(child, static_cast<Index>(result.groups.size() - 1), result);
        } else if (group) {
            result.innermost.insert(*child.layer, *group);
        }
    }
}

} // namespace

OpenGroups LayerGroups::allOpen() const
{
    OpenGroups open(groups.size(), true);
    return open;
}

OpenGroups LayerGroups::outline() const
{
    OpenGroups open;
    for (const LayerGroup& group : groups) {
        open.push_back(group.layers.size() * 2 > layers.size()
                       || (group.kind == LayerGroup::Partition && layers.size() <= MostWithOpenPartitions));
    }
    return open;
}

OpenGroups LayerGroups::initiallyOpen() const
{
    return layers.size() <= MostSideBySide ? allOpen() : outline();
}

void LayerGroups::openAround(LayerId layer, OpenGroups& open) const
{
    for (Maybe<Index> group = groupOf(layer); group; group = groups[*group].parent)
        open[*group] = true;
}

LayerGroups groupLayers(const Trace& trace, NetworkId network)
{
    const Network& source = trace.networks[network];
    LayerGroups result;
    result.network = network;
    Branch root;
    for (const LayerId id : source.layers) {
        const Layer& layer = trace.layers[id];
        if (layer.foldsInto && trace.layers[*layer.foldsInto].network == network) {
            result.constants[*layer.foldsInto].push_back(id);
            continue;
        }
        result.layers.push_back(id);
        const bool keepOrder = !source.connectionsKnown();
        addToScope(partitionOf(root, layer, keepOrder), id, graphScopeOf(layer, source.connectionsKnown()), keepOrder);
    }
    simplifyScopes(root);
    addGroups(root, std::nullopt, result);

    for (const LayerId layer : result.layers) {
        const Maybe<Index> innermost = result.groupOf(layer);
        if (!innermost)
            continue;
        for (Maybe<Index> group = innermost; group; group = result.groups[*group].parent)
            result.groups[*group].layers.push_back(layer);
        for (const LayerId constant : result.constants.value(layer))
            result.innermost.insert(constant, *innermost);
    }
    for (LayerGroup& group : result.groups) {
        if (group.kind == LayerGroup::Run) {
            group.name =
                u"%1 … %2"_s.arg(trace.layers[group.layers.front()].label, trace.layers[group.layers.back()].label);
        }
    }
    return result;
}

std::size_t structureHash(const Trace& trace, NetworkId network)
{
    std::size_t hash = qHashMulti(0, network, trace.networks[network].connectionsKnown());
    for (const LayerId id : trace.networks[network].layers) {
        const Layer& layer = trace.layers[id];
        const LayerDetails& details = layer.details;
        hash = qHashMulti(hash, id, layer.displayName, layer.label, layer.partition, layer.foldsInto, int(layer.role),
                          int(layer.family), int(layer.timing), details.kind, details.kernels.size());
        hash = qHashRange(details.kernelSize.begin(), details.kernelSize.end(), hash);
        for (std::size_t position = 0; position < layer.workloads.size() && position <= MostWorkloadsInNode; ++position)
            hash = qHashMulti(hash, layer.workloads[position]);
        hash = qHashRange(layer.inputs.begin(), layer.inputs.end(), hash);
        for (const Tensor& tensor : details.tensors)
            hash = qHashRange(tensor.shape.begin(), tensor.shape.end(), hash);
    }
    return hash;
}

} // namespace nnscope
