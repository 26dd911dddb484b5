// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/provenance.h"

#include "model/text/format.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {

QString describeProvenance(const Trace& trace)
{
    static const QStringList byJoin{
        u"The report is of the same run, joined by workload GUID."_s,
        u"The report is of the same run, joined by order."_s,
        u"The report is of another run with the same layer names. It lends kinds, shapes and parameters, but no times."_s,
        u"The log has no layers to match by, and is taken to be of the same run."_s};
    QStringList sentences;
    if (const std::optional<double> rate = trace.run.clockRate) {
        sentences
            << (*rate > 0
                    ? u"Times are read as cycles at %1, the clock rate that was given."_s.arg(formatAmount(*rate, "Hz"))
                    : u"The file does not state its unit of time, so nanoseconds are assumed. For cycles, give the clock rate."_s);
    }
    for (const ReportJoin join : trace.run.reportJoins)
        sentences << byJoin[static_cast<int>(join)];
    if (std::ranges::any_of(trace.networks, [](const Network& each) {
            return each.span == InferenceSpan::SumOfLayers && each.subgraph == 0 && !each.lacksLayers();
        }))
        sentences << u"An inference's time is the sum of its operators'."_s;
    if (std::ranges::any_of(trace.layers, &Layer::isPlacedInOrder))
        sentences << u"The starts of a delegate's steps are estimates."_s;
    if (std::ranges::any_of(trace.networks, &Network::layersIncludeWarmUp))
        sentences << u"The layers' means include the warm-up."_s;
    if (std::ranges::any_of(trace.networks.ids().toVector(), [&](NetworkId id) { return trace.isInner(id); }))
        sentences << u"The time of a subgraph, or of a delegate's steps, is already inside the layer that runs it."_s;
    return (sentences << describeHandOvers(trace.run)).join(u' ').trimmed();
}

QString describeHandOvers(const RunInfo& run)
{
    if (!run.handOvers)
        return {};
    const HandOvers& costs = *run.handOvers;
    return u"Handing data over takes %1 per inference in copies. %2's figure for %3 is %4, of which %5 measures %6; the other %7 goes to the delegate's own steps%8."_s
        .arg(formatDuration(costs.copies), costs.host, costs.partitions == 1 ? u"the partition"_s : u"the partitions"_s,
             formatDuration(costs.byHost), run.runtime.name, formatDuration(costs.byDelegate),
             formatDuration(std::max(0.0, costs.byHost - costs.byDelegate)),
             run.printsInInferences ? u" and to printing the report, which only happens while profiling"_s : QString());
}

} // namespace nnscope
