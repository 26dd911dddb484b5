// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/trend/trendbuilder.h"

#include "model/analysis/compare/layermatch.h"
#include "model/analysis/trend/changes.h"

#include <set>

namespace nnscope {
namespace {

constexpr double NoTimeInRun = std::numeric_limits<double>::quiet_NaN();

/// What matching needs of a run, and nothing that grows with its length.
Statistics outlineOf(const Statistics& statistics)
{
    auto trace = std::make_shared<Trace>();
    trace->run.runtime = statistics.trace->run.runtime;
    trace->layers = statistics.trace->layers;
    for (Layer& layer : trace->layers) {
        layer.details.kernels = {};
        layer.details.gpuWaits = {};
        layer.details.enclosed = {};
    }
    for (const Network& network : statistics.trace->networks) {
        trace->networks.emplace_back().layers = network.layers;
        trace->networks.back().subgraph = network.subgraph;
    }
    Statistics outline;
    outline.trace = std::move(trace);
    outline.layers = statistics.layers;
    outline.networks = statistics.networks;
    return outline;
}

bool isQueued(const Statistics& run, LayerId layer)
{
    return run.trace->timingOf(layer) == Timing::Queueing;
}

Index addSeries(std::vector<Trend::Series>& series, Index network = 0)
{
    series.emplace_back().network = network;
    return static_cast<Index>(series.size() - 1);
}

void setTimeInRun(Trend::Series& series, std::size_t run, const RunFigure& figure)
{
    series.times.resize(run + 1, NoTimeInRun);
    series.typical.resize(run + 1, NoTimeInRun);
    series.times[run] = figure.count > 0 ? logOfTime(figure.median) : NoTimeInRun;
    series.typical[run] = figure.count > 0 ? logOfTime(figure.typical) : NoTimeInRun;
}

} // namespace

void TrendBuilder::add(const Run& run)
{
    m_trend.runs.push_back({run.files, run.title, std::nullopt});
    const RunDigest& digest = run.digest;
    if (digest.empty())
        return;
    const Statistics& statistics = *run.statistics;
    m_trend.runs.back().time = totalOf(digest);
    m_trend.runs.back().median = totalOf(digest, &RunFigure::median);

    std::map<std::size_t, std::size_t> twins;
    std::map<NetworkId, Places> places;
    std::set<Index> taken;
    std::vector<std::pair<Shape, Index>> unknown;
    for (const NetworkDigest& network : digest) {
        const Shape shape{network.signature, twins[network.signature]++};
        if (m_known.contains(shape) && taken.insert(*m_known[shape].network).second)
            places[network.network] = m_known[shape];
        else
            unknown.emplace_back(shape, network.network);
    }
    std::vector<NetworkMatch> matches;
    if (!unknown.empty() && m_previous.trace)
        matches = matchNetworks(m_previous, outlineOf(statistics));
    std::erase_if(matches, [&](const NetworkMatch& match) {
        return !match.before || taken.contains(*m_previousPlaces.at(*match.before).network);
    });
    std::ranges::sort(unknown, {}, &std::pair<Shape, Index>::second);
    for (const auto& [shape, network] : unknown)
        m_known[shape] = places[NetworkId(network)] = placesOfNewShape(statistics, NetworkId(network), matches);

    for (const NetworkDigest& network : digest)
        record(statistics, network, places[network.network]);
    m_previous = outlineOf(statistics);
    m_previousPlaces = std::move(places);
}

// A layer begins anew if it was fused or split, or if only one of its two times is that of queueing its work.
TrendBuilder::Places TrendBuilder::placesOfNewShape(const Statistics& statistics, NetworkId network,
                                                    const std::vector<NetworkMatch>& matches)
{
    Places places;
    std::map<Index, Index> continued;
    if (const auto match = std::ranges::find(matches, network, &NetworkMatch::after); match != matches.end()) {
        const Places& earlier = m_previousPlaces.at(*match->before);
        places.network = earlier.network;
        std::map<Index, Index> seriesBefore;
        for (std::size_t position = 0; const LayerId layer : layersByName(*m_previous.trace, *match->before))
            seriesBefore[layer] = earlier.layers[position++];
        for (const LayerMatch& layers : matchLayers({m_previous, {*match->before}}, {statistics, {network}})) {
            if (layers.before.size() == 1 && layers.after.size() == 1
                && isQueued(m_previous, layers.before[0]) == isQueued(statistics, layers.after[0]))
                continued[layers.after.front()] = seriesBefore[layers.before.front()];
        }
    } else {
        places.network = addSeries(m_trend.networks);
    }
    for (const LayerId layer : statistics.trace->networks[network].layers) {
        if (!continued.contains(layer))
            continued[layer] = addSeries(m_trend.layers, *places.network);
    }
    for (const LayerId layer : layersByName(*statistics.trace, network))
        places.layers.push_back(continued[layer]);
    return places;
}

void TrendBuilder::record(const Statistics& statistics, const NetworkDigest& digest, const Places& places)
{
    const Trace& trace = *statistics.trace;
    const std::size_t run = m_trend.runs.size() - 1;
    m_trend.runs[run].isMean |= trace.networks[digest.network].hasOnlyTotals();
    Trend::Series& whole = m_trend.networks[*places.network];
    whole.name = whole.label = trace.networks[digest.network].displayName;
    setTimeInRun(whole, run, digest.whole);
    for (std::size_t position = 0; const LayerId layer : layersByName(trace, digest.network)) {
        Trend::Series& series = m_trend.layers[places.layers[position]];
        series.name = trace.layers[layer].displayName;
        series.label = trace.layers[layer].label;
        setTimeInRun(series, run, digest.layers[position++]);
    }
}

Trend TrendBuilder::finish(const std::stop_token& stop)
{
    for (std::vector<Trend::Series>* all : {&m_trend.networks, &m_trend.layers}) {
        for (Trend::Series& series : *all) {
            series.times.resize(m_trend.runs.size(), NoTimeInRun);
            series.typical.resize(m_trend.runs.size(), NoTimeInRun);
        }
    }
    m_trend.changes = lastingChanges(m_trend, stop);
    m_trend.modelChanges = modelChangesIn(m_trend);
    return std::move(m_trend);
}

} // namespace nnscope
