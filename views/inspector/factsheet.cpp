// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/factsheet.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

FactLine linkToLayer(const Trace& trace, Index layer, const QString& figure)
{
    return {trace.layers[layer].displayName, figure, Selected::ofLayer(trace, layer)};
}

QString inferenceTitle(const Inference& inference)
{
    return inference.network == NoIndex ? u"Inference of an unknown network"_s
                                        : u"Inference "_s + formatCount(inference.number + 1);
}

QString guidText(std::optional<std::uint64_t> guid)
{
    return guid ? QString::number(*guid) : QString();
}

FactSection propertySection(const QString& heading, const std::vector<Property>& properties)
{
    FactSection section{heading};
    for (const Property& property : properties)
        section.facts.push_back({property.key, property.value});
    return section;
}

} // namespace nnscope
