// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/factsheet.h"

#include "model/report/figuretext.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

FactLine linkToLayer(const Trace& trace, LayerId layer, const QString& figure)
{
    return {trace.layers[layer].label, figure, Selected::ofLayer(trace, layer), trace.layers[layer].displayName};
}

QString inferenceTitle(const Inference& inference)
{
    return !inference.network ? u"Inference of an unknown network"_s
                              : u"Inference "_s + formatCount(inference.number + 1);
}

void addLife(FactSection& section, const Life& life)
{
    section.add(u"Duration"_s, life.duration);
    section.add(u"Start of life"_s, life.start);
    section.add(u"End of life"_s, life.end);
    section.add(u"Thread"_s, life.thread);
    section.add(u"GUID"_s, life.guid);
}

FactSection unfinishedSection(const Trace& trace, Maybe<WorkloadId> workload, Maybe<InferenceId> inference)
{
    FactSection section{u"Executions without an end"_s};
    for (const UnfinishedSpan& span : trace.unfinished) {
        if (!span.workload || (!inference ? span.workload != workload : span.inference != inference))
            continue;
        if (inference)
            section.add(u"Of"_s, workloadLabel(trace, *span.workload), Selected::ofWorkload(trace, *span.workload));
        addLife(section, lifeOfUnfinished(trace, span));
    }
    return section;
}

FactSection propertySection(const QString& heading, const std::vector<Property>& properties)
{
    FactSection section{heading};
    for (const Property& property : properties)
        section.facts.push_back({property.key, property.value});
    return section;
}

} // namespace nnscope
