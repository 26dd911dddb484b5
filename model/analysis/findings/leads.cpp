// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/leads.h"

#include "model/base/ratio.h"
#include "model/text/format.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostLeads = 3;

QString subjectOf(const Trace& trace, const std::vector<LayerId>& layers)
{
    constexpr std::size_t MostNamed = 3;
    QStringList labels;
    for (const LayerId layer : std::span(layers).first(std::min(layers.size(), MostNamed)))
        labels << trace.layers[layer].label;
    // Such as `Conv2D 17, 36, 45`.
    const QString word = labels.first().left(labels.first().indexOf(u' ') + 1);
    if (std::ranges::all_of(labels, [&](const QString& label) { return label.startsWith(word); })) {
        for (qsizetype label = 1; label < labels.size(); ++label)
            labels[label].remove(0, word.size());
    }
    return labels.join(u", ")
        + (layers.size() > MostNamed ? u" and %1 more"_s.arg(formatCount(std::ssize(layers) - labels.size()))
                                     : QString());
}

Lead leadOfFinding(const Trace& trace, const Finding& finding, Index position)
{
    QString cost = finding.cost.text();
    if (finding.cost.perInference && !finding.network && trace.networks.size() > 1)
        cost += u", all networks added up"_s;
    if (finding.layers.empty() || !isAboutItsLayers(finding.kind))
        return {headlineOf(finding.kind), cost, {}, position};
    return {subjectOf(trace, finding.layers), u"%1: %2"_s.arg(headlineOf(finding.kind), cost), finding.layers,
            position};
}

Lead leadOfCostliest(const Statistics& statistics, LayerId layer)
{
    const LayerStatistics& figures = statistics.layers[layer];
    const bool isEfficient = statistics.efficiency[layer].recoverable && !hasMuchToWin(statistics, layer);
    return {statistics.trace->layers[layer].label,
            u"The most time: %1 (%2)%3"_s.arg(formatDuration(figures.time.typical), formatPercent(figures.share),
                                              isEfficient ? u". Large, not slow"_s : QString()),
            {layer}};
}

std::optional<Lead> leadOfMostToWin(const Statistics& statistics, NetworkId network)
{
    constexpr double LeastShare = 0.02;
    const auto gainOf = [&](LayerId layer) { return statistics.efficiency[layer].recoverable.value_or(0); };
    std::vector<LayerId> layers = statistics.trace->networks[network].layers;
    std::erase_if(layers, [&](LayerId layer) { return !hasMuchToWin(statistics, layer); });
    std::ranges::stable_sort(layers, std::greater(), gainOf);
    layers.resize(std::min<std::size_t>(layers.size(), 3));
    Nanos gain = 0;
    for (const LayerId layer : layers)
        gain += gainOf(layer);
    if (ratioOf(gain, statistics.networks[network].layerTime) < LeastShare)
        return std::nullopt;
    return Lead{subjectOf(*statistics.trace, layers),
                u"Slower than like layers: about %1 to win (estimate)"_s.arg(formatDuration(gain)), layers};
}

} // namespace

std::vector<Lead> leadsOf(const Statistics& statistics, NetworkId network, const std::vector<Finding>& findings)
{
    const Trace& trace = *statistics.trace;
    std::vector<Lead> leads;
    bool ranksLayers = statistics.allowsConclusions(network) && statistics.networks[network].layerTime > 0;
    bool tellsOfGains = false;
    for (Index position = 0; position < findings.size(); ++position) {
        const Finding& finding = findings[position];
        if (finding.network && finding.network != network)
            continue;
        ranksLayers &= finding.kind != FindingKind::UnreportedWork;
        tellsOfGains |= finding.kind == FindingKind::Inefficient;
        if (leads.size() < MostLeads)
            leads.push_back(leadOfFinding(trace, finding, position));
    }
    if (!ranksLayers)
        return leads;

    const LayerId costliest = std::ranges::max(trace.networks[network].layers, {},
                                               [&](LayerId layer) { return statistics.layers[layer].time.typical; });
    if (std::ranges::none_of(leads, [&](const Lead& lead) { return lead.layers == std::vector{costliest}; }))
        leads.push_back(leadOfCostliest(statistics, costliest));
    if (const std::optional<Lead> gains = tellsOfGains ? std::nullopt : leadOfMostToWin(statistics, network))
        leads.push_back(*gains);
    leads.resize(std::min(leads.size(), MostLeads));
    return leads;
}

} // namespace nnscope
