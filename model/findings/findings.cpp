// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/findings.h"

#include "model/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

enum Needs { SomeTimes = 0, EveryLayer = 1, SingleInferences = 2 };

struct FindingRow {
    FindingKind kind;
    const char* key;
    int needs;
    std::optional<Finding> (*inOneNetwork)(const NetworkFacts&);
    std::optional<Finding> (*overAllNetworks)(const std::vector<NetworkFacts>&) = nullptr;
};

constexpr FindingRow FindingTable[]{
    {FindingKind::Fallback, "fallback", SomeTimes, findFallback},
    {FindingKind::HotSpot, "hot-spot", EveryLayer, findHotSpot},
    {FindingKind::Copies, "copies", EveryLayer, findCopies},
    {FindingKind::GpuTimesMissing, "gpu-times-missing", SomeTimes, findMissingGpuTimes},
    {FindingKind::WarmUp, "warm-up", EveryLayer | SingleInferences, findWarmUp},
    {FindingKind::Jitter, "jitter", EveryLayer | SingleInferences, findJitter},
    {FindingKind::SlowLoad, "slow-load", SomeTimes, findSlowLoad},
    {FindingKind::Overhead, "overhead", EveryLayer | SingleInferences, findOverhead},
    {FindingKind::Interference, "interference", SingleInferences, findInterference},
    {FindingKind::ReferenceBackend, "reference-backend", SomeTimes, nullptr, findReferenceBackend},
};

bool applies(const FindingRow& row, const Network& network)
{
    return !((row.needs & EveryLayer) && network.lacksLayers)
        && !((row.needs & SingleInferences) && network.hasOnlyTotals);
}

} // namespace

QString keyOf(FindingKind kind)
{
    return QString::fromLatin1(std::ranges::find(FindingTable, kind, &FindingRow::kind)->key);
}

std::vector<Finding> findingsOf(const Statistics& statistics, const std::stop_token& stop)
{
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
        for (const FindingRow& row : FindingTable) {
            std::optional<Finding> finding =
                row.inOneNetwork && applies(row, facts.network) ? row.inOneNetwork(facts) : std::nullopt;
            if (!finding)
                continue;
            finding->kind = row.kind;
            finding->network = facts.index;
            if (statistics.networks.size() > 1)
                finding->evidence.prepend(printable(facts.network.displayName) + u": "_s);
            findings.push_back(std::move(*finding));
        }
    }
    for (const FindingRow& row : FindingTable) {
        if (std::optional<Finding> finding = row.overAllNetworks ? row.overAllNetworks(networks) : std::nullopt)
            findings.emplace_back(std::move(*finding)).kind = row.kind;
    }
    std::ranges::stable_sort(findings, std::greater(), &Finding::atStake);
    return findings;
}

} // namespace nnscope
