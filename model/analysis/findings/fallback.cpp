// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The lower, the earlier it was tried. A log shows the real order, which is not always the usual one.
std::optional<std::ptrdiff_t> rankOf(const Trace& trace, const QString& backend)
{
    const std::vector<FallbackNote>& notes = trace.run.fallbacks;
    const auto refusal = std::ranges::find_if(notes, [&](const FallbackNote& note) { return note.backend == backend; });
    return refusal != notes.end() ? std::optional(refusal - notes.end())
                                  : std::optional<std::ptrdiff_t>(trace.backendNamed(backend).preference);
}

struct Fallen {
    std::vector<LayerId> layers;
    Maybe<LayerId> preferred{}; ///< A layer on the backend that was wanted, if it got any.
};

Fallen fallenLayers(const NetworkFacts& facts)
{
    const Trace& trace = facts.trace;
    QMap<QString, std::optional<std::ptrdiff_t>> ranks;
    std::optional<std::ptrdiff_t> best;
    Fallen fallen;
    for (const LayerId layer : facts.operators) {
        const QString& backend = trace.layers[layer].backend;
        if (backend.isEmpty() || ranks.contains(backend))
            continue;
        if (const auto rank = ranks[backend] = rankOf(trace, backend); rank && (!best || rank < best)) {
            best = rank;
            fallen.preferred = layer;
        }
    }
    for (const LayerId layer : facts.operators) {
        if (ranks.value(trace.layers[layer].backend) > best)
            fallen.layers.push_back(layer);
    }
    // Both orders of a GPU and a fast CPU are in use. Without a log, only a minority is known to have moved.
    const bool isInDoubt = !fallen.layers.empty() && trace.run.fallbacks.empty()
        && 2 * fallen.layers.size() > facts.operators.size()
        && trace.backendOf(*fallen.preferred).processor == Backend::Gpu;
    if (isInDoubt)
        std::erase_if(fallen.layers, [&](LayerId layer) {
            return !trace.backendOf(layer).isReference && !trace.backendOf(layer).isLastResort;
        });
    return fallen;
}

std::vector<LayerId> copiesFor(const NetworkFacts& facts, const std::vector<LayerId>& layers)
{
    const QSet<LayerId> fallen(layers.begin(), layers.end());
    const auto hasFallen = [&](LayerId layer) { return fallen.contains(layer); };
    std::vector<LayerId> copies;
    for (const LayerId id : facts.copies) {
        const Layer& copy = facts.trace.layers[id];
        if (copy.isBetweenBackends
            && (!facts.network.connectionsKnown() || std::ranges::any_of(copy.inputs, hasFallen)
                || std::ranges::any_of(copy.outputs, hasFallen)))
            copies.push_back(id);
    }
    return copies;
}

QString backendsOf(const Trace& trace, const std::vector<LayerId>& layers)
{
    QStringList names;
    for (const LayerId layer : layers)
        names << trace.layers[layer].backend;
    names.removeDuplicates();
    return printable(names.join(u" and "));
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

std::vector<LayerId> layersThatFellBack(const NetworkFacts& facts)
{
    return fallenLayers(facts).layers;
}

std::optional<Finding> findFallback(const NetworkFacts& facts)
{
    const Trace& trace = facts.trace;
    const auto [layers, preferred] = fallenLayers(facts);
    if (layers.empty())
        return {};

    const std::vector<LayerId> copies = copiesFor(facts, layers);
    const auto each = [&](const std::vector<LayerId>& part) { return formatDuration(facts.timeOf(part)); };
    std::vector<LayerId> all = layers;
    all.insert(all.end(), copies.begin(), copies.end());
    const QString parts = copies.empty() ? QString()
                                         : u": %1 there, and %2 in the %3 between the backends"_s.arg(
                                             each(layers), each(copies), countOf(std::ssize(copies), "copy", "copies"));
    return Finding{
        .evidence = u"%1 fell back from %2 to %3. That costs %4%5.%6"_s.arg(
            facts.nameList(layers), backendsOf(trace, {*preferred}), backendsOf(trace, layers),
            facts.describeCost(facts.timeOf(all)), parts, loggedReasons(trace.run)),
        .nextStep = trace.advice(Topic::AvoidFallback, preferred),
        .cost = facts.costOf(all),
        .layers = layers,
        .relatedLayers = copies,
    };
}

std::optional<Finding> findLoggedFallback(const Trace& trace, const std::vector<NetworkFacts>& networks)
{
    const auto showsIt = [](const NetworkFacts& facts) { return !fallenLayers(facts).layers.empty(); };
    if (trace.run.fallbacks.empty() || std::ranges::any_of(networks, showsIt))
        return {};
    return Finding{
        .evidence = u"%1 refused layers, which fell back to the next backend.%2"_s.arg(
            printable(trace.run.fallbacks.front().backend), loggedReasons(trace.run)),
        .nextStep = trace.advice(Topic::AvoidFallback),
    };
}

} // namespace nnscope
