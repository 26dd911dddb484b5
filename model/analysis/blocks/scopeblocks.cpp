// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/blocks/branch.h"
#include "model/analysis/blocks/trunkblocks.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Each scope is named within the one around it, and none has only one member.
std::vector<Branch> scopesOf(const Trace& trace, const std::vector<LayerId>& layers, qsizetype depth)
{
    constexpr qsizetype DeepestScope = 12;
    // Without connections, a scope that is left and entered again becomes two, so that a sequence stays a sequence.
    const bool keepsOrder = !trace.networks[trace.layers[layers.front()].network].connectionsKnown();
    std::vector<std::pair<QString, std::vector<LayerId>>> parts;
    QHash<QString, std::size_t> positions;
    for (const LayerId layer : layers) {
        const QString name = depth == DeepestScope
            ? QString()
            : trace.layers[layer].scope.section(u'/', depth, depth, QString::SectionSkipEmpty);
        std::size_t position = positions.value(name, parts.size());
        if (name.isEmpty() || position == parts.size() || (keepsOrder && position + 1 != parts.size())) {
            positions.insert(name, position = parts.size());
            parts.push_back({name, {}});
        }
        parts[position].second.push_back(layer);
    }

    std::vector<Branch> branches;
    for (const auto& [name, members] : parts) {
        const QString path = name.isEmpty() ? name : trace.layers[members.front()].scope.section(u'/', 0, depth);
        if (members.size() == 1) {
            branches.push_back({.layer = members.front(), .path = path});
            continue;
        }
        std::vector<Branch> children = scopesOf(trace, members, depth + 1);
        if (children.size() == 1)
            branches.push_back(
                {.name = name + u'/' + children.front().name, .children = children.front().children, .path = path});
        else
            branches.push_back({.name = name, .children = std::move(children), .path = path});
    }
    return branches;
}

/// Whether nearly all of it lies in scopes that differ only in their numbers, such as `layer1.0` and `layer1.1`.
bool holdsRowOfBlocks(const Branch& scope)
{
    QHash<QString, std::pair<int, std::size_t>> rows;
    std::size_t inRows = 0;
    for (const Branch& child : scope.children) {
        const std::size_t size = child.layers().size();
        if (size < 3)
            continue;
        if (holdsRowOfBlocks(child)) {
            inRows += size;
            continue;
        }
        QString stem = child.name;
        auto& [count, layers] = rows[stem.removeIf([](QChar each) { return !each.isLetter(); })];
        ++count;
        layers += size;
    }
    for (const auto& [count, layers] : std::as_const(rows))
        inRows += count > 1 ? layers : 0;
    return 5 * inRows >= 4 * scope.layers().size();
}

/// Takes apart the scopes that are too large to be a block. What is left is blocks and loose layers.
void addScopeBlocks(std::vector<Branch> scopes, const QString& stage, std::size_t whole, std::vector<Branch>& found)
{
    for (Branch& scope : scopes) {
        const std::vector<LayerId> layers = scope.layers();
        const bool isStage = !scope.layer && 5 * layers.size() <= 4 * whole && holdsRowOfBlocks(scope);
        if (isStage || (!scope.layer && 2 * layers.size() > whole)) {
            addScopeBlocks(std::move(scope.children), isStage && stage.isEmpty() ? scope.name : stage, whole, found);
        } else {
            if (!scope.name.startsWith(stage))
                scope.name.prepend(stage + u'/');
            scope.kind = LayerGroup::Block;
            scope.stage = stage;
            scope.last = std::ranges::max(layers);
            found.push_back(std::move(scope));
        }
    }
}

/// A module is a block even if all of it was fused into one layer. Its name is its whole path.
void nameByModule(Branch& block)
{
    if (block.path.isEmpty())
        return;
    if (block.layer)
        block.children.push_back({std::exchange(block.layer, std::nullopt)});
    block.name = block.path.replace(u'/', u'.');
}

void addTrunkBlocks(const Trace& trace, const std::vector<LayerId>& layers, const QString& stage,
                    std::vector<Branch>& blocks)
{
    for (const TrunkBlock& found : blocksAlongTrunk(trace, layers)) {
        blocks.push_back(
            {.kind = LayerGroup::Block, .stage = stage, .last = found.last, .hasBranches = found.hasBranches});
        for (const LayerId layer : found.layers)
            blocks.back().children.push_back({layer});
    }
}

} // namespace

std::vector<Branch> blocksOf(const Trace& trace, const std::vector<LayerId>& layers)
{
    std::vector<Branch> found;
    addScopeBlocks(scopesOf(trace, layers, 0), {}, layers.size(), found);
    const bool hasModules = std::ranges::any_of(layers, [&](LayerId id) { return !trace.layers[id].module.isEmpty(); });
    if (hasModules)
        std::ranges::for_each(found, nameByModule);
    const auto loose = std::ranges::count_if(found, [](const Branch& branch) { return branch.layer.hasValue(); });
    std::vector<Branch> blocks;
    if ((2 * loose > std::ssize(layers) && !hasModules) || std::ssize(found) - loose < 2) {
        addTrunkBlocks(trace, layers, {}, blocks);
        return blocks;
    }

    // A runtime starts a head as soon as it can. Each block waits here until it is needed, so that the heads come last.
    std::ranges::stable_sort(found, {}, [&](const Branch& branch) {
        const std::vector<LayerId>& readers = trace.layers[branch.last].outputs;
        return readers.empty() ? std::pair(branch.last, 1) : std::pair(std::ranges::min(readers), 0);
    });
    for (auto next = found.begin(); next != found.end();) {
        if (!next->layer) {
            blocks.push_back(std::move(*next++));
            continue;
        }
        const QString stage = next->stage;
        std::vector<LayerId> between;
        for (; next != found.end() && next->layer && next->stage == stage; ++next)
            between.push_back(*next->layer);
        const std::size_t known = blocks.size();
        addTrunkBlocks(trace, between, stage, blocks);
        // Among modules, a number would pass for one of theirs.
        const QString place = known > 0 ? u"After "_s + blocks[known - 1].name
            : next != found.end()       ? u"Before "_s + next->name
                                        : QString();
        for (Branch& block : std::span(blocks).subspan(known))
            block.name = between.size() == 1 ? trace.layers[between.front()].label : hasModules ? place : QString();
    }
    return blocks;
}

} // namespace nnscope
