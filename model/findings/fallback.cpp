// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::vector<Index> copiesForFallback(const NetworkFacts& facts)
{
    const auto isReference = [&](Index layer) { return facts.trace.backendOf(layer).isReference; };
    std::vector<Index> copies;
    for (const Index id : facts.copies) {
        const Layer& copy = facts.trace.layers[id];
        if (copy.isBetweenBackends
            && (!facts.network.connectionsKnown || isReference(id) || std::ranges::any_of(copy.inputs, isReference)
                || std::ranges::any_of(copy.outputs, isReference)))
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
    Index preferred = NoIndex;
    for (const Index layer : facts.operators) {
        const Backend backend = facts.trace.backendOf(layer);
        if (backend.isReference) {
            layers.push_back(layer);
        } else if (backend.preference) {
            otherBackends << backend.name;
            preferred = preferred == NoIndex ? layer : preferred;
        }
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
        .evidence = u"%1 fell back to %2, while the rest runs on %3. %4 costs %5.%6"_s.arg(
            facts.nameList(layers), printable(facts.trace.layers[layers.front()].backend),
            printable(otherBackends.join(u" and "_s)), withCopies, facts.describeCost(time),
            loggedReasons(facts.trace.run)),
        .nextStep = facts.trace.advice(Topic::AvoidFallback, preferred),
        .atStake = time,
        .layers = layers,
        .relatedLayers = copies,
    };
}

} // namespace nnscope
