// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/comparison.h"

#include "model/analysis/compare/caveats.h"
#include "model/analysis/compare/estimate.h"
#include "model/analysis/compare/explanation.h"
#include "model/base/error.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Empty if the pair lacks a network that was chosen.
std::vector<NetworkMatch> matchesIn(const SetPair& pair, NetworkMatch chosen, const std::stop_token& stop)
{
    const Statistics& before = *pair.before->statistics();
    const Statistics& after = *pair.after->statistics();
    const bool hasBefore = chosen.before.hasValue();
    const bool hasAfter = chosen.after.hasValue();
    if ((hasBefore && !isComparable(before, *chosen.before)) || (hasAfter && !isComparable(after, *chosen.after)))
        return {};
    if (hasBefore && hasAfter)
        return {chosen};
    std::vector<NetworkMatch> matches = matchNetworks(before, after, stop);
    if (!hasBefore && !hasAfter)
        return matches;

    const auto own = hasBefore ? &NetworkMatch::before : &NetworkMatch::after;
    const auto open = hasBefore ? &NetworkMatch::after : &NetworkMatch::before;
    std::erase_if(matches, [&](const NetworkMatch& match) { return !(match.*open); });
    // The first of a model's partitions stands for all, and a side with only one network needs no choosing.
    for (const NetworkId wanted :
         {partitionsWith(hasBefore ? before : after, *(chosen.*own)).front(), *(chosen.*own)}) {
        for (const NetworkMatch& match : matches) {
            if (matches.size() == 1 || match.*own == wanted)
                chosen.*open = match.*open;
        }
    }
    return {chosen};
}

SharedRisk riskOf(const std::vector<NetworkComparison>& networks)
{
    SharedRisk risk{0, 0};
    for (const NetworkComparison& network : networks) {
        risk.networks += network.isMatched() ? 1 : 0;
        risk.layers += network.isMatched() ? static_cast<double>(network.layers.size()) : 0;
    }
    return risk;
}

void judgeNetwork(NetworkComparison& network, const SharedRisk& risk, const GateLimits& limits)
{
    const ComparedSide before = sideBefore(network);
    const ComparedSide after = sideAfter(network);
    estimateChanges(network, risk);
    network.verdict = verdictOf(network, limits);
    network.beforeCoverage = before.describeCoverage();
    network.afterCoverage = after.describeCoverage();
    network.warnings += warningsOf(network, before, after);
    network.modelHint = modelHintOf(network, before, after);
    if (network.relation != Relation::SameLayers)
        network.kinds = kindsOf(network);
}

/// The body of a loop or a branch is timed within its main graph.
bool isWithinMatched(const NetworkComparison& alone, const std::vector<NetworkComparison>& networks)
{
    const auto sideOf = !alone.networks.after ? sideBefore : sideAfter;
    return sideOf(alone).firstNetwork().subgraph != 0
        && std::ranges::any_of(networks, [&](const NetworkComparison& each) {
               return each.runs.after == alone.runs.after && each.isMatched()
                   && sideOf(each).firstNetwork().subgraph == 0;
           });
}

/// Networks that came in place of others are held against them as a whole, if even their best is over the others'
/// worst.
void accountForLoneNetworks(Comparison& comparison, const SetPair& pair)
{
    Distribution gone;
    Distribution come;
    for (const NetworkComparison& network : comparison.networks) {
        if (network.runs.after != pair.after || network.isMatched() || isWithinMatched(network, comparison.networks))
            continue;
        const bool isGone = !network.networks.after;
        const Distribution& time = isGone ? network.before : network.after;
        comparison.unjudged << u"%1 (%2) is only on the side %3."_s.arg(network.name, formatDuration(time.typical),
                                                                        isGone ? u"before"_s : u"after"_s);
        Distribution& sum = isGone ? gone : come;
        sum.typical += time.typical;
        sum.lowerQuartile += time.hasSpread ? time.lowerQuartile : time.typical;
        sum.upperQuartile += time.hasSpread ? time.upperQuartile : time.typical;
    }
    const auto isOver = [&](double limit) {
        return gone.typical > 0
            && static_cast<double>(come.lowerQuartile) > (1 + limit) * static_cast<double>(gone.upperQuartile);
    };
    if (!isOver(comparison.limits.tolerance()))
        return;
    Verdict& verdict = comparison.verdict;
    const QString sentence = u"What is only on the side after takes %1, in place of %2"_s.arg(
        formatDuration(come.typical), formatDuration(gone.typical));
    if (std::exchange(verdict.kind, Verdict::Slower) != Verdict::Slower)
        verdict.finding = verdict.reason = sentence + u'.';
    if (const std::optional<double> limit = comparison.limits.inference)
        verdict.failures << sentence + u", which is over the limit of %1."_s.arg(limitText(*limit));
}

void accountForMatchedNetworks(Comparison& comparison, bool isChosen)
{
    const auto hasJudgedLayer = [](const NetworkComparison& network) {
        return std::ranges::any_of(network.layers, [](const LayerChange& row) { return row.beside.has_value(); });
    };
    const bool isAnyJudged = std::ranges::any_of(comparison.networks, hasJudgedLayer);
    for (const NetworkComparison& network : comparison.networks) {
        if (!network.isMatched())
            continue;
        comparison.verdict.failures += network.verdict.failures;
        comparison.verdict.doubts += network.verdict.doubts;
        // Among several, they were paired for want of better. Alone, they are what the user asked about.
        if (network.sharesNoLayer && comparison.networks.size() > 1 && !isChosen)
            comparison.unjudged << comparison.verdict.doubts.takeLast();
        else if (comparison.limits.layer && !hasJudgedLayer(network) && (!isAnyJudged || !network.layers.empty()))
            comparison.unjudged
                << u"The limit for layers has nothing to judge in %1: no layer has a time on both sides."_s.arg(
                       network.name);
    }
}

void judgeAll(Comparison& comparison, bool isChosen)
{
    Verdict& verdict = comparison.verdict;
    verdict = {.reason = u"No network is on both sides."_s};
    const NetworkComparison* worst = comparison.worst();
    if (worst)
        verdict = {
            .kind = worst->verdict.kind, .reason = worst->verdict.reason, .runsNeeded = worst->verdict.runsNeeded};
    if (worst && verdict.kind == Verdict::Slower && comparison.networks.size() > 1)
        verdict.finding = worst->name + u" got slower."_s;
    comparison.unjudged = comparison.sides->unaccounted;
    accountForMatchedNetworks(comparison, isChosen);
    for (const SetPair& pair : comparison.sides->pairs)
        accountForLoneNetworks(comparison, pair);
    if (!comparison.unjudged.isEmpty() && verdict.kind < Verdict::Inconclusive) {
        verdict.kind = Verdict::Inconclusive;
        verdict.reason = comparison.unjudged.first();
    }
    if (comparison.limits.isSet())
        verdict.gate = std::max(verdict.outcome(), comparison.unjudged.isEmpty() ? Gate::Passed : Gate::Undecided);
}

} // namespace

const NetworkComparison* Comparison::worst() const
{
    const auto rankOf = [](const NetworkComparison& each) {
        return std::tuple(each.isMatched(), each.verdict.kind, each.verdict.gate, each.verdict.runsNeeded);
    };
    const auto found = std::ranges::max_element(networks, {}, rankOf);
    return found != networks.end() && found->isMatched() ? &*found : nullptr;
}

QStringList Comparison::overall() const
{
    QStringList lines;
    if (verdict.gate == Gate::Undecided)
        lines << u"The gate is undecided."_s << verdict.doubts;
    else if (verdict.gate)
        lines << u"The gate %1."_s.arg(nameOf(*verdict.gate)) << verdict.failures;
    if (networks.size() > 1 || !unjudged.isEmpty()) {
        const bool isFinding = verdict.kind == Verdict::Slower && !verdict.finding.isEmpty() && !verdict.gate;
        lines << u"Verdict on all: %1."_s.arg(verdict.name()) + (isFinding ? u' ' + verdict.finding : QString());
    }
    return lines + unjudged;
}

QStringList Comparison::otherUnused() const
{
    QStringList unused = sides->unused;
    unused.removeIf([&](const QString& sentence) { return unjudged.contains(sentence); });
    return unused;
}

ComparisonPtr compareSides(const PairingPtr& sides, const GateLimits& limits, NetworkMatch chosen,
                           const std::stop_token& stop)
{
    if (!sides)
        return {};
    auto comparison = std::make_shared<Comparison>(Comparison{sides, limits});
    std::vector<NetworkComparison>& networks = comparison->networks;
    for (const SetPair& pair : sides->pairs) {
        for (const NetworkMatch match : matchesIn(pair, chosen, stop))
            networks.push_back(matchRows(pair, match, stop));
    }
    const SharedRisk risk = riskOf(networks);
    for (NetworkComparison& network : networks) {
        if (network.isMatched() && !stop.stop_requested())
            judgeNetwork(network, risk, limits);
    }
    if (stop.stop_requested())
        return {};
    if (networks.empty())
        throw Error(u"The chosen network has no complete inference to compare, apart from warm-up."_s);
    judgeAll(*comparison, chosen.before || chosen.after);
    return comparison;
}

} // namespace nnscope
