// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::optional<Finding> findConstantWork(const NetworkFacts& facts)
{
    constexpr double LargeShare = 0.1;
    std::map<LayerId, Nanos> times;
    for (const LayerId layer : facts.network.layers) {
        if (facts.trace.layers[layer].role == LayerRole::Constant)
            times[layer] = facts.timeOf(layer);
    }
    const std::vector<LayerId> layers = largestFirst(times, 1);
    const Nanos time = facts.timeOf(layers);
    if (time < NoticeableDelay || facts.firmShareOf(layers) < LargeShare)
        return {};
    return Finding{
        .evidence = u"%1 only %2 constants, and %3 so anew in every inference: %4."_s.arg(
            facts.nameList(layers), layers.size() == 1 ? u"unpacks"_s : u"unpack"_s,
            layers.size() == 1 ? u"does"_s : u"do"_s, facts.describeCost(time)),
        .nextStep = facts.trace.advice(Topic::FoldConstants, layers.front()),
        .trial = facts.trace.trialOf(Topic::FoldConstants, layers.front()),
        .cost = facts.costOf(layers),
        .layers = layers,
    };
}

} // namespace nnscope
