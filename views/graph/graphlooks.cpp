// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphlooks.h"

#include "model/text/format.h"

#include <map>
#include <span>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A layer's node has the layer's own figures, as in every other view. A group's node has the sum of its members'.
std::span<const Index> countedLayers(const FoldedGraph::Node& node)
{
    return std::span(node.members).first(node.group == NoIndex ? 1 : node.members.size());
}

void addNodeFigures(const FoldedGraph::Node& node, const Statistics& statistics, NodeLook& look)
{
    for (const Index layer : countedLayers(node)) {
        const LayerStatistics& figures = statistics.layers[layer];
        if (figures.time.count == 0)
            continue;
        look.time = look.time.value_or(0) + figures.time.mean;
        look.share += figures.share;
        look.isQueueing = look.isQueueing || statistics.trace->timingOf(layer) == Timing::Queueing;
    }
}

void colorGroupByBackend(const FoldedGraph::Node& node, const Trace& trace, const Theme& theme, NodeLook& look)
{
    std::map<QString, int> layersOn;
    for (const Index layer : node.members) {
        if (!trace.layers[layer].backend.isEmpty())
            ++layersOn[trace.layers[layer].backend];
    }
    look.fill = theme.neutral;
    int most = 0;
    for (const auto& [backend, count] : layersOn) {
        if (count > most)
            look.fill = theme.backend(trace.backendNamed(backend));
        most = std::max(most, count);
        if (layersOn.size() > 1)
            look.stripes.push_back(theme.backend(trace.backendNamed(backend)));
    }
}

void applyOverlay(const FoldedGraph::Node& node, const Statistics& statistics, const GraphOverlay& overlay,
                  const Theme& theme, NodeLook& look)
{
    const auto colorOf = [&](Index layer) {
        return layer < overlay.colors.size() && overlay.colors[layer].isValid() ? overlay.colors[layer] : theme.neutral;
    };
    const Index shown = std::ranges::max(countedLayers(node), {}, [&](Index layer) {
        const QColor color = colorOf(layer);
        return std::pair(color.hsvSaturation() * color.value(), statistics.layers[layer].time.total);
    });
    look.fill = colorOf(shown);
    look.caption = shown < overlay.captions.size() ? overlay.captions[shown] : QString();
}

} // namespace

GraphLooks makeGraphLooks(const GraphScene& scene, const Statistics& statistics, ColorMode mode, const Theme& theme,
                          const std::optional<GraphOverlay>& overlay)
{
    const LayerColors colors(statistics, mode, theme);
    GraphLooks looks;
    looks.theme = &theme;
    looks.isOverlay = overlay.has_value();
    looks.legend = overlay ? overlay->legend : colors.legend();
    looks.frameShares.resize(scene.graph.frames.size());
    looks.nodes.reserve(scene.graph.nodes.size());
    for (const FoldedGraph::Node& node : scene.graph.nodes) {
        NodeLook& look = looks.nodes.emplace_back();
        addNodeFigures(node, statistics, look);
        if (overlay) {
            applyOverlay(node, statistics, *overlay, theme, look);
        } else if (node.group == NoIndex) {
            look.fill = colors.of(node.layer);
            look.caption = statistics.trace->layers[node.layer].backend;
        } else if (mode == ColorMode::Time) {
            look.fill = looks.legend.empty() ? theme.neutral : LayerColors::ofShare(look.share, theme);
        } else {
            colorGroupByBackend(node, *statistics.trace, theme, look);
        }

        double share = 0;
        for (const Index layer : node.members)
            share += statistics.layers[layer].share;
        for (Index frame = node.frame; frame != NoIndex; frame = scene.graph.frames[frame].parent)
            looks.frameShares[frame] += share;
    }
    return looks;
}

Index hottestGraphLayer(const Statistics& statistics, Index network)
{
    return std::ranges::max(statistics.trace->networks[network].layers, {},
                            [&](Index layer) { return statistics.layers[layer].time.total; });
}

QString whyNoGraph(const Trace& trace)
{
    return (u"There is no graph, because the input gives no layers for the network. "_s
            + trace.advice(Topic::GetLayers))
        .trimmed();
}

QString describeGraph(const Statistics& statistics, Index network, bool hasOverlay)
{
    const Trace& trace = *statistics.trace;
    QStringList parts{!trace.has(Content::LayerTimes)
                          ? u"No layer has times"_s
                          : (hasOverlay ? u"Over "_s : u"Means of "_s) + statistics.describeCoverage(network)};
    if (!trace.networks[network].orderKnown)
        parts.append(u"The input gives neither connections nor the order of execution"_s);
    else if (!trace.networks[network].connectionsKnown)
        parts.append(
            u"Arrows show execution order: a %1 has no connections"_s.arg(trace.run.inputs.value(0, u"profile"_s)));
    if (std::ranges::any_of(trace.networks[network].layers,
                            [&](Index layer) { return trace.timingOf(layer) == Timing::Queueing; }))
        parts.append(timingNote(trace, Timing::Queueing));
    return parts.join(u". ") + u'.';
}

QString describeGraphNode(const GraphScene& scene, const GraphLooks& looks, const Statistics& statistics, Index node)
{
    constexpr std::size_t MostConstants = 4;
    const std::vector<Layer>& layers = statistics.trace->layers;
    const FoldedGraph::Node& source = scene.graph.nodes[node];
    const NodeLook& look = looks.nodes[node];
    const bool isGroup = source.group != NoIndex;

    QStringList lines;
    if (isGroup) {
        lines << scene.groups->groups[source.group].name << countOf(std::ssize(source.members), "layer");
    } else {
        const Layer& layer = layers[source.layer];
        QStringList facts{printable(layer.details.kind), printable(layer.backend)};
        facts.removeAll(QString());
        lines << layer.displayName << facts.join(u" on ");
    }
    if (looks.isOverlay)
        lines << printable(look.caption);
    if (look.time) {
        lines << u"%1 on average%2, %3 of the time"_s.arg(
            formatDuration(*look.time), look.isQueueing ? u" to queue"_s : QString(), formatPercent(look.share));
    } else if (statistics.trace->has(Content::LayerTimes)) {
        lines << u"No runs among those covered"_s;
    }

    if (isGroup) {
        const Index hottest =
            std::ranges::max(source.members, {}, [&](Index layer) { return statistics.layers[layer].time.total; });
        if (look.time)
            lines << u"Most in %1 (%2)"_s.arg(layers[hottest].displayName,
                                              formatPercent(statistics.layers[hottest].share));
        lines << u"Double-click or press Enter to unfold"_s;
    } else {
        const std::span<const Index> constants = std::span(source.members).subspan(1);
        for (const Index constant : constants.first(std::min(constants.size(), MostConstants)))
            lines << u"Constant: "_s + layers[constant].displayName;
        if (constants.size() > MostConstants)
            lines << u"and %1 more"_s.arg(constants.size() - MostConstants);
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace nnscope
