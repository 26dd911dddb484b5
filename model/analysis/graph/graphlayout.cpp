// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/graph/graphlayout.h"

#include "model/analysis/graph/columnlayout.h"

#include <QLineF>

#include <algorithm>
#include <limits>
#include <map>

namespace nnscope {
namespace {

constexpr double FramePadding = 7;
constexpr double Unlimited = std::numeric_limits<double>::infinity();

/// Whether a column would not show it well, and dot could.
bool branchesLegibly(const Level& level)
{
    constexpr std::size_t MostLinksPerBox = 3;
    std::vector<bool> followsOnLast(level.boxes.size());
    followsOnLast.front() = true;
    for (const Level::Link& link : level.links) {
        if (link.from.box && link.to.box == *link.from.box + 1)
            followsOnLast[*link.to.box] = true;
    }
    return std::ranges::count(followsOnLast, false) > 0 && !level.links.empty()
        && level.links.size() <= MostLinksPerBox * level.boxes.size() + 10;
}

void endInArrow(GraphLayout::Route& route)
{
    constexpr double ArrowLength = 5.5;
    route.tip = route.spline.back();
    const auto before =
        std::find_if(route.spline.rbegin(), route.spline.rend() - 1, [&](QPointF point) { return point != route.tip; });
    QLineF back(route.tip, *before);
    back.setLength(ArrowLength);
    route.spline.back() = back.p2();
}

/// A graph as levels: one for each frame, and a last one for what lies in none.
class NestedLevels {
public:
    NestedLevels(const FoldedGraph& graph, const GraphSizes& sizes)
        : m_graph(graph)
        , m_sizes(sizes)
        , m_parts(graph.frames.size() + 1)
    {
        m_byDepth.push_back({outermost()});
        for (Index frame = 0; frame < graph.frames.size(); ++frame) {
            m_parts[frame].depth = m_parts[around(frame)].depth + 1;
            m_byDepth.resize(std::max(m_byDepth.size(), m_parts[frame].depth + 1));
            m_byDepth[m_parts[frame].depth].push_back(frame);
        }
        for (Index node = 0; node < graph.nodes.size(); ++node)
            addNode(node);
        for (Index edge = 0; edge < graph.edges.size(); ++edge)
            addEdge(edge);
    }

    /// From the inside out, since a frame's size follows from its contents. Returns false if stopped.
    bool arrange(double tallest, double widest, DotLayouts& dot, const std::stop_token& stop)
    {
        for (auto indexes = m_byDepth.rbegin(); indexes != m_byDepth.rend(); ++indexes) {
            std::vector<Index> branching;
            std::vector<const Level*> levels;
            for (const Index index : *indexes) {
                Part& part = m_parts[index];
                const bool holdsBlocks = index == outermost() ? m_graph.holdsBlocks : m_graph.frames[index].holdsBlocks;
                // Only what holds blocks ever goes into several columns.
                if (!holdsBlocks && !part.layout.boxes.empty())
                    continue;
                measureFramesIn(part);
                part.layout = layOutAsColumn(part.level, holdsBlocks ? tallest : Unlimited);
                if (!holdsBlocks && branchesLegibly(part.level)) {
                    branching.push_back(index);
                    levels.push_back(&part.level);
                }
            }
            std::vector<LevelLayout> layouts = dot.layOut(levels, stop);
            if (stop.stop_requested())
                return false;
            for (std::size_t each = 0; each < layouts.size(); ++each) {
                if (layouts[each].size.width() <= widest)
                    m_parts[branching[each]].layout = std::move(layouts[each]);
            }
        }
        return true;
    }

    QSizeF size() const { return m_parts.back().layout.size; }

    GraphLayout assemble() const
    {
        GraphLayout layout{size()};
        std::vector<QPointF> origins(m_parts.size());
        for (Index frame = 0; frame < m_graph.frames.size(); ++frame) {
            const Part& outer = m_parts[around(frame)];
            layout.frames.push_back(outer.layout.boxes[*m_parts[frame].box].translated(origins[around(frame)]));
            origins[frame] = layout.frames.back().topLeft() + insetOf(frame);
        }
        for (Index node = 0; node < m_graph.nodes.size(); ++node) {
            const Index part = partOf(node);
            layout.nodes.push_back(m_parts[part].layout.boxes[m_boxOfNode[node]].translated(origins[part]));
        }
        for (const Way& way : m_ways) {
            GraphLayout::Route& route = layout.edges.emplace_back();
            for (const auto& [part, link] : way.links) {
                const Spline& piece = m_parts[part].layout.links[link];
                if (route.spline.isEmpty())
                    route.spline << piece.front() + origins[part];
                addLineTo(route.spline, piece.front() + origins[part]);
                for (qsizetype point = 1; point < piece.size(); ++point)
                    route.spline << piece[point] + origins[part];
            }
            endInArrow(route);
            if (way.label && m_parts[way.label->first].layout.labels[way.label->second])
                route.label = *m_parts[way.label->first].layout.labels[way.label->second] + origins[way.label->first];
        }
        return layout;
    }

private:
    struct Part {
        Level level;
        LevelLayout layout;
        std::size_t depth = 0;
        Maybe<Index> box{}; ///< Its own, in the level around it.
        std::vector<Maybe<Index>> frames; ///< By box.
        std::map<Index, Index> inPorts; ///< By source.
        std::map<Index, Index> outPorts;
        std::map<std::tuple<Index, Maybe<Index>, Maybe<Index>>, Index> links; ///< By source and boxes.
    };

    /// The links that an edge goes by, each as a part and an index in that.
    struct Way {
        std::vector<std::pair<Index, Index>> links;
        std::optional<std::pair<Index, Index>> label;
    };

    Index outermost() const { return static_cast<Index>(m_graph.frames.size()); }
    Index around(Index frame) const { return m_graph.frames[frame].parent.valueOr(outermost()); }
    Index partOf(Index node) const { return m_graph.nodes[node].frame.valueOr(outermost()); }

    Index addBox(Index part, Level::Box box, Maybe<Index> frame)
    {
        m_parts[part].level.boxes.push_back(box);
        m_parts[part].frames.push_back(frame);
        return static_cast<Index>(m_parts[part].frames.size() - 1);
    }

    void addNode(Index node)
    {
        m_boxOfNode.push_back(addBox(partOf(node), {m_sizes.nodes[node], m_sizes.nodes[node].width() / 2}, {}));
        for (Index frame = partOf(node); frame != outermost() && !m_parts[frame].box; frame = around(frame))
            m_parts[frame].box = addBox(around(frame), {.isFrame = true}, frame);
    }

    std::pair<Index, Index> linkIn(Index index, Index source, Maybe<Index> from, Maybe<Index> to)
    {
        Part& part = m_parts[index];
        const auto [found, isNew] = part.links.try_emplace({source, from, to}, part.level.links.size());
        if (isNew) {
            const auto portIn = [source](std::map<Index, Index>& ports) {
                return ports.try_emplace(source, ports.size()).first->second;
            };
            part.level.links.push_back(
                {{from, from ? 0 : portIn(part.inPorts)}, {to, to ? 0 : portIn(part.outPorts)}, source});
            part.level.inPorts = static_cast<Index>(part.inPorts.size());
            part.level.outPorts = static_cast<Index>(part.outPorts.size());
        }
        return {index, found->second};
    }

    /// Out through the frames around its start, across, and in through those around its end.
    void addEdge(Index edge)
    {
        const Index source = m_graph.edges[edge].from;
        std::pair from(partOf(source), m_boxOfNode[source]);
        std::pair to(partOf(m_graph.edges[edge].to), m_boxOfNode[m_graph.edges[edge].to]);
        Way& way = m_ways.emplace_back();
        std::vector<std::pair<Index, Index>> inward;
        while (from.first != to.first) {
            if (m_parts[from.first].depth >= m_parts[to.first].depth) {
                way.links.push_back(linkIn(from.first, source, from.second, {}));
                from = {around(from.first), *m_parts[from.first].box};
            } else {
                inward.push_back(linkIn(to.first, source, {}, to.second));
                to = {around(to.first), *m_parts[to.first].box};
            }
        }
        const std::pair<Index, Index> across = linkIn(from.first, source, from.second, to.second);
        way.links.push_back(across);
        way.links.insert(way.links.end(), inward.rbegin(), inward.rend());

        // Edges that share their way across share one label, and those that end between the same boxes have no room.
        Part& part = m_parts[across.first];
        const auto isLabelled = [&](const Level::Link& link) {
            return link.from.box == from.second && link.to.box == to.second && !link.label.isEmpty();
        };
        if (!m_sizes.edgeLabels[edge].isEmpty() && std::ranges::none_of(part.level.links, isLabelled)) {
            part.level.links[across.second].label = m_sizes.edgeLabels[edge];
            way.label = across;
        }
    }

    QSizeF sizeOfFrame(Index frame) const
    {
        const QSizeF inside = m_parts[frame].layout.size;
        return {std::max(inside.width() + 2 * FramePadding, m_sizes.frameTitles[frame].width()),
                m_sizes.frameTitles[frame].height() + inside.height()
                    + (m_parts[frame].outPorts.empty() ? FramePadding : 0)};
    }

    QPointF insetOf(Index frame) const
    {
        return {(sizeOfFrame(frame).width() - m_parts[frame].layout.size.width()) / 2,
                m_sizes.frameTitles[frame].height()};
    }

    void measureFramesIn(Part& part) const
    {
        for (std::size_t box = 0; box < part.frames.size(); ++box) {
            if (const Maybe<Index> frame = part.frames[box])
                part.level.boxes[box] = {sizeOfFrame(*frame), insetOf(*frame).x() + m_parts[*frame].layout.axis, true};
        }
        for (Level::Link& link : part.level.links) {
            if (const Maybe<Index> frame = link.from.box ? part.frames[*link.from.box] : std::nullopt)
                link.from.x =
                    insetOf(*frame).x() + m_parts[*frame].layout.outPorts[m_parts[*frame].outPorts.at(link.source)];
            if (const Maybe<Index> frame = link.to.box ? part.frames[*link.to.box] : std::nullopt)
                link.to.x =
                    insetOf(*frame).x() + m_parts[*frame].layout.inPorts[m_parts[*frame].inPorts.at(link.source)];
        }
    }

    const FoldedGraph& m_graph;
    const GraphSizes& m_sizes;
    std::vector<Part> m_parts;
    std::vector<std::vector<Index>> m_byDepth;
    std::vector<Index> m_boxOfNode;
    std::vector<Way> m_ways; ///< By edge.
};

} // namespace

std::optional<GraphLayout> layOutGraph(const FoldedGraph& graph, const GraphSizes& sizes, GraphRoom room,
                                       DotLayouts& dot, const std::stop_token& stop)
{
    constexpr int MostColumns = 12;
    constexpr double WideBranches = 900;
    // A block that is wider stands as a column too, so that it is not cut off and leaves room for others beside it.
    const double widest = room.scrolls ? std::min(room.size.width() / GraphRoom::LeastZoom, WideBranches) : Unlimited;
    NestedLevels levels(graph, sizes);
    if (!levels.arrange(Unlimited, widest, dot, stop))
        return std::nullopt;

    const auto zoomNow = [&] { return GraphLayout{levels.size()}.zoomIn(room.size); };
    const double whole = levels.size().height();
    double best = Unlimited;
    double bestZoom = zoomNow();
    // In steps of less than a column, since boxes of unequal height do not divide evenly.
    for (int thirds = 4; thirds <= 3 * MostColumns && !room.size.isEmpty() && bestZoom < 1; ++thirds) {
        const double tallest = 3 * whole / thirds;
        if (!levels.arrange(tallest, widest, dot, stop))
            return std::nullopt;
        if (room.scrolls && levels.size().width() > room.size.width())
            break;
        if (zoomNow() > bestZoom) {
            best = tallest;
            bestZoom = zoomNow();
        }
    }
    if (!levels.arrange(best, widest, dot, stop))
        return std::nullopt;
    return levels.assemble();
}

} // namespace nnscope
