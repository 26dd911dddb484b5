// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/layerparts.h"

#include <QHash>

namespace nnscope {

UnfusedLayers partsOf(const ComparedSide& side)
{
    UnfusedLayers parts;
    for (std::size_t position = 0; const LayerId id : side.layers()) {
        const Layer& layer = side.trace().layers[id];
        const auto time = static_cast<double>(side.usualTimeOf(id));
        QString kind = layer.role == LayerRole::Operator ? layer.details.operation : QString();
        // What was fused into a layer ran after it, and is of another kind.
        for (auto part = layer.parts.rbegin(); part != layer.parts.rend(); ++part)
            parts.push_back({position, &layer, layer.role, part->name, part->stem, std::exchange(kind, {}), time});
        ++position;
    }
    return parts;
}

bool kindsConflict(const UnfusedLayer& before, const UnfusedLayer& after)
{
    return !before.kind.isEmpty() && !after.kind.isEmpty() && before.kind != after.kind;
}

std::optional<bool> haveSameShapes(const UnfusedLayer& before, const UnfusedLayer& after)
{
    const std::vector<Tensor>& first = before.layer->details.tensors;
    const std::vector<Tensor>& second = after.layer->details.tensors;
    if (first.empty() || second.empty())
        return std::nullopt;
    return std::ranges::equal(first, second, {}, &Tensor::shape, &Tensor::shape);
}

PositionPairs pairUniqueKeys(const QStringList& before, const QStringList& after)
{
    constexpr qsizetype Repeated = -1;
    const auto positionsOf = [&](const QStringList& keys) {
        QHash<QString, qsizetype> positions;
        for (qsizetype position = 0; const QString& key : keys) {
            positions.insert(key, key.isEmpty() || positions.contains(key) ? Repeated : position);
            ++position;
        }
        return positions;
    };
    const QHash<QString, qsizetype> inBefore = positionsOf(before);
    const QHash<QString, qsizetype> inAfter = positionsOf(after);
    PositionPairs pairs;
    for (qsizetype position = 0; position < before.size(); ++position) {
        const qsizetype partner = inAfter.value(before[position], Repeated);
        if (partner != Repeated && inBefore[before[position]] == position)
            pairs.emplace_back(position, partner);
    }
    return pairs;
}

PositionPairs withGapsAligned(PositionPairs fixed, std::size_t beforeSize, std::size_t afterSize,
                              const std::function<float(std::size_t, std::size_t)>& score, const std::stop_token& stop)
{
    std::vector<bool> isFixedBefore(beforeSize);
    std::vector<bool> isFixedAfter(afterSize);
    for (const auto& [first, second] : fixed)
        isFixedBefore[first] = isFixedAfter[second] = true;
    const auto freeAmong = [](const std::vector<bool>& isFixed, std::size_t begin, std::size_t end) {
        std::vector<std::size_t> found;
        for (std::size_t position = begin; position < end; ++position) {
            if (!isFixed[position])
                found.push_back(position);
        }
        return found;
    };
    PositionPairs anchors = longestRisingRun(fixed);
    anchors.emplace_back(beforeSize, afterSize);
    std::pair<std::size_t, std::size_t> start;
    for (const auto& anchor : anchors) {
        const std::vector<std::size_t> first = freeAmong(isFixedBefore, start.first, anchor.first);
        const std::vector<std::size_t> second = freeAmong(isFixedAfter, start.second, anchor.second);
        const auto scoreInGap = [&](std::size_t row, std::size_t column) { return score(first[row], second[column]); };
        for (const auto& [row, column] : alignSequences(first.size(), second.size(), scoreInGap, stop))
            fixed.emplace_back(first[row], second[column]);
        start = anchor;
    }
    std::ranges::sort(fixed);
    return fixed;
}

} // namespace nnscope
