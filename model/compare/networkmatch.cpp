// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/networkmatch.h"

#include <QHash>

#include <map>

namespace nnscope {
namespace {

constexpr double LeastNetworkLikeness = 0.3;

/// The hashes of a network's layer names, or kinds where there are no names, in rising order.
using Signature = std::vector<std::size_t>;

std::map<Index, Signature> signaturesOf(const Statistics& statistics)
{
    std::map<Index, Signature> signatures;
    for (Index network = 0; network < statistics.networks.size(); ++network) {
        if (!isComparable(statistics, network))
            continue;
        Signature& signature = signatures[network];
        for (const Index id : statistics.trace->networks[network].layers) {
            const Layer& layer = statistics.trace->layers[id];
            for (const LayerPart& part : layer.parts)
                signature.push_back(qHash(part.name.isEmpty() ? layer.details.kind : part.name));
        }
        std::ranges::sort(signature);
    }
    return signatures;
}

double networkLikeness(const Signature& before, const Signature& after)
{
    Signature shared;
    std::ranges::set_intersection(before, after, std::back_inserter(shared));
    const double share = 2 * static_cast<double>(shared.size())
        / static_cast<double>(std::max<std::size_t>(before.size() + after.size(), 1));
    // Where one side has no names, an equal number of layers is all there is to go by.
    return before.size() == after.size() ? std::max(share, LeastNetworkLikeness) : share;
}

} // namespace

bool isComparable(const Statistics& statistics, Index network)
{
    return network < statistics.networks.size() && statistics.networks[network].time.count > 0
        && !statistics.networks[network].onlyIncomplete;
}

std::vector<NetworkMatch> matchNetworks(const Statistics& before, const Statistics& after, const std::stop_token& stop)
{
    std::map<Index, Signature> freeBefore = signaturesOf(before);
    std::map<Index, Signature> freeAfter = signaturesOf(after);
    if (freeBefore.size() == 1 && freeAfter.size() == 1)
        return {{freeBefore.begin()->first, freeAfter.begin()->first}};

    std::vector<NetworkMatch> matches;
    std::multimap<Signature, Index> bySignature;
    for (const auto& [network, signature] : freeBefore)
        bySignature.emplace(signature, network);
    std::erase_if(freeAfter, [&](const auto& entry) {
        const auto twin = bySignature.lower_bound(entry.second);
        if (twin == bySignature.end() || twin->first != entry.second)
            return false;
        matches.push_back({twin->second, entry.first});
        freeBefore.erase(twin->second);
        bySignature.erase(twin);
        return true;
    });

    constexpr std::size_t CandidatesKept = 16;
    std::multimap<double, NetworkMatch, std::greater<>> candidates;
    for (const auto& [second, secondSignature] : freeAfter) {
        if (stop.stop_requested())
            return {};
        decltype(candidates) best;
        for (const auto& [first, firstSignature] : freeBefore) {
            if (const double value = networkLikeness(firstSignature, secondSignature); value >= LeastNetworkLikeness)
                best.emplace(value, NetworkMatch{first, second});
            if (best.size() > CandidatesKept)
                best.erase(std::prev(best.end()));
        }
        candidates.merge(best);
    }
    for (const auto& [value, match] : candidates) {
        if (freeBefore.contains(match.before) && freeAfter.contains(match.after)) {
            matches.push_back(match);
            freeBefore.erase(match.before);
            freeAfter.erase(match.after);
        }
    }

    for (const auto& entry : freeAfter)
        matches.push_back({NoIndex, entry.first});
    for (const auto& entry : freeBefore)
        matches.push_back({entry.first, NoIndex});
    std::ranges::stable_sort(matches, {}, &NetworkMatch::after);
    return matches;
}

} // namespace nnscope
