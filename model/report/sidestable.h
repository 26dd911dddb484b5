// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"
#include "model/report/table.h"

namespace nnscope {

/// One row of a comparison, opened. Each table has a name and then the two sides as its columns. An empty cell is
/// unknown.
struct BothSides {
    Table figures;
    Table kernels; ///< Their times in the typical inference. It has no rows where neither side times its kernels.
    QStringList notes;
};

BothSides bothSidesOf(const ComparedPair& pair, const LayerChange& change);

} // namespace nnscope
