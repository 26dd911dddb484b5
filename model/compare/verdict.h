// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/comparison.h"

namespace nnscope {

/// What a gate allows, each as a relative change such as 0.05. Unset: anything.
struct GateLimits {
    std::optional<double> inference;
    std::optional<double> layer;

    bool isSet() const { return inference || layer; }
};

/// The answer of a comparison in one word, and why.
struct Verdict {
    enum Kind { Same, Faster, Inconclusive, Slower }; ///< Of several networks, the last of these counts.

    Kind kind = Inconclusive;
    QString reason; ///< Whole sentences, with the interval.
    std::optional<int> runsNeeded; ///< On each side, about, to settle what is open.
    QStringList failures; ///< A sentence for each limit that is exceeded.

    /// `same`, `faster`, `inconclusive` or `slower`.
    QString name() const;

    /// Such as `Verdict: slower. The change lies between…`.
    QString text() const;
};

/// The comparison must have a network on both sides.
Verdict verdictOf(const NetworkComparison& comparison, const GateLimits& limits = {});

/// Of all that have a network on both sides.
Verdict verdictOf(const std::vector<NetworkComparison>& comparisons, const GateLimits& limits = {});

} // namespace nnscope
