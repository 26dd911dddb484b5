// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphfitting.h"

#include "views/common/layercolors.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace nnscope {
namespace {

constexpr double ComfortableZoom = 0.86;

/// The costliest first, and so each after those around it.
std::vector<Index> groupsByCost(const Statistics& statistics, const LayerGroups& groups)
{
    const std::vector<double> shares = rankingShares(statistics);
    std::vector<double> costs;
    for (const LayerGroup& group : groups.groups) {
        costs.push_back(std::accumulate(group.layers.begin(), group.layers.end(), 0.0,
                                        [&](double sum, LayerId layer) { return sum + shares[layer]; }));
    }
    std::vector<Index> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](Index group) { return costs[group]; });
    return order;
}

/// Opens more and more of a scene, and keeps the last that fitted.
class Fitter {
public:
    Fitter(GraphSceneRequest request, std::stop_token stop)
        : m_request(std::move(request))
        , m_groups(m_request.statistics->groupsOf(*m_request.network))
        , m_stop(std::move(stop))
    {
        m_request.open = OpenGroups(m_groups.groups.size());
        scene = makeGraphScene(m_request, m_stop);
    }

    GraphScenePtr scene; ///< Null once stopped.

    bool tryToOpen(std::span<const Index> groups, double leastZoom)
    {
        if (!scene)
            return false;
        m_request.earlier = scene;
        m_request.open = scene->open;
        for (const Index group : groups)
            openUpTo(m_groups, group, *m_request.open);

        // Far too many nodes need not be measured to know that.
        const QSizeF room = m_request.room.size / leastZoom;
        const auto nodes = std::ssize(foldGraph(*m_request.statistics->trace, m_groups, *m_request.open).nodes);
        if (static_cast<double>(nodes) * graphmetrics::NarrowestRow * graphmetrics::RowHeight
            > room.width() * room.height())
            return false;
        const GraphScenePtr opened = makeGraphScene(m_request, m_stop);
        const bool fits = opened && opened->layout.zoomIn(m_request.room.size) >= leastZoom;
        if (fits || !opened)
            scene = opened;
        return fits;
    }

    /// Down to the costliest block, and on through the costliest scopes in that.
    void openCostliestPath(const std::vector<Index>& byCost)
    {
        const auto isBlock = [this](Index group) { return m_groups.groups[group].kind == LayerGroup::Block; };
        std::vector<Index> path;
        for (Maybe<Index> group = *std::ranges::find_if(byCost, isBlock); group; group = m_groups.groups[*group].parent)
            path.insert(path.begin(), *group);
        for (const Index group : byCost) {
            if (m_groups.groups[group].parent == path.back())
                path.push_back(group);
        }
        std::erase_if(path, [this](Index group) { return m_groups.groups[group].isImplied; });
        for (std::size_t step = 0; step < path.size(); ++step) {
            if (!tryToOpen({&path[step], 1}, step == 0 ? GraphRoom::LeastZoom : ComfortableZoom))
                return;
        }
    }

    void openAsManyAsFit(std::span<const Index> groups)
    {
        for (std::size_t step = std::bit_floor(groups.size()); step > 0; step /= 2) {
            if (step <= groups.size() && tryToOpen(groups.first(step), ComfortableZoom))
                groups = groups.subspan(step);
        }
    }

private:
    GraphSceneRequest m_request;
    const LayerGroups& m_groups;
    std::stop_token m_stop;
};

} // namespace

GraphScenePtr makeFittedScene(GraphSceneRequest request, const std::stop_token& stop)
{
    if (request.level == GraphLevel::Network)
        return makeGraphScene(request, stop);

    const LayerGroups& groups = request.statistics->groupsOf(*request.network);
    std::vector<Index> byCost = groupsByCost(*request.statistics, groups);
    Fitter fitter(request, stop);
    if (fitter.tryToOpen(byCost, ComfortableZoom))
        return fitter.scene;
    if (request.shownLayers.empty())
        fitter.openCostliestPath(byCost);

    const bool isWide = request.room.size.width() > std::max(request.room.size.height(), 2 * graphmetrics::WidestLabel);
    const auto rest = std::stable_partition(byCost.begin(), byCost.end(), [&](Index index) {
        const LayerGroup& group = groups.groups[index];
        return group.blocks > 0 && (isWide || !group.areBlocksAlike);
    });
    fitter.openAsManyAsFit({byCost.begin(), rest});
    // A row of like blocks may be all that there is to see.
    constexpr std::size_t TooFewToTell = 4;
    if (fitter.scene && fitter.scene->graph.nodes.size() <= TooFewToTell) {
        const auto shown =
            std::find_if(rest, byCost.end(), [&](Index group) { return !groups.groups[group].isImplied; });
        fitter.tryToOpen({shown, shown == byCost.end() ? shown : shown + 1}, ComfortableZoom);
    }
    if (isWide)
        fitter.openAsManyAsFit({rest, byCost.end()});
    return fitter.scene;
}

} // namespace nnscope
