// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <optional>
#include <vector>

namespace nnscope {

struct Statistics;

/// How fast a layer is for the work that it does.
struct Efficiency {
    std::optional<double> rate; ///< Multiply-accumulates per second in the typical inference.
    double timeOfOneRun = 0; ///< There. Only with a rate.
    /// The middle one, by rate, of the other large layers of its backend, family and data type. Absent with too few.
    Maybe<LayerId> yardstick{};
    std::int64_t peers = 0; ///< How many of those there are.
    std::optional<Nanos> recoverable; ///< An estimate of what it would save per inference at the yardstick's rate.
};

/// Whether it could win a tenth of its time. Less than that lies within the spread of like layers.
bool hasMuchToWin(const Statistics& statistics, LayerId layer);

/// One for each layer. docs/figures.md gives the method.
IdList<Efficiency, LayerId> efficiencyOf(const Statistics& statistics);

} // namespace nnscope
