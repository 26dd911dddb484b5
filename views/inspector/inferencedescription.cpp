// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/inferencedescription.h"

#include "model/analysis/difference.h"
#include "model/report/figuretext.h"
#include "model/text/format.h"
#include "model/trace/timing.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

using DifferenceRow = InferenceDifference::Row;
constexpr std::size_t MostRowsOfInference = 8;

FactLine lineOfRow(const Trace& trace, const DifferenceRow& row, const QString& figure)
{
    FactLine line = linkToLayer(trace, row.layer, figure);
    if (row.execution != NoIndex)
        line.link = Selected::ofExecution(trace, row.execution);
    return line;
}

/// Its lines add up to the whole difference.
FactSection differenceSection(const Trace& trace, const InferenceDifference& difference)
{
    FactSection section{u"Against the typical inference"_s, FactSection::List};
    Nanos rest = difference.whole - difference.outside;
    for (const DifferenceRow& row : difference.rows) {
        if (section.facts.size() == MostRowsOfInference || row.change() == 0)
            break;
        section.facts.push_back(lineOfRow(trace, row, formatChange(row.change())));
        rest -= row.change();
    }
    if (rest != 0)
        section.add(countOf(std::ssize(difference.rows) - std::ssize(section.facts), "other layer"),
                    formatChange(rest));
    if (!difference.rows.empty() && difference.outside != 0)
        section.add(u"Outside the layers"_s, formatChange(difference.outside));
    return section;
}

FactSection longestSection(const Trace& trace, std::vector<DifferenceRow> rows)
{
    std::erase_if(rows, [](const DifferenceRow& row) { return row.time == 0; });
    std::ranges::stable_sort(rows, std::greater(), &DifferenceRow::time);
    FactSection section{u"Most time"_s, FactSection::List};
    for (const DifferenceRow& row : rows) {
        if (section.facts.size() < MostRowsOfInference)
            section.facts.push_back(lineOfRow(trace, row, formatDuration(row.time)));
        if (trace.timingOf(row.layer) == Timing::Queueing && section.note.isEmpty())
            section.note = timingExplanation(trace, Timing::Queueing);
    }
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
    const bool isComparable = hasNetwork && !statistics.isIncomplete(inference)
        && statistics.networks[inference.network].time.count > (statistics.covers(inference) ? 1 : 0);
    const InferenceDifference difference = differenceFromTypical(statistics, index);
    const TimeRange span = inference.span();

    FactSection facts;
    addLife(facts, lifeOfInference(trace, index));
    if (inference.isEstimated())
        facts.add(u"Its work"_s, formatDuration(span.length()) + u" (estimated)"_s);
    if (isComparable) {
        facts.add(u"Typical one"_s, formatDuration(statistics.networks[inference.network].time.typical));
        facts.add(u"Difference"_s, formatChange(difference.whole));
    }
    facts.add(u"Executions"_s, formatCount(inference.executionCount));
    if (inference.finished && trace.has(Content::Layers))
        facts.add(u"Between workloads"_s, formatDuration(std::max<Nanos>(0, span.length() - inference.busy)));
    if (hasNetwork)
        facts.add(u"Network"_s, trace.networks[inference.network].label, Selected::ofNetwork(inference.network));

    FactSheet sheet{u"Inference"_s,
                    inferenceTitle(inference),
                    inferenceWarnings(statistics, inference),
                    {facts, unfinishedSection(trace, NoIndex, index)}};
    if (isComparable)
        sheet.sections.push_back(differenceSection(trace, difference));
    sheet.sections.push_back(longestSection(trace, difference.rows));
    return {sheet};
}

} // namespace nnscope
