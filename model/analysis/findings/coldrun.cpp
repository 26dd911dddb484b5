// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::optional<Finding> findColdRun(const Trace& trace, const std::vector<NetworkFacts>& networks)
{
    std::vector<const NetworkFacts*> cold;
    std::map<LayerId, Nanos> preparations;
    Nanos preparing = 0;
    Nanos whole = 0;
    for (const NetworkFacts& facts : networks) {
        if (!facts.isCold)
            continue;
        cold.push_back(&facts);
        whole += facts.figures.time.total;
        for (const LayerId layer : facts.operators) {
            const std::vector<Nanos>& times = facts.statistics.layers[layer].kernels;
            for (std::size_t kernel = 0; kernel < times.size(); ++kernel)
                preparations[layer] += trace.layers[layer].details.kernels[kernel].isPreparation ? times[kernel] : 0;
            preparing += preparations[layer];
        }
    }
    if (cold.empty())
        return {};

    const NetworkFacts& first = *cold.front();
    const QString subject = cold.size() > 1 ? countOf(std::ssize(cold), "network")
        : trace.networks.size() > 1         ? first.network.label
                                            : u"The network"_s;
    Finding finding{
        .evidence =
            u"%1 ran only once, and a first inference includes work that later ones do not repeat."_s.arg(subject),
        .nextStep = trace.advice(Topic::GetSteadyTimes),
        .cost = Cost::once(whole),
        .network = cold.size() == 1 ? first.index : std::nullopt,
        .layers = largestFirst(preparations, 1),
    };
    if (!finding.layers.empty()) {
        const LayerId top = finding.layers.front();
        finding.evidence += u" %1 of the %2 in %3 is a one-off preparation of weights%4."_s.arg(
            formatDuration(preparations[top]), formatDuration(first.timeOf(top)), trace.layers[top].label,
            finding.layers.size() > 1 ? u", and %1 in all layers"_s.arg(formatDuration(preparing)) : QString());
        finding.cost = Cost::once(preparing);
    }
    return finding;
}

} // namespace nnscope
