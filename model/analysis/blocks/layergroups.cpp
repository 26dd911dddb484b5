// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/blocks/layergroups.h"

#include "model/analysis/blocks/branch.h"
#include "model/text/format.h"

#include <QSet>

#include <algorithm>
#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A partition, or the layers between two.
struct Section {
    QString partition;
    std::vector<LayerId> layers;
    std::vector<Branch> blocks{};
};

std::vector<Section> sectionsOf(const Trace& trace, const std::vector<LayerId>& layers, bool keepsOrder)
{
    std::vector<Section> sections;
    QHash<QString, std::size_t> positions;
    for (const LayerId layer : layers) {
        const QString& partition = trace.layers[layer].partition;
        std::size_t position = positions.value(partition, sections.size());
        if (position == sections.size() || ((keepsOrder || partition.isEmpty()) && position + 1 != sections.size())) {
            positions.insert(partition, position = sections.size());
            sections.push_back({partition, {}});
        }
        sections[position].layers.push_back(layer);
    }
    return sections;
}

bool isFedFromAfar(const Trace& trace, const Branch& block, const Branch& before)
{
    const std::vector<LayerId> own = block.layers();
    QSet<LayerId> near(own.begin(), own.end());
    for (const LayerId layer : before.layers())
        near.insert(layer);
    return std::ranges::any_of(own, [&](LayerId layer) {
        return std::ranges::any_of(trace.layers[layer].inputs, [&](LayerId input) {
            return !near.contains(input) && trace.layers[input].role != LayerRole::Constant;
        });
    });
}

void nameBlocks(const Trace& trace, std::vector<Section>& sections, const QString& nameOfOnlyBlock)
{
    std::vector<Branch*> blocks;
    for (Section& section : sections) {
        if (section.blocks.size() == 1 && !section.partition.isEmpty())
            section.blocks.front().name = section.partition;
        for (Branch& block : section.blocks)
            blocks.push_back(&block);
    }
    const auto standsOut = [&](std::size_t end, std::size_t neighbour) {
        return blocks.size() > 2 && !blocks[end]->hasBranches
            && likenessOf(trace, *blocks[end]) != likenessOf(trace, *blocks[neighbour]);
    };
    int number = 0;
    for (std::size_t position = 0; position < blocks.size(); ++position) {
        Branch& block = *blocks[position];
        block.isNamedByPlace = block.name.isEmpty();
        if (!block.isNamedByPlace)
            continue;
        if (blocks.size() == 1)
            block.name = nameOfOnlyBlock;
        else if (position == 0 && standsOut(0, 1))
            block.name = u"Stem"_s;
        else if (position + 1 == blocks.size() && standsOut(position, position - 1))
            block.name = isFedFromAfar(trace, block, *blocks[position - 1]) ? u"Heads"_s : u"Head"_s;
        else
            block.name = u"Block %1"_s.arg(++number);
    }
}

/// So that any level can be taken in at a glance. The layers of a block stay together for longer.
void gatherIntoRuns(Branch& branch, bool isWholeNetwork)
{
    constexpr std::size_t MostSideBySide = 14;
    constexpr std::size_t MostInBlock = 60;
    std::vector<Branch>& children = branch.children;
    for (Branch& child : children)
        gatherIntoRuns(child, isWholeNetwork && children.size() == 1);
    const bool isInBlock = branch.kind == LayerGroup::Block || branch.kind == LayerGroup::Scope;
    if (isInBlock && !isWholeNetwork && children.size() <= MostInBlock)
        return;

    while (children.size() > MostSideBySide) {
        const auto length = std::min(static_cast<std::size_t>(std::sqrt(children.size())) + 1, MostSideBySide);
        std::vector<Branch> runs((children.size() + length - 1) / length,
                                 {.kind = LayerGroup::Run, .areBlocksAlike = branch.areBlocksAlike});
        for (std::size_t position = 0; position < children.size(); ++position)
            runs[position * runs.size() / children.size()].children.push_back(std::move(children[position]));
        children = std::move(runs);
    }
}

/// Such as `Blocks 3–5`, `conv_4–9` or `Pad 7 … Add 9`.
QString nameOfRun(const QString& first, const QString& last)
{
    const auto stemOf = [](QString name) {
        while (!name.isEmpty() && name.back().isDigit())
            name.chop(1);
        return name;
    };
    const QString stem = stemOf(first);
    if (stem != stemOf(last) || stem == first || stem == last)
        return u"%1 … %2"_s.arg(first, last);
    return u"%1%2–%3"_s.arg(stem == u"Block " ? u"Blocks "_s : stem, first.sliced(stem.size()),
                            last.sliced(stem.size()));
}

/// Turns the tree into the lists of LayerGroups.
class GroupLister {
public:
    GroupLister(const Trace& trace, LayerGroups& result)
        : m_trace(trace)
        , m_result(result)
    {
    }

    QHash<LayerId, std::vector<LayerId>> sharedConstants; ///< By the first layer that reads them.

    void add(const Branch& branch, Maybe<Index> parent, LayerGroups::Place place)
    {
        if (branch.layer) {
            for (const LayerId constant : sharedConstants.value(*branch.layer))
                addLayer(constant, place);
            return addLayer(*branch.layer, place);
        }

        const auto index = static_cast<Index>(m_result.groups.size());
        m_result.groups.push_back(
            {.name = nameOf(branch), .parent = parent, .kind = branch.kind, .areBlocksAlike = branch.areBlocksAlike});
        place.innermost = index;
        if (branch.kind == LayerGroup::Stage || branch.kind == LayerGroup::Partition)
            place.stage = index;
        if (branch.kind == LayerGroup::Block) {
            m_result.blocks.push_back(place.block = index);
            for (Maybe<Index> outer = parent; outer; outer = m_result.groups[*outer].parent)
                ++m_result.groups[*outer].blocks;
        }
        for (const Branch& child : branch.children)
            add(child, index, place);
        std::ranges::sort(m_result.groups[index].layers);
        m_result.groups[index].isImplied = branch.children.size() == 1 && branch.kind != LayerGroup::Partition;
    }

private:
    void addLayer(LayerId layer, LayerGroups::Place place)
    {
        m_result.layers.push_back(layer);
        std::vector<LayerId> members = m_result.constants.value(layer);
        members.push_back(layer);
        for (const LayerId member : members) {
            m_result.places.insert(member, place);
            for (Maybe<Index> group = place.innermost; group; group = m_result.groups[*group].parent)
                m_result.groups[*group].layers.push_back(member);
        }
    }

    QString nameAtEnd(const Branch& branch, bool isFirst) const
    {
        if (branch.kind == LayerGroup::Run)
            return nameAtEnd(isFirst ? branch.children.front() : branch.children.back(), isFirst);
        return branch.layer ? m_trace.layers[*branch.layer].label : printable(branch.name);
    }

    QString nameOf(const Branch& branch)
    {
        if (branch.kind == LayerGroup::Run)
            return nameOfRun(nameAtEnd(branch, true), nameAtEnd(branch, false));
        const QString plain = printable(branch.name);
        if (branch.kind == LayerGroup::Scope)
            return plain;
        QHash<QString, int>& uses = branch.kind == LayerGroup::Block ? m_blockNames : m_stageNames;
        QString name = plain;
        while (uses.contains(name))
            name = u"%1 (%2)"_s.arg(plain, QString::number(++uses[plain]));
        uses.insert(name, 1);
        return name;
    }

    const Trace& m_trace;
    LayerGroups& m_result;
    QHash<QString, int> m_blockNames;
    QHash<QString, int> m_stageNames;
};

} // namespace

const LayerGroup* LayerGroups::stageOf(LayerId layer) const
{
    const Maybe<Index> stage = places.value(layer).stage;
    return stage ? &groups[*stage] : nullptr;
}

Maybe<Index> LayerGroups::groupWith(std::span<const LayerId> members) const
{
    Maybe<Index> found{};
    if (members.size() < 2 || !places.contains(members.front()))
        return found;
    for (Maybe<Index> group = places.value(members.front()).innermost; group; group = groups[*group].parent) {
        if (std::ranges::equal(groups[*group].layers, members) && (!found || !groups[*group].isImplied))
            found = group;
    }
    return found;
}

QString LayerGroups::pathTo(LayerId layer) const
{
    const LayerGroup* stage = stageOf(layer);
    QStringList path{stage ? stage->name : QString(), blocks.size() > 1 ? blockOf(layer).name : QString()};
    path.removeAll(QString());
    path.removeDuplicates();
    return path.join(u" › ");
}

LayerGroups groupLayers(const Trace& trace, NetworkId network)
{
    const Network& source = trace.networks[network];
    LayerGroups result;
    result.network = network;
    GroupLister lister(trace, result);
    const auto isOwnOperator = [&](LayerId layer) {
        return trace.layers[layer].network == network && trace.layers[layer].role != LayerRole::Constant
            && !trace.layers[layer].foldsInto;
    };

    std::vector<LayerId> flowing;
    Maybe<LayerId> lastOperator{};
    Branch unread{.kind = LayerGroup::Block, .name = u"Constants"_s};
    for (const LayerId id : source.layers) {
        const Layer& layer = trace.layers[id];
        const auto reader = std::ranges::find_if(layer.outputs, isOwnOperator);
        if (layer.role == LayerRole::Constant)
            result.runsAfter.insert(id, lastOperator);
        else if (layer.role == LayerRole::Operator)
            lastOperator = id;
        if (layer.foldsInto && trace.layers[*layer.foldsInto].network == network)
            result.constants[*layer.foldsInto].push_back(id);
        else if (layer.role != LayerRole::Constant)
            flowing.push_back(id);
        else if (reader != layer.outputs.end())
            lister.sharedConstants[*reader].push_back(id);
        else
            unread.children.push_back({id});
    }

    std::vector<Section> sections = sectionsOf(trace, flowing, !source.connectionsKnown());
    for (Section& section : sections)
        section.blocks = blocksOf(trace, section.layers);
    nameBlocks(trace, sections, unread.children.empty() ? u"All layers"_s : u"Other layers"_s);

    Branch root{.kind = LayerGroup::Run};
    if (!unread.children.empty())
        root.children.push_back(std::move(unread));
    const bool channelsLast = areChannelsLast(trace, source);
    for (Section& section : sections) {
        const bool hasStages = section.blocks.size() > 1;
        std::vector<Branch> members =
            hasStages ? stagesOf(trace, std::move(section.blocks), channelsLast) : std::move(section.blocks);
        if (section.partition.isEmpty())
            std::ranges::move(members, std::back_inserter(root.children));
        else
            root.children.push_back(
                {.kind = LayerGroup::Partition, .name = section.partition, .children = std::move(members)});
    }
    gatherIntoRuns(root, true);
    for (const Branch& child : root.children)
        lister.add(child, std::nullopt, {});

    for (LayerGroup& group : result.groups) {
        const bool fillsPartition = group.parent && result.groups[*group.parent].kind == LayerGroup::Partition
            && result.groups[*group.parent].layers.size() == group.layers.size();
        group.isImplied |=
            group.kind != LayerGroup::Partition && (fillsPartition || group.layers.size() == source.layers.size());
    }
    return result;
}

} // namespace nnscope
