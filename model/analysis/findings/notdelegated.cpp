// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/analysis/provenance.h"
#include "model/text/format.h"
#include "model/trace/limits.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString describeOperators(const Undelegated& rest)
{
    constexpr qsizetype Named = 8;
    QStringList names;
    for (const FallbackNote& note : rest.operators)
        names << printable(note.reason.isEmpty() ? note.layerType : u"%1 (%2)"_s.arg(note.layerType, note.reason));
    if (names.size() > Named)
        names = names.first(Named) << u"and %1 more"_s.arg(formatCount(names.size() - Named));
    return names.isEmpty() ? u"Operators that the log does not name"_s : names.join(u", ");
}

QString describePartitions(const Undelegated& rest, std::int64_t delegated, const QString& runtime)
{
    if (rest.partitions > delegated && delegated > 0)
        return u" The model is cut into %1, of which %2 runs %3."_s.arg(countOf(rest.partitions, "partition"), runtime,
                                                                        formatCount(delegated));
    if (rest.partitions > delegated)
        return u" The model is cut into %1."_s.arg(countOf(rest.partitions, "partition"));
    return delegated > 0 ? u" %1 runs the rest in %2."_s.arg(runtime, countOf(delegated, "partition")) : QString();
}

/// Where the operators that stayed have times of their own.
std::optional<Finding> findTimedRest(const NetworkFacts& facts, Undelegated rest)
{
    constexpr double LeastShare = 0.05;
    const Trace& trace = facts.trace;
    std::vector<LayerId> layers = rest.layers;
    std::erase_if(layers, [&](LayerId id) { return trace.layers[id].role != LayerRole::Operator; });
    std::ranges::stable_sort(layers, std::greater(), [&](LayerId id) { return facts.timeOf(id); });
    const Nanos time = facts.timeOf(layers);
    if (layers.empty() || (rest.delegatedPartitions < 2 && ratioOf(time, facts.figures.layerTime) < LeastShare))
        return {};

    const std::vector<FallbackNote> logged = std::exchange(rest.operators, {});
    for (const LayerId id : layers) {
        const Layer& layer = trace.layers[id];
        const QString kind = layer.place.operators.empty()
            ? layer.details.operation
            : facts.network.modelGraph()->operators[*layer.place.host].kind;
        const auto note = std::ranges::find(logged, kind, &FallbackNote::layerType);
        if (std::ranges::count(rest.operators, kind, &FallbackNote::layerType) == 0)
            rest.operators.push_back(note != logged.end() ? *note : FallbackNote{kind});
    }
    QString evidence = u"%1 stayed in %2: %3 in %4."_s.arg(describeOperators(rest), rest.host, facts.describeCost(time),
                                                           countOf(std::ssize(layers), "operator"));
    if (rest.delegatedPartitions > 1)
        evidence += u" That cuts the delegate's work into %1."_s.arg(countOf(rest.delegatedPartitions, "partition"));
    return Finding{.evidence = (evidence + u' ' + describeHandOvers(trace.run)).trimmed(),
                   .nextStep = trace.advice(Topic::DelegateMore),
                   .cost = facts.costOf(layers),
                   .network = facts.index,
                   .layers = layers};
}

} // namespace

std::optional<Finding> findNotDelegated(const Trace& trace, const std::vector<NetworkFacts>& networks)
{
    if (!trace.run.undelegated)
        return {};
    const Undelegated& rest = *trace.run.undelegated;
    if (!rest.layers.empty()) {
        const auto owner = std::ranges::find(networks, trace.layers[rest.layers.front()].network, &NetworkFacts::index);
        return owner == networks.end() ? std::nullopt : findTimedRest(*owner, rest);
    }
    const bool hasLayers = trace.has(Content::Layers);
    const std::int64_t delegated =
        rest.delegatedPartitions > 0 || !hasLayers ? rest.delegatedPartitions : std::ssize(trace.networks);
    Finding finding{
        .evidence = u"%1 stayed in %2."_s.arg(describeOperators(rest), rest.host)
            + describePartitions(rest, delegated, trace.run.runtime.name),
        .nextStep = trace.advice(Topic::DelegateMore),
    };

    Nanos covered = 0;
    for (const NetworkFacts& facts : networks)
        covered += facts.figures.time.typical;
    if (!rest.wholeInference) {
        finding.evidence +=
            u" The figures leave %1's part out, and the log does not time the whole model."_s.arg(rest.host);
    } else if (!hasLayers || networks.empty()) {
        finding.evidence += u" The log does not say how much of its %1 per inference that takes."_s.arg(
            formatDuration(*rest.wholeInference));
    } else {
        finding.evidence +=
            u" The figures cover about %1 of the logged %2 per inference (%3). The rest goes to those operators, to handing data over, and to printing the reports."_s
                .arg(formatDuration(covered), formatDuration(*rest.wholeInference),
                     formatPercent(std::min(ratioOf(covered, *rest.wholeInference), 1.0)));
        if (trace.run.joinHost && !trace.has(Content::Model))
            finding.nextStep.prepend(u"First add the model's file, to see how much of that the operators take. "_s);
        finding.cost = networks.front().costOfEach(std::max<Nanos>(0, *rest.wholeInference - covered));
    }
    return finding;
}

} // namespace nnscope
