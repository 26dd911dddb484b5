// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/chartsubject.h"

#include "model/base/error.h"
#include "model/report/figuretext.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

NetworkId networkToChart(const Statistics& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics.trace;
    if (trace.networks.empty())
        throw Error(trace.whyNo(Content::Layers));
    if (options.inference && trace.inferences[*options.inference].network)
        return *trace.inferences[*options.inference].network;
    if (options.network)
        return *options.network;
    if (options.layer)
        return trace.layers[*options.layer].network;
    const IdList<NetworkStatistics, NetworkId>& networks = statistics.networks;
    auto timed = std::ranges::find_if(networks, [](const auto& each) { return each.layerTime > 0; });
    if (timed == networks.end())
        timed = std::ranges::find_if(networks, [](const auto& each) { return each.time.count > 0; });
    return timed == networks.end() ? NetworkId(0) : NetworkId(timed - networks.begin());
}

Chart chartOfNetwork(const Statistics& statistics, NetworkId network, const QString& title)
{
    const Trace& trace = *statistics.trace;
    QStringList caveats = coverageNotes(statistics, network);
    caveats.removeAll(statistics.describeCoverage(network));
    return {.title = trace.networks.size() > 1 ? title + u": "_s + trace.networks[network].label : title,
            .subtitle = caveats.join(u" · "),
            .network = network,
            .coverage = figureNotes(statistics, network).mid(caveats.size()).join(u" · ")};
}

QString findingOfInference(const Statistics& statistics, InferenceId id)
{
    const Inference& inference = statistics.trace->inferences[id];
    if (!inference.network || statistics.isIncomplete(inference))
        return {};
    const NetworkStatistics& figures = statistics.networks[*inference.network];
    if (figures.time.count == 0)
        return {};
    const QString own =
        u"Inference %1 took %2%3"_s.arg(formatCount(inference.number + 1), formatDuration(inference.span().length()),
                                        inference.isEstimated() ? u" (estimated)"_s : QString());
    return figures.time.count == 1 && statistics.covers(inference)
        ? own
        : own + u" against the typical "_s + typicalText(figures);
}

void prependNote(Chart& chart, const QString& note)
{
    if (!note.isEmpty())
        chart.subtitle = chart.subtitle.isEmpty() ? note : note + u" · "_s + chart.subtitle;
}

} // namespace nnscope
