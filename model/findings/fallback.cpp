// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/rules.h"
#include "model/readers/armnn/layernames.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::vector<Index> copiesForFallback(const NetworkFacts& facts)
{
    const auto isReference = [&](Index layer) { return facts.trace.layers[layer].backend == u"CpuRef"; };
    const auto [first, last] = std::ranges::minmax(facts.operators);
    std::vector<Index> copies;
    for (const Index id : facts.copies) {
        const Layer& copy = facts.trace.layers[id];
        // A report has no connections, but a copy among the operators is neither an input nor an output.
        const bool caused = facts.network.connectionsKnown ? insertedCopy(copy.name)
                && (isReference(id) || std::ranges::any_of(copy.inputs, isReference)
                    || std::ranges::any_of(copy.outputs, isReference))
                                                           : first < id && id < last;
        if (caused)
            copies.push_back(id);
    }
    return copies;
}

QString loggedReasons(const RunInfo& run)
{
    constexpr qsizetype Quoted = 3;
    QStringList reasons;
    for (const FallbackNote& note : run.fallbacks) {
        const QString reason = printable(u"%1 is not supported on %2 (%3)"_s.arg(
            note.layerType, note.backend, note.reason.isEmpty() ? u"no reason given"_s : note.reason));
        if (reasons.size() < Quoted && !reasons.contains(reason))
            reasons << reason;
    }
    return reasons.isEmpty() ? QString() : u" The log says that %1."_s.arg(reasons.join(u"; "_s));
}

} // namespace

std::optional<Finding> findFallback(const NetworkFacts& facts)
{
    std::vector<Index> layers;
    QStringList otherBackends;
    for (const Index layer : facts.operators) {
        const QString& backend = facts.trace.layers[layer].backend;
        if (backend == u"CpuRef")
            layers.push_back(layer);
        else if (!backend.isEmpty() && backend != u"Unknown")
            otherBackends << backend;
    }
    otherBackends.removeDuplicates();
    if (layers.empty() || otherBackends.isEmpty())
        return {};

    const std::vector<Index> copies = copiesForFallback(facts);
    const Nanos time = facts.timeOf(layers) + facts.timeOf(copies);
    const QString withCopies = copies.empty()
        ? u"That"_s
        : u"With the %1 between the backends, that"_s.arg(countOf(std::ssize(copies), "copy", "copies"));
    return Finding{
        .kind = u"fallback"_s,
        .evidence = u"%1 fell back to CpuRef, while the rest runs on %2. %3 costs %4.%5"_s.arg(
            facts.nameList(layers), printable(otherBackends.join(u" and "_s)), withCopies, facts.describeCost(time),
            loggedReasons(facts.trace.run)),
        .nextStep = u"Use an operator or data type that %1 supports, or try a newer Arm NN."_s.arg(
            printable(otherBackends.first())),
        .atStake = time,
        .layers = layers,
        .relatedLayers = copies,
    };
}

} // namespace nnscope
