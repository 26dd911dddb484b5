// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphlooks.h"

#include "model/analysis/work.h"

#include <map>
#include <span>

namespace nnscope {
namespace {

/// A layer's node has the layer's own figures, as in every other view. Any other has the sum of its members'.
std::span<const LayerId> countedLayers(const FoldedGraph::Node& node)
{
    return std::span(node.members).first(node.layer ? 1 : node.members.size());
}

void addWork(std::span<const LayerId> layers, const Statistics& statistics, NodeLook& look)
{
    for (const LayerId layer : layers) {
        look.isWorkWhole &= !lacksWork(*statistics.trace, layer);
        look.hasShare &= hasWorkShare(statistics, layer);
        if (const std::optional<double>& work = statistics.trace->layers[layer].details.multiplyAccumulates)
            look.work = look.work.value_or(0) + *work;
    }
}

void addLayerFigures(std::span<const LayerId> layers, const Statistics& statistics, const std::vector<double>& shares,
                     NodeLook& look)
{
    for (const LayerId layer : layers) {
        look.share += shares[layer];
        if (statistics.layers[layer].time.count == 0)
            continue;
        look.time = look.time.value_or(0) + static_cast<double>(statistics.layers[layer].time.typical);
        look.isQueueing = look.isQueueing || statistics.trace->timingOf(layer) == Timing::Queueing;
    }
}

void addNetworkFigures(const Statistics& statistics, std::vector<NodeLook>& looks)
{
    double whole = 0;
    for (NetworkId network{}; network < looks.size(); ++network) {
        const Distribution& time = statistics.networks[network].time;
        NodeLook& look = looks[network];
        if (time.count > 0)
            look.time = static_cast<double>(time.typical);
        look.share = look.work.value_or(static_cast<double>(time.total));
        whole += look.share;
    }
    const bool isWholeKnown = std::ranges::all_of(looks, &NodeLook::hasShare);
    for (NodeLook& look : looks) {
        look.share = whole > 0 ? look.share / whole : 0;
        look.hasShare = isWholeKnown;
    }
}

void stripeByMembers(const FoldedGraph::Node& node, const LayerColors& colors, const std::vector<double>& shares,
                     const Theme& theme, NodeLook& look)
{
    const auto isColored = [&](LayerId layer) { return colors.of(layer) != theme.neutral; };
    const bool hasShares =
        std::ranges::any_of(node.members, [&](LayerId layer) { return shares[layer] > 0 && isColored(layer); });
    std::map<QRgb, double> weights;
    double whole = 0;
    for (const LayerId layer : node.members) {
        const double weight = hasShares ? shares[layer] : 1;
        whole += weight;
        if (weight > 0 || isColored(layer))
            weights[colors.of(layer).rgb()] += weight;
    }
    for (const auto& [color, weight] : weights)
        look.stripes.push_back({QColor(color), weight / whole});
    std::ranges::stable_sort(look.stripes, std::greater(), &NodeStripe::fraction);
}

} // namespace

GraphLooks makeGraphLooks(const GraphScene& scene, const StatisticsPtr& statistics, ColorMode mode, const Theme& theme,
                          const std::optional<GraphOverlay>& overlay, const RangeSums* range)
{
    const Trace& trace = *statistics->trace;
    const LayerColors colors(*statistics, mode, theme);
    const std::vector<double> shares = rankingShares(*statistics);
    const bool byWork = ranksByWork(trace);

    GraphLooks looks;
    looks.statistics = statistics;
    looks.theme = &theme;
    looks.isOverlay = overlay.has_value();
    looks.ownCoverage = overlay ? overlay->coverage : QString();
    looks.legend = overlay ? overlay->legend : colors.legend();
    looks.nodes.reserve(scene.graph.nodes.size());
    for (const FoldedGraph::Node& node : scene.graph.nodes) {
        NodeLook& look = looks.nodes.emplace_back();
        if (byWork)
            addWork(countedLayers(node), *statistics, look);
        if (!node.network)
            addLayerFigures(countedLayers(node), *statistics, shares, look);

        look.isDimmed =
            range && std::ranges::none_of(node.members, [&](LayerId layer) { return range->of(layer) > 0; });
    }
    looks.frames.reserve(scene.graph.frames.size());
    for (const FoldedGraph::Frame& frame : scene.graph.frames) {
        const std::vector<LayerId>& members = scene.groups->groups[frame.group].layers;
        NodeLook& look = looks.frames.emplace_back();
        if (byWork)
            addWork(members, *statistics, look);
        addLayerFigures(members, *statistics, shares, look);
    }
    if (scene.level == GraphLevel::Network)
        addNetworkFigures(*statistics, looks.nodes);

    for (std::size_t index = 0; index < looks.nodes.size(); ++index) {
        const FoldedGraph::Node& node = scene.graph.nodes[index];
        NodeLook& look = looks.nodes[index];
        if (overlay && !node.network) {
            const GraphOverlay::Mark mark = node.layer ? overlay->ofLayer(*node.layer) : overlay->ofGroup(node.members);
            look.fill = mark.color;
            look.caption = mark.caption;
        } else if (node.layer) {
            look.fill = colors.of(*node.layer);
            look.caption = statistics->excludes(*node.layer) ? QStringLiteral("not in the figures")
                                                             : trace.layers[*node.layer].backend;
        } else {
            look.fill = Theme::blend(theme.background, theme.inference, 0.3);
            if (mode != ColorMode::Time)
                stripeByMembers(node, colors, shares, theme, look);
        }
        looks.greatestShare = std::max(looks.greatestShare, look.share);
    }
    return looks;
}

LayerId hottestGraphLayer(const Statistics& statistics, NetworkId network)
{
    const std::vector<double> shares = rankingShares(statistics);
    return std::ranges::max(statistics.trace->networks[network].layers, {},
                            [&](LayerId layer) { return shares[layer]; });
}

} // namespace nnscope
