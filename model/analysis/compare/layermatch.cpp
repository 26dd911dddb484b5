// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/layermatch.h"

#include "model/analysis/compare/disjointsets.h"
#include "model/analysis/compare/renumbering.h"

#include <cmath>

namespace nnscope {
namespace {

bool connectAlike(const UnfusedLayer& before, const UnfusedLayer& after)
{
    return before.layer->inputs.size() == after.layer->inputs.size()
        && before.layer->outputs.size() == after.layer->outputs.size();
}

/// How likely two parts are the same layer; 0 if they cannot be. `scale` is how much longer a typical layer takes
/// after.
float likeness(const UnfusedLayer& before, const UnfusedLayer& after, double scale)
{
    const bool bothNamed = !before.name.isEmpty() && !after.name.isEmpty();
    const bool sameName = before.name == after.name;
    if ((bothNamed && before.stem != after.stem) || kindsConflict(before, after))
        return 0;
    if (!bothNamed && before.role != after.role)
        return 0;

    const bool sameShapes = haveSameShapes(before, after).value_or(false);
    // Among layers that nothing else tells apart, the inserted one is the one whose time fits no other.
    const auto closeness = [&](double time) { return std::min(time, after.time) / std::max({time, after.time, 1.0}); };
    const double timeFit = std::max(closeness(before.time), 0.9 * closeness(before.time * scale));
    return static_cast<float>(2 + (sameName ? 2 : 0) + (sameShapes ? 1 : 0) + (connectAlike(before, after) ? 0.25 : 0)
                              + timeFit);
}

double typicalTime(const UnfusedLayers& parts)
{
    double logarithms = 0;
    double count = 0;
    for (const UnfusedLayer& part : parts) {
        if (part.role == LayerRole::Operator && part.time > 0) {
            logarithms += std::log(part.time);
            ++count;
        }
    }
    return std::exp(logarithms / std::max(count, 1.0));
}

/// The same graph under other names, as from another converter. Inputs and outputs tend to keep theirs.
bool isRenamed(const UnfusedLayers& before, const UnfusedLayers& after, const PositionPairs& named)
{
    const auto speaksAgainst = [&](const auto& pair) {
        return pair.first != pair.second || before[pair.first].role == LayerRole::Operator;
    };
    const auto alike = [](const UnfusedLayer& first, const UnfusedLayer& second) {
        return first.role == second.role && !kindsConflict(first, second) && connectAlike(first, second)
            && (first.role != LayerRole::Operator || (!first.name.isEmpty() && first.name != second.name));
    };
    return std::ranges::count(before, LayerRole::Operator, &UnfusedLayer::role) >= 3
        && std::ranges::none_of(named, speaksAgainst) && std::ranges::equal(before, after, alike);
}

PositionPairs pairParts(const UnfusedLayers& before, const UnfusedLayers& after, const std::stop_token& stop)
{
    const auto namesOf = [](const UnfusedLayers& parts) {
        QStringList names;
        std::ranges::transform(parts, std::back_inserter(names), &UnfusedLayer::name);
        return names;
    };
    PositionPairs pairs = pairUniqueKeys(namesOf(before), namesOf(after));
    if (isRenamed(before, after, pairs)) {
        pairs.clear();
        for (std::size_t part = 0; part < before.size(); ++part)
            pairs.emplace_back(part, part);
        return pairs;
    }
    const double scale = typicalTime(after) / typicalTime(before);
    const auto score = [&](std::size_t first, std::size_t second) {
        return likeness(before[first], after[second], scale);
    };
    return unlessRenumbered(withGapsAligned(pairs, before.size(), after.size(), score, stop), before, after, stop);
}

} // namespace

std::vector<LayerMatch> matchLayers(const ComparedSide& before, const ComparedSide& after, const std::stop_token& stop)
{
    const std::vector<LayerId>& beforeLayers = before.layers();
    const std::vector<LayerId>& afterLayers = after.layers();
    const UnfusedLayers beforeParts = partsOf(before);
    const UnfusedLayers afterParts = partsOf(after);

    // Layers that share a part belong together. The sets run over the layers after, then those before.
    const std::size_t count = afterLayers.size() + beforeLayers.size();
    DisjointSets sets(count);
    for (const auto& [first, second] : pairParts(beforeParts, afterParts, stop))
        sets.join(afterLayers.size() + beforeParts[first].position, afterParts[second].position);

    std::vector<LayerMatch> matches(count);
    for (std::size_t position = 0; position < afterLayers.size(); ++position)
        matches[sets.rootOf(position)].after.push_back(afterLayers[position]);
    for (std::size_t position = 0; position < beforeLayers.size(); ++position)
        matches[sets.rootOf(afterLayers.size() + position)].before.push_back(beforeLayers[position]);
    std::erase_if(matches, [](const LayerMatch& match) { return match.before.empty() && match.after.empty(); });
    return matches;
}

} // namespace nnscope
