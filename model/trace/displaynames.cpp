// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/displaynames.h"

#include "model/text/format.h"
#include "model/trace/layerlabels.h"
#include "model/trace/networklabels.h"

#include <QHash>
#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void nameLayers(std::vector<Layer>& layers)
{
    const QString unnamed = u"Unnamed"_s;
    QHash<QString, int> uses{{unnamed, 1}};
    for (Layer& layer : layers) {
        layer.displayName = printable(layer.fullName);
        if (layer.displayName.trimmed().isEmpty())
            layer.displayName = unnamed;
        ++uses[layer.displayName];
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        Layer& layer = layers[index];
        if (uses.value(layer.displayName) == 1)
            continue;
        layer.displayName += u" #%1"_s.arg(layer.guid.value_or(index));
        while (uses.contains(layer.displayName))
            layer.displayName += u" (network %1)"_s.arg(layer.network + 1);
        uses.insert(layer.displayName, 1);
    }
}

} // namespace

void giveDisplayNames(Trace& trace)
{
    nameLayers(trace.layers);
    for (std::size_t index = 0; index < trace.networks.size(); ++index) {
        Network& network = trace.networks[index];
        if (network.displayName.isEmpty())
            network.displayName = u"Network %1"_s.arg(index + 1);
        labelLayers(trace.layers, network);
    }
    labelNetworks(trace);
}

} // namespace nnscope
