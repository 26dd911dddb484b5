// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::optional<Finding> findUnreportedWork(const NetworkFacts& facts)
{
    if (facts.unreportedTime == 0)
        return {};
    Finding finding{
        .evidence = (facts.operators.empty() ? u"No layer that computes has any time"_s
                                             : u"A backend gives next to no time for its layers"_s)
            + u", so %1 per inference cannot be attributed."_s.arg(formatDuration(facts.unreportedTime)),
        .nextStep = facts.trace.advice(Topic::GetOperatorTimes),
        .cost = facts.costOfEach(facts.unreportedTime),
    };
    if (const LayerId copy = facts.copies.front(); 2 * facts.timeOf(copy) > facts.unreportedTime) {
        const Layer& layer = facts.trace.layers[copy];
        const QString step = layer.details.waitsIn.isEmpty() ? QString() : u"“%1” of "_s.arg(layer.details.waitsIn);
        finding.evidence +=
            u" It shows up in %1%2, which waits for the result and is not itself slow."_s.arg(step, layer.label);
    }
    return finding;
}

} // namespace nnscope
