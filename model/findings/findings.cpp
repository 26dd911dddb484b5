// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/findings.h"

#include "model/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::vector<Finding> findingsOf(const Statistics& statistics, const std::stop_token& stop)
{
    struct Rule {
        std::optional<Finding> (*find)(const NetworkFacts&);
        bool needsEveryLayer;
    };
    constexpr Rule Rules[]{{findFallback, false},        {findHotSpot, true},  {findCopies, true},
                           {findMissingGpuTimes, false}, {findWarmUp, true},   {findJitter, true},
                           {findSlowLoad, false},        {findOverhead, true}, {findInterference, false}};

    std::vector<NetworkFacts> networks;
    for (Index network = 0; network < statistics.networks.size(); ++network) {
        const NetworkStatistics& figures = statistics.networks[network];
        if (figures.time.count > 0 && !figures.onlyIncomplete && statistics.trace->networks[network].isDescribed)
            networks.emplace_back(statistics, network);
    }

    std::vector<Finding> findings;
    for (const NetworkFacts& facts : networks) {
        if (stop.stop_requested())
            return {};
        for (const Rule& rule : Rules) {
            if (rule.needsEveryLayer && facts.network.lacksLayers)
                continue;
            std::optional<Finding> finding = rule.find(facts);
            if (!finding)
                continue;
            finding->network = facts.index;
            if (statistics.networks.size() > 1)
                finding->evidence.prepend(printable(facts.network.displayName) + u": "_s);
            findings.push_back(std::move(*finding));
        }
    }
    if (std::optional<Finding> finding = findReferenceBackend(networks))
        findings.push_back(std::move(*finding));

    std::ranges::stable_sort(findings, std::greater(), &Finding::atStake);
    return findings;
}

} // namespace nnscope
