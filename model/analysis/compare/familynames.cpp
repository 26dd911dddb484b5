// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/familynames.h"

#include "model/trace/families.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {

FamilyNames::FamilyNames(const Trace& before, const Trace& after, const LayerMatch& layers)
{
    const auto growthOf = [&](OperatorFamily family) {
        return std::ranges::count(layers.after, family, [&](Index id) { return after.layers[id].family; })
            - std::ranges::count(layers.before, family, [&](Index id) { return before.layers[id].family; });
    };
    for (const OperatorFamily family : {OperatorFamily::DepthwiseConvolution, OperatorFamily::MatrixProduct}) {
        if (growthOf(family) * growthOf(OperatorFamily::Convolution) < 0)
            m_merged.push_back(family);
    }
}

QString FamilyNames::of(const Layer& layer) const
{
    if (layer.role != LayerRole::Operator || layer.family == OperatorFamily::Unknown)
        return {};
    if (std::ranges::count(m_merged, layer.family) == 0)
        return familyName(layer.family);
    QStringList names;
    for (const OperatorFamily family : m_merged)
        names << familyName(family);
    return names.join(u" + "_s);
}

} // namespace nnscope
