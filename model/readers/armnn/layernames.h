// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <optional>

/// What Arm NN's conventions say about a layer, going by its name.
namespace nnscope {

/// The layers that `fused-A-into-B` was made of, B last, also where fusions nest. Any other name gives just itself.
QStringList fusedParts(const QString& name);

struct InsertedCopy {
    QString from;
    QString to;
};

/// The two ends of a copy between backends, which the optimiser names `[ A (0) -> B (0) ]`.
std::optional<InsertedCopy> insertedCopy(const QString& name);

/// The `/` parts of a name without the last. Fused layers and inserted copies take the scope of their B.
QStringList scopeOf(const QString& name);

} // namespace nnscope
