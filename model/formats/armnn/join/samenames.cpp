// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/join/samenames.h"

#include <QSet>

namespace nnscope {

namespace {

QStringList sortedNames(const QSet<QString>& names)
{
    QStringList list = names.values();
    list.sort();
    return list;
}

} // namespace

bool ModelMatch::isSameModel() const
{
    // The optimiser removes a few layers on some backends.
    return common > 0 && (onlyInReport.size() + onlyInCapture.size()) * 20 <= common;
}

ModelMatch matchNames(const Trace& capture, Index captureNetwork, const Trace& report, Index reportNetwork)
{
    // A fused layer does the work of its last part. Twins pair off in order.
    QHash<QString, QList<Index>> captureLayers;
    QSet<QString> captured;
    QSet<QString> capturedOperators;
    for (const Index index : capture.networks[captureNetwork].layers) {
        const Layer& layer = capture.layers[index];
        if (layer.fullName.isEmpty() || layer.isBetweenBackends)
            continue;
        captureLayers[layer.parts.back().name].append(index);
        for (const LayerPart& part : layer.parts) {
            captured.insert(part.name);
            if (!layer.inputs.empty() && !layer.outputs.empty())
                capturedOperators.insert(part.name);
        }
    }

    ModelMatch match;
    QSet<QString> reported;
    QSet<QString> reportedOperators;
    for (const Index index : report.networks[reportNetwork].layers) {
        const Layer& layer = report.layers[index];
        if (layer.name.isEmpty())
            continue;
        if (QList<Index>& partners = captureLayers[layer.parts.back().name]; !partners.isEmpty())
            match.captureLayerOf.insert(index, partners.takeFirst());
        for (const LayerPart& part : layer.parts) {
            reported.insert(part.name);
            if (layer.role != LayerRole::Constant)
                reportedOperators.insert(part.name);
        }
    }
    match.onlyInReport = sortedNames(reportedOperators - captured);
    match.onlyInCapture = sortedNames(capturedOperators - reported);
    match.common = reportedOperators.size() - match.onlyInReport.size();
    return match;
}

} // namespace nnscope
