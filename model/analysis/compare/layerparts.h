// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/alignment.h"
#include "model/analysis/compare/comparedside.h"

/// What the ways of matching layers have in common.
namespace nnscope {

/// A layer as the model had it before any fusion.
struct UnfusedLayer {
    std::size_t position = 0; ///< Of its layer in ComparedSide::layers().
    const Layer* layer = nullptr;
    LayerRole role = LayerRole::Operator;
    QString name; ///< Empty where the model gave none.
    QString stem;
    QString kind; ///< Empty where it is not known.
    double time = 0;
};

using UnfusedLayers = std::vector<UnfusedLayer>;

UnfusedLayers partsOf(const ComparedSide& side);

bool kindsConflict(const UnfusedLayer& before, const UnfusedLayer& after);

/// Unset where a side has none.
std::optional<bool> haveSameShapes(const UnfusedLayer& before, const UnfusedLayer& after);

/// The positions that have the same key, where that is not empty and no other position has it.
PositionPairs pairUniqueKeys(const QStringList& before, const QStringList& after);

/// The `fixed` pairs, and the best alignment of what is left in each gap between those of them that keep their order.
PositionPairs withGapsAligned(PositionPairs fixed, std::size_t beforeSize, std::size_t afterSize,
                              const std::function<float(std::size_t, std::size_t)>& score, const std::stop_token& stop);

} // namespace nnscope
