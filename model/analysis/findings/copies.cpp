// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::optional<Finding> findCopies(const NetworkFacts& facts)
{
    constexpr double LargeShare = 0.2;

    // A layer's time already leaves out the wait for the GPU, where a report shows it.
    const Nanos time = facts.timeOf(facts.copies);
    if (facts.firmShareOf(facts.copies) < LargeShare)
        return {};
    return Finding{
        .evidence = u"Moving data takes %1 in %2, the most in %3."_s.arg(
            facts.describeCost(time), countOf(std::ssize(facts.copies), "copy", "copies"),
            facts.nameList({facts.copies.front()})),
        .nextStep = facts.trace.advice(Topic::AvoidCopies, facts.copies.front()),
        .cost = facts.costOfEach(time),
        .layers = facts.copies,
    };
}

} // namespace nnscope
