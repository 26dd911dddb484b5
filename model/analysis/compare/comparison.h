// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/networkcomparison.h"

namespace nnscope {

/// All that is known about two sides. It never changes, so any thread may read it.
struct Comparison {
    PairingPtr sides;
    GateLimits limits;
    std::vector<NetworkComparison> networks{}; ///< Pair by pair: those after in their order, then those only before.
    Verdict verdict{}; ///< On all of them.
    QStringList unjudged{}; ///< A sentence for each thing that was given and could not be judged. None of them passes.

    /// The one with the worst verdict among those that are on both sides, or null.
    const NetworkComparison* worst() const;

    /// The lines that come first: what the gate found, and whatever no single network's verdict says.
    QStringList overall() const;

    /// A sentence for each file that was not used, and of which overall() does not speak.
    QStringList otherUnused() const;
};

using ComparisonPtr = std::shared_ptr<const Comparison>;

/// Matches, estimates and judges. With a network `chosen` on either side, only that and its partner are compared, in
/// each pair that has them; it throws Error if none has. Null if stopped.
ComparisonPtr compareSides(const PairingPtr& sides, const GateLimits& limits = {}, NetworkMatch chosen = {},
                           const std::stop_token& stop = {});

} // namespace nnscope
