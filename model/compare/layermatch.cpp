// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/layermatch.h"

#include "model/compare/alignment.h"
#include "model/compare/disjointsets.h"

#include <QHash>

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A layer as the model had it before any fusion.
struct Part {
    std::size_t position = 0; ///< Of its layer in Network::layers.
    const Layer* layer = nullptr;
    LayerRole role = LayerRole::Operator;
    QString name; ///< Empty where the model gave none.
    QString stem;
    QString kind; ///< Empty where it is not known.
    double time = 0;
    bool matched = false;
};

std::vector<Part> partsOf(const Statistics& statistics, Index network)
{
    const Trace& trace = *statistics.trace;
    const std::vector<Index>& layers = trace.networks[network].layers;
    std::vector<Part> parts;
    for (std::size_t position = 0; position < layers.size(); ++position) {
        const Layer& layer = trace.layers[layers[position]];
        QString kind = layer.role == LayerRole::Operator ? layer.details.operation : QString();
        // What was fused into a layer ran after it, and is of another kind.
        for (auto part = layer.parts.rbegin(); part != layer.parts.rend(); ++part) {
            parts.push_back({position, &layer, layer.role, part->name, part->stem, std::exchange(kind, {}),
                             static_cast<double>(statistics.layers[layers[position]].time.typical())});
        }
    }
    return parts;
}

PositionPairs pairUniqueNames(const std::vector<Part>& before, const std::vector<Part>& after)
{
    constexpr std::size_t Repeated = std::numeric_limits<std::size_t>::max();
    const auto positionsOf = [&](const std::vector<Part>& parts) {
        QHash<QString, std::size_t> positions;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const QString& name = parts[part].name;
            positions.insert(name, name.isEmpty() || positions.contains(name) ? Repeated : part);
        }
        return positions;
    };
    const QHash<QString, std::size_t> inBefore = positionsOf(before);
    const QHash<QString, std::size_t> inAfter = positionsOf(after);
    PositionPairs pairs;
    for (std::size_t part = 0; part < before.size(); ++part) {
        const std::size_t partner = inAfter.value(before[part].name, Repeated);
        if (partner != Repeated && inBefore[before[part].name] == part)
            pairs.emplace_back(part, partner);
    }
    return pairs;
}

bool kindsConflict(const Part& before, const Part& after)
{
    return !before.kind.isEmpty() && !after.kind.isEmpty() && before.kind != after.kind;
}

bool connectAlike(const Part& before, const Part& after)
{
    return before.layer->inputs.size() == after.layer->inputs.size()
        && before.layer->outputs.size() == after.layer->outputs.size();
}

/// How likely two parts are the same layer; 0 if they cannot be. `scale` is how much longer a typical layer takes
/// after.
float likeness(const Part& before, const Part& after, double scale)
{
    const bool bothNamed = !before.name.isEmpty() && !after.name.isEmpty();
    const bool sameName = before.name == after.name;
    if ((bothNamed && before.stem != after.stem) || kindsConflict(before, after))
        return 0;
    if (!bothNamed && before.role != after.role)
        return 0;

    const std::vector<Tensor>& first = before.layer->details.tensors;
    const std::vector<Tensor>& second = after.layer->details.tensors;
    const bool sameShapes = !first.empty() && std::ranges::equal(first, second, {}, &Tensor::shape, &Tensor::shape);
    // Among layers that nothing else tells apart, the inserted one is the one whose time fits no other.
    const auto closeness = [&](double time) { return std::min(time, after.time) / std::max({time, after.time, 1.0}); };
    const double timeFit = std::max(closeness(before.time), 0.9 * closeness(before.time * scale));
    return static_cast<float>(2 + (sameName ? 2 : 0) + (sameShapes ? 1 : 0) + (connectAlike(before, after) ? 0.25 : 0)
                              + timeFit);
}

double typicalTime(const std::vector<Part>& parts)
{
    double logarithms = 0;
    double count = 0;
    for (const Part& part : parts) {
        if (part.role == LayerRole::Operator && part.time > 0) {
            logarithms += std::log(part.time);
            ++count;
        }
    }
    return std::exp(logarithms / std::max(count, 1.0));
}

/// Aligns what is left in each gap between the pairs that keep their order.
PositionPairs pairByOrder(const std::vector<Part>& before, const std::vector<Part>& after, const PositionPairs& named,
                          const std::stop_token& stop)
{
    const auto unmatched = [](const std::vector<Part>& parts, std::size_t begin, std::size_t end) {
        std::vector<std::size_t> found;
        for (std::size_t part = begin; part < end; ++part) {
            if (!parts[part].matched)
                found.push_back(part);
        }
        return found;
    };
    const double scale = typicalTime(after) / typicalTime(before);
    PositionPairs anchors = longestRisingRun(named);
    anchors.emplace_back(before.size(), after.size());
    PositionPairs pairs;
    std::pair<std::size_t, std::size_t> start;
    for (const auto& anchor : anchors) {
        const std::vector<std::size_t> first = unmatched(before, start.first, anchor.first);
        const std::vector<std::size_t> second = unmatched(after, start.second, anchor.second);
        const auto score = [&](std::size_t row, std::size_t column) {
            return likeness(before[first[row]], after[second[column]], scale);
        };
        for (const auto& [row, column] : alignSequences(first.size(), second.size(), score, stop))
            pairs.emplace_back(first[row], second[column]);
        start = anchor;
    }
    return pairs;
}

/// The same graph under other names, as from another converter. Inputs and outputs tend to keep theirs.
bool isRenamed(const std::vector<Part>& before, const std::vector<Part>& after, const PositionPairs& named)
{
    const auto speaksAgainst = [&](const auto& pair) {
        return pair.first != pair.second || before[pair.first].role == LayerRole::Operator;
    };
    const auto alike = [](const Part& first, const Part& second) {
        return first.role == second.role && !kindsConflict(first, second) && connectAlike(first, second)
            && (first.role != LayerRole::Operator || (!first.name.isEmpty() && first.name != second.name));
    };
    return std::ranges::count(before, LayerRole::Operator, &Part::role) >= 3
        && std::ranges::none_of(named, speaksAgainst) && std::ranges::equal(before, after, alike);
}

PositionPairs pairParts(std::vector<Part>& before, std::vector<Part>& after, const std::stop_token& stop)
{
    PositionPairs pairs = pairUniqueNames(before, after);
    if (isRenamed(before, after, pairs)) {
        pairs.clear();
        for (std::size_t part = 0; part < before.size(); ++part)
            pairs.emplace_back(part, part);
        return pairs;
    }
    for (const auto& [first, second] : pairs)
        before[first].matched = after[second].matched = true;
    std::ranges::copy(pairByOrder(before, after, pairs, stop), std::back_inserter(pairs));
    return pairs;
}

} // namespace

std::vector<LayerMatch> matchLayers(const Statistics& before, Index beforeNetwork, const Statistics& after,
                                    Index afterNetwork, const std::stop_token& stop)
{
    const std::vector<Index>& beforeLayers = before.trace->networks[beforeNetwork].layers;
    const std::vector<Index>& afterLayers = after.trace->networks[afterNetwork].layers;
    std::vector<Part> beforeParts = partsOf(before, beforeNetwork);
    std::vector<Part> afterParts = partsOf(after, afterNetwork);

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
