// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::optional<Finding> findReferenceBackend(const Trace& trace, const std::vector<NetworkFacts>& networks)
{
    std::vector<const NetworkFacts*> affected;
    Cost cost{0};
    const bool hasHostLayers = std::ranges::any_of(trace.backends, &Backend::isOfHost);
    for (const NetworkFacts& facts : networks) {
        const auto isReference = [&](LayerId layer) { return trace.backendOf(layer).isReference; };
        const auto hasNoChoice = [&](LayerId layer) { return trace.backendOf(layer).isOfHost; };
        const auto isSlow = [&](LayerId layer) { return isReference(layer) || hasNoChoice(layer); };
        if (std::ranges::any_of(facts.operators, isReference) && std::ranges::all_of(facts.operators, isSlow)) {
            affected.push_back(&facts);
            std::vector<LayerId> ofHost;
            std::ranges::copy_if(facts.network.layers, std::back_inserter(ofHost), hasNoChoice);
            const Cost kept = facts.costOf(ofHost);
            cost = {cost.perInference.value_or(0) + facts.figures.layerTime - kept.perInference.value_or(0),
                    cost.inRun + facts.figures.layerTotal - kept.inRun};
        }
    }
    if (affected.empty())
        return {};

    const NetworkFacts& first = *affected.front();
    const auto reference =
        std::ranges::find_if(first.operators, [&](LayerId layer) { return trace.backendOf(layer).isReference; });
    const bool isOne = affected.size() == 1;
    const QString subject = hasHostLayers ? u"Every delegated layer"_s
        : trace.networks.size() == 1      ? u"Every layer"_s
        : isOne                           ? u"Every layer of %1"_s.arg(first.network.label)
                                          : u"Every layer of %1"_s.arg(countOf(std::ssize(affected), "network"));
    return Finding{
        .evidence = u"%1 ran on %2 (%3), which is written to be correct, not fast."_s.arg(
            subject, printable(trace.layers[*reference].backend),
            cost.text() + (isOne ? QString() : u" of each, added up"_s)),
        .nextStep = trace.advice(Topic::LeaveReferenceBackend),
        .trial = trace.trialOf(Topic::LeaveReferenceBackend),
        .cost = cost,
        .network = isOne ? first.index : std::nullopt,
    };
}

} // namespace nnscope
