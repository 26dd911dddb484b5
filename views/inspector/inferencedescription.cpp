// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/inferencedescription.h"

#include "model/document/items/figuretext.h"
#include "model/text/format.h"
#include "model/trace/timing.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct InferencePart {
    Nanos time = 0;
    Index execution = NoIndex; ///< NoIndex for the time between workloads.
};

/// By layer. A workload without a layer is a part of its own.
using InferenceParts = std::map<std::pair<Index, Index>, InferencePart>;

InferenceParts partsOfInference(const Trace& trace, Index inference)
{
    InferenceParts parts;
    for (const Index id : trace.executionsOf(inference)) {
        const Execution& execution = trace.executions[id];
        const Index layer = trace.layerOf(execution);
        InferencePart& part = parts[{layer, layer == NoIndex ? execution.workload : NoIndex}];
        part.time += trace.costOf(execution);
        part.execution = id;
    }
    return parts;
}

FactSection largestParts(const Trace& trace, const QString& heading, const InferenceParts& parts, bool asChange)
{
    std::vector<InferencePart> largest;
    for (const auto& [key, part] : parts) {
        if (part.time > 0)
            largest.push_back(part);
    }
    std::ranges::stable_sort(largest, std::greater(), &InferencePart::time);
    largest.resize(std::min<std::size_t>(largest.size(), 8));
    FactSection section{heading, FactSection::List};
    for (const InferencePart& part : largest) {
        const QString figure = asChange ? formatChange(part.time) : formatDuration(part.time);
        if (part.execution == NoIndex) {
            section.add(u"Outside any workload"_s, figure);
        } else {
            const Index workload = trace.executions[part.execution].workload;
            section.facts.push_back({workloadLabel(trace, workload), figure,
                                     Selected::ofExecution(trace, part.execution), trace.workloadName(workload)});
        }
    }
    return section;
}

Nanos idleTimeIn(const Inference& inference)
{
    return std::max<Nanos>(0, inference.span().length() - inference.busy);
}

FactSection excessOverMedian(const Trace& trace, Index index, Index median, InferenceParts parts)
{
    for (const auto& [key, usual] : partsOfInference(trace, median)) {
        if (const auto part = parts.find(key); part != parts.end())
            part->second.time -= usual.time;
    }
    parts[{NoIndex, NoIndex}].time = idleTimeIn(trace.inferences[index]) - idleTimeIn(trace.inferences[median]);
    FactSection section = largestParts(trace, u"Slower than in the median inference"_s, parts, true);
    if (section.facts.empty())
        section.note = u"No layer was slower."_s;
    return section;
}

QStringList inferenceWarnings(const Statistics& statistics, const Inference& inference)
{
    QStringList warnings;
    if (!inference.finished)
        warnings << u"Unfinished: the input lacks its start or its end, so it is left out of the figures."_s;
    else if (statistics.isIncomplete(inference))
        warnings << u"Incomplete: it lacks executions, so it is left out of the figures."_s;
    else if (statistics.isWarmUp(inference))
        warnings << u"Warm-up: it is left out of the figures."_s;
    else if (statistics.isOutlier(inference))
        warnings << u"An outlier among this network's inferences."_s;
    if (inference.isEstimated())
        warnings
            << u"It ran asynchronously, so its work came after its end of life. Its length is estimated from the extent of its executions."_s;
    return warnings;
}

} // namespace

Description describeInference(const Statistics& statistics, Index index)
{
    const Trace& trace = *statistics.trace;
    const Inference& inference = trace.inferences[index];
    const bool hasNetwork = inference.network != NoIndex;
    const Index median = hasNetwork ? statistics.networks[inference.network].medianInference : NoIndex;
    const bool isComparable = median != NoIndex && median != index && !statistics.isIncomplete(inference);
    const TimeRange span = inference.span();

    FactSection facts;
    addLife(facts, lifeOfInference(trace, index));
    if (inference.isEstimated())
        facts.add(u"Its work"_s, formatDuration(span.length()) + u" (estimated)"_s);
    if (isComparable) {
        const Nanos usual = trace.inferences[median].span().length();
        facts.add(u"Median one"_s, formatDuration(usual), Selected::ofInference(trace, median));
        facts.add(u"Difference"_s, formatChange(span.length() - usual));
    }
    facts.add(u"Executions"_s, formatCount(inference.executionCount));
    if (inference.finished && trace.has(Content::Layers))
        facts.add(u"Between workloads"_s, formatDuration(idleTimeIn(inference)));
    if (hasNetwork)
        facts.add(u"Network"_s, trace.networks[inference.network].label, Selected::ofNetwork(inference.network));
    if (median == index)
        facts.note = u"This is the median inference."_s;

    FactSheet sheet{u"Inference"_s,
                    inferenceTitle(inference),
                    inferenceWarnings(statistics, inference),
                    {facts, unfinishedSection(trace, NoIndex, index)}};
    const InferenceParts parts = partsOfInference(trace, index);
    if (isComparable)
        sheet.sections.push_back(excessOverMedian(trace, index, median, parts));
    sheet.sections.push_back(largestParts(trace, u"Most time"_s, parts, false));
    const bool queues = std::ranges::any_of(
        parts, [&](const auto& part) { return trace.timingOf(part.first.first) == Timing::Queueing; });
    if (queues)
        sheet.sections.back().note = timingExplanation(trace, Timing::Queueing);
    return {sheet};
}

} // namespace nnscope
