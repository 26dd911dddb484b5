// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::optional<Finding> findOverhead(const NetworkFacts& facts)
{
    constexpr double LargeShare = 0.25;

    const NetworkStatistics& figures = facts.figures;
    const double share = ratioOf(figures.uncovered, figures.time.total);
    if (share < LargeShare || (facts.operators.empty() && facts.copies.empty()))
        return {};
    // A few stalls can make up that share too, and they are jitter.
    const Inference& typical = facts.trace.inferences[figures.medianInference];
    if (1 - ratioOf(typical.busy, typical.span().length()) < LargeShare / 2)
        return {};

    return Finding{
        .evidence = u"%1 of an inference (%2) lies between its %3."_s.arg(
            formatPercent(share), formatDuration(ratioOf(figures.uncovered, figures.time.count)),
            countOf(typical.executionCount, "workload")),
        .nextStep = u"Profiling itself costs time for each workload, so time the network without it; if the gap "
                    u"stays, use fewer, larger layers or a larger batch."_s,
        .atStake = figures.uncovered,
        .inferences = {figures.medianInference},
    };
}

} // namespace nnscope
