// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/placement.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/provenance.h"
#include "model/base/ratio.h"
#include "model/text/format.h"

#include <QSet>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString titleOf(const Delegation& delegation)
{
    return u"The %1 delegate"_s.arg(printable(delegation.delegate));
}

QString listOfKinds(QStringList kinds)
{
    constexpr qsizetype Named = 8;
    kinds.removeDuplicates();
    return printable(firstListedWithAnd(kinds, Named));
}

QString kindsOf(const NetworkFacts& facts, const std::vector<LayerId>& layers)
{
    QStringList kinds;
    for (const LayerId layer : layers) {
        const QString kind = operatorKindOf(facts, layer);
        kinds << (kind.isEmpty() ? facts.trace.layers[layer].details.operation : kind);
    }
    return listOfKinds(kinds);
}

QString refusedKinds(const Delegation& delegation, bool withReasons)
{
    QStringList kinds;
    for (const FallbackNote& note : delegation.refusals)
        kinds << (!withReasons || note.reason.isEmpty() ? note.layerType
                                                        : u"%1 (%2)"_s.arg(note.layerType, note.reason));
    return listOfKinds(kinds);
}

/// Without its full stop. Empty if the log names nothing.
QString refusalSentence(const Delegation& delegation)
{
    return delegation.refusals.empty() ? QString() : u" The log refuses "_s + refusedKinds(delegation, true);
}

QString replaceRefused(const Delegation& delegation, bool cuts)
{
    const QString orMove = cuts ? u", or move them to the model's beginning or end."_s : u"."_s;
    if (delegation.refusals.empty())
        return cuts ? u"Replace the operators between the partitions"_s + orMove : QString();
    return u"Replace the %1 operators with ones that the delegate takes"_s.arg(refusedKinds(delegation, false))
        + orMove;
}

/// Such as `on the CPU, in XNNPACK`, or `to LiteRT` where the delegate is on the CPU itself.
QString describePlace(const Trace& trace, const Delegation& delegation, const std::vector<LayerId>& layers)
{
    QStringList backends;
    for (const LayerId layer : layers)
        backends << trace.layers[layer].backend;
    return (delegation.isAccelerator ? u"on the CPU, in "_s : u"to "_s) + listOfKinds(backends);
}

/// Empty unless the layers that stayed are known to lie before or after all that the delegate took.
QString describeEnds(const NetworkFacts& facts, const Placement& placement)
{
    if (!facts.network.orderKnown() || !placement.leftBehind.empty())
        return {};
    // A host's table has its layers in the order of their ids.
    const auto [first, last] = std::ranges::minmax(placement.delegated);
    const auto before = std::ranges::count_if(placement.stayed, [from = first](LayerId id) { return id < from; });
    const auto after = std::ranges::count_if(placement.stayed, [to = last](LayerId id) { return id > to; });
    if (before + after < std::ssize(placement.stayed))
        return {};
    return u" That part already runs %1, so moving it would not help."_s.arg(before == 0      ? u"last"_s
                                                                                 : after == 0 ? u"first"_s
                                                                                              : u"at the ends"_s);
}

QString describeRefusals(const NetworkFacts& facts, const Delegation& delegation, const Placement& placement)
{
    const auto cost = [&](const std::vector<LayerId>& layers) {
        return u"%1 in %2"_s.arg(formatDuration(facts.timeOf(layers)), countOf(std::ssize(layers), "operator"));
    };
    if (delegation.refusals.empty())
        return u" The input gives no reason. The %1 %2."_s.arg(
            placement.stayed.size() == 1 ? u"operator is"_s : u"operators are"_s, kindsOf(facts, placement.stayed));
    if (placement.leftBehind.empty())
        return refusalSentence(delegation) + u'.';
    return refusalSentence(delegation)
        + u", which has %1. The other %2 merely stayed behind."_s.arg(cost(placement.refused),
                                                                      cost(placement.leftBehind));
}

QString describeCuts(const Delegation& delegation)
{
    const QString partitions = countOf(delegation.delegatedPartitions, "partition");
    if (delegation.adjoiningPartitions == 0)
        return u" That cuts the delegate's work into %1."_s.arg(partitions);
    return u" That cuts the delegate's work into %1, which it runs as %2."_s.arg(
        countOf(delegation.delegatedPartitions - delegation.adjoiningPartitions, "part"), partitions);
}

/// Where the layers are unknown, or some are missing.
std::optional<Finding> findByLogAlone(const NetworkFacts& facts, const Delegation& delegation)
{
    const QString name = titleOf(delegation);
    const bool tookNothing = delegation.taken == Delegation::Nothing;
    // What a delegate on the CPU leaves is mostly light, and only a table could show otherwise.
    if (!tookNothing && (delegation.taken != Delegation::Part || !delegation.isAccelerator))
        return {};
    const QString whole = formatDuration(facts.figures.time.typical);
    return Finding{
        .evidence =
            (tookNothing
                 ? u"%1 was applied and took nothing, so all %2 ran on the CPU."_s.arg(name, whole)
                 : u"%1 took only a part of the model. The log does not say how much of the %2 the rest takes."_s.arg(
                     name, whole))
            + (delegation.refusals.empty() ? u" The log gives no reason."_s : refusalSentence(delegation) + u'.'),
        .nextStep = (replaceRefused(delegation, delegation.delegatedPartitions > 1) + u' '
                     + facts.trace.advice(Topic::DelegateMore))
                        .trimmed(),
        .cost = tookNothing ? facts.costOfEach(facts.figures.time.typical) : Cost(),
    };
}

QString describePartitions(const Delegation& delegation, std::int64_t delegated)
{
    if (delegation.partitions > delegated && delegated > 0)
        return u" The model is cut into %1, of which %2 runs %3."_s.arg(countOf(delegation.partitions, "partition"),
                                                                        delegation.delegate, formatCount(delegated));
    if (delegation.partitions > delegated)
        return u" The model is cut into %1."_s.arg(countOf(delegation.partitions, "partition"));
    return delegated > 0 ? u" %1 runs the rest in %2."_s.arg(delegation.delegate, countOf(delegated, "partition"))
                         : QString();
}

} // namespace

std::optional<Finding> findNotDelegated(const NetworkFacts& facts)
{
    constexpr double LeastShare = 0.05;
    const Trace& trace = facts.trace;
    const Delegation* delegation = trace.delegationOf(facts.index);
    if (!delegation)
        return {};
    if (delegation->taken == Delegation::Nothing || facts.network.lacksLayers())
        return findByLogAlone(facts, *delegation);

    const Placement placement = placementOf(facts);
    const Nanos time = facts.timeOf(placement.stayed);
    const bool cuts = delegation->delegatedPartitions - delegation->adjoiningPartitions > 1;
    if (placement.stayed.empty() || placement.delegated.empty()
        || (!cuts && ratioOf(time, facts.figures.layerTime) < LeastShare))
        return {};

    const QString evidence =
        u"%1 left %2 %3: %4."_s.arg(titleOf(*delegation), countOf(std::ssize(placement.stayed), "layer"),
                                    describePlace(trace, *delegation, placement.stayed), facts.describeCost(time))
        + describeRefusals(facts, *delegation, placement)
        + (cuts ? describeCuts(*delegation) : describeEnds(facts, placement));
    const Maybe<LayerId> leftBehind = placement.leftBehind.empty() ? Maybe<LayerId>() : placement.leftBehind.front();
    std::vector<LayerId> layers = placement.stayed;
    const QSet<LayerId> refused(placement.refused.begin(), placement.refused.end());
    std::stable_partition(layers.begin(), layers.end(), [&](LayerId layer) { return refused.contains(layer); });
    return Finding{
        .evidence = (evidence + u' ' + describeHandOvers(trace.run)).trimmed(),
        .nextStep =
            (replaceRefused(*delegation, cuts) + u' ' + trace.advice(Topic::DelegateMore, leftBehind)).trimmed(),
        .cost = facts.costOf(layers),
        .layers = layers};
}

std::optional<Finding> findLoggedNotDelegated(const Trace& trace, const std::vector<NetworkFacts>& networks)
{
    const Delegation* delegation = trace.delegationOf(std::nullopt);
    if (!delegation)
        return {};
    const bool hasLayers = trace.has(Content::Layers);
    const std::int64_t delegated = delegation->delegatedPartitions > 0 || !hasLayers ? delegation->delegatedPartitions
                                                                                     : std::ssize(trace.networks);
    const QString operators =
        delegation->refusals.empty() ? u"Operators that the log does not name"_s : refusedKinds(*delegation, true);
    Finding finding{
        .evidence = u"%1 stayed in %2."_s.arg(operators, delegation->host) + describePartitions(*delegation, delegated),
        .nextStep = replaceRefused(*delegation, delegated > 1),
    };

    Nanos covered = 0;
    for (const NetworkFacts& facts : networks)
        covered += facts.figures.time.typical;
    const std::optional<Nanos>& whole = delegation->wholeInference;
    if (!whole) {
        finding.evidence +=
            u" The figures leave %1's part out, and the log does not time the whole model."_s.arg(delegation->host);
    } else if (!hasLayers || networks.empty()) {
        finding.evidence +=
            u" The log does not say how much of its %1 per inference that takes."_s.arg(formatDuration(*whole));
    } else {
        finding.evidence +=
            u" The figures cover about %1 of the logged %2 per inference (%3). The rest goes to those operators%4."_s
                .arg(formatDuration(covered), formatDuration(*whole),
                     formatPercent(std::min(ratioOf(covered, *whole), 1.0)),
                     trace.run.printsInInferences ? u", to handing data over, and to printing the reports"_s
                                                  : u" and to handing data over"_s);
        if (trace.run.joinHost && !trace.has(Content::Model))
            finding.nextStep.prepend(u"First add the model's file, to see how much of that the operators take. "_s);
        finding.cost = networks.front().costOfEach(std::max<Nanos>(0, *whole - covered));
    }
    return finding;
}

} // namespace nnscope
