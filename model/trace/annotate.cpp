// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/annotate.h"

#include "model/text/format.h"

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
        layer.displayName = printable(layer.displayName.isEmpty() ? layer.name : layer.displayName);
        if (layer.displayName.trimmed().isEmpty() || layer.displayName == u"<Unnamed>")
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

// A capture does not say what a layer does. An input has a workload for every inference, a constant has one for good.
bool isConstant(const Trace& trace, const Layer& layer)
{
    if (!layer.details.kind.isEmpty())
        return layer.details.kind == u"Constant";
    return layer.inputs.empty() && !layer.outputs.empty() && layer.workloads.size() == 1
        && !trace.workloads[layer.workloads.front()].isPerInference;
}

} // namespace

void annotate(Trace& trace)
{
    nameLayers(trace.layers);
    for (Layer& layer : trace.layers) {
        for (const Index workload : layer.workloads) {
            if (layer.backend.isEmpty())
                layer.backend = trace.workloads[workload].backend;
        }
        layer.isConstant = isConstant(trace, layer);
        const bool folds = layer.isConstant && layer.inputs.empty() && layer.outputs.size() == 1;
        layer.foldsInto = folds ? layer.outputs.front() : NoIndex;
    }
    for (std::size_t index = 0; index < trace.networks.size(); ++index) {
        if (trace.networks[index].displayName.isEmpty())
            trace.networks[index].displayName = u"Network %1"_s.arg(index + 1);
    }
}

} // namespace nnscope
