// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/networklabels.h"

#include "model/text/format.h"

#include <QHash>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The label of the first named layer that has none of these neighbours.
QString graphEndOf(const Trace& trace, const Network& network, std::vector<LayerId> Layer::*neighbours)
{
    for (const LayerId id : network.layers) {
        const Layer& layer = trace.layers[id];
        if (network.connectionsKnown() && (layer.*neighbours).empty() && layer.role != LayerRole::Constant
            && !layer.fullName.trimmed().isEmpty())
            return layer.label;
    }
    return {};
}

QString backendsOfNetwork(const Trace& trace, const Network& network)
{
    QStringList backends;
    for (const LayerId id : network.layers) {
        const Layer& layer = trace.layers[id];
        if (layer.role == LayerRole::Operator && !layer.backend.isEmpty())
            backends << layer.backend;
    }
    backends.removeDuplicates();
    return printable(backends.join(u", "));
}

QString firstThreadOf(const Trace& trace, const Network& network)
{
    if (network.inferences.empty() || !trace.inferences[network.inferences[0]].started)
        return {};
    return trace.threads[trace.inferences[network.inferences[0]].thread].displayName;
}

/// The most telling first. Any may be empty.
QStringList traitsOfNetwork(const Trace& trace, const Network& network)
{
    return {graphEndOf(trace, network, &Layer::inputs), graphEndOf(trace, network, &Layer::outputs),
            backendsOfNetwork(trace, network),
            network.layers.empty() ? QString() : countOf(std::ssize(network.layers), "layer"),
            firstThreadOf(trace, network)};
}

QString shortenedTrait(const QString& trait)
{
    constexpr qsizetype Room = 40;
    return cutShort(trait, Room);
}

} // namespace

void labelNetworks(Trace& trace)
{
    for (Network& network : trace.networks)
        network.label = printable(network.displayName);
    // Subgraphs have names of their own.
    if (std::ranges::count(trace.networks, Index(0), &Network::subgraph) < 2)
        return;

    std::vector<QStringList> traits;
    QHash<QString, int> uses;
    for (const Network& network : trace.networks) {
        QStringList& own = traits.emplace_back(traitsOfNetwork(trace, network));
        own.removeAll(QString());
        own.removeDuplicates();
        for (const QString& trait : std::as_const(own))
            ++uses[trait];
    }
    for (NetworkId network{}; network < traits.size(); ++network) {
        const QStringList& own = traits[network];
        // One that some others share still says more than none.
        const auto rarest = std::ranges::min_element(own, {}, [&](const QString& trait) { return uses.value(trait); });
        if (rarest != own.end() && uses.value(*rarest) < std::ssize(traits))
            trace.networks[network].label += u" (%1)"_s.arg(shortenedTrait(*rarest));
    }
}

} // namespace nnscope
