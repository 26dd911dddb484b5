// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/layercolors.h"

#include "model/analysis/work.h"
#include "model/trace/families.h"

#include <cmath>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double ColdestShare = 0.001;

std::vector<LegendEntry> backendLegend(const Trace& trace, const Theme& theme)
{
    std::set<QString> backends;
    for (const Layer& layer : trace.layers)
        backends.insert(layer.backend);
    std::vector<LegendEntry> legend;
    legend.reserve(backends.size());
    for (const QString& backend : backends)
        legend.push_back({theme.backend(trace.backendNamed(backend)), backend.isEmpty() ? u"No backend"_s : backend});
    return legend;
}

/// A constant computes nothing, whatever its reader calls its kind.
OperatorFamily coloredFamily(const Layer& layer)
{
    return layer.role == LayerRole::Constant ? OperatorFamily::Unknown : layer.family;
}

std::vector<LegendEntry> familyLegend(const Trace& trace, const Theme& theme)
{
    std::set<OperatorFamily> families;
    bool lacksOperators = false;
    for (const Layer& layer : trace.layers) {
        families.insert(coloredFamily(layer));
        lacksOperators |= layer.family == OperatorFamily::Unknown && layer.role == LayerRole::Operator;
    }
    const bool hasUnknown = families.erase(OperatorFamily::Unknown) > 0;
    std::vector<LegendEntry> legend;
    legend.reserve(families.size() + 1);
    for (const OperatorFamily family : families)
        legend.push_back({theme.family(family), familyName(family)});
    if (hasUnknown) {
        legend.push_back(
            {theme.neutral, lacksOperators ? u"Kind unknown: open the report or model too"_s : u"Not an operator"_s});
    }
    return legend;
}

} // namespace

std::vector<double> rankingShares(const Statistics& statistics)
{
    if (ranksByWork(*statistics.trace))
        return workShares(*statistics.trace);
    std::vector<double> shares;
    shares.reserve(statistics.layers.size());
    for (const LayerStatistics& layer : statistics.layers)
        shares.push_back(layer.share);
    return shares;
}

LayerColors::LayerColors(const Statistics& statistics, ColorMode mode, const Theme& theme)
    : m_neutral(theme.neutral)
{
    if (mode == ColorMode::Time) {
        colorByShare(statistics, theme);
        return;
    }
    const Trace& trace = *statistics.trace;
    for (const LayerId layer : trace.layers.ids())
        m_colors.push_back(ofCategory(trace, layer, mode, theme));
    m_legend = mode == ColorMode::Kind ? familyLegend(trace, theme) : backendLegend(trace, theme);
}

void LayerColors::colorByShare(const Statistics& statistics, const Theme& theme)
{
    const bool byWork = ranksByWork(*statistics.trace);
    if (!byWork && !statistics.trace->has(Content::LayerTimes))
        return;
    // In a large network, nearly every layer has this one.
    const QColor coldest = ofShare(ColdestShare, theme);
    bool hasExcluded = false;
    for (Index layer = 0; const double share : rankingShares(statistics)) {
        const bool isExcluded =
            byWork ? !hasWorkShare(statistics, LayerId(layer)) : statistics.excludes(LayerId(layer));
        ++layer;
        hasExcluded |= isExcluded;
        m_colors.push_back(isExcluded ? theme.neutral : share <= ColdestShare ? coldest : ofShare(share, theme));
    }
    m_legend = {{coldest, u"≤0.1%"_s},
                {ofShare(0.01, theme), u"1%"_s},
                {ofShare(0.05, theme), u"5%"_s},
                {ofShare(1, theme), byWork ? u"≥25% of the work"_s : u"≥25% of the time"_s}};
    if (byWork && std::ranges::count(m_colors, theme.neutral) == std::ssize(m_colors))
        m_legend.clear();
    if (hasExcluded)
        m_legend.push_back({theme.neutral, byWork ? u"The whole work is unknown"_s : u"Not in the figures"_s});
}

QColor LayerColors::ofCategory(const Trace& trace, LayerId layer, ColorMode mode, const Theme& theme)
{
    return mode == ColorMode::Kind ? theme.family(coloredFamily(trace.layers[layer]))
                                   : theme.backend(trace.backendOf(layer));
}

// One fixed scale, so that a colour means the same in every network and file. It is logarithmic because the hottest
// layer has 5% in one network and 50% in the next.
QColor LayerColors::ofShare(double share, const Theme& theme)
{
    constexpr double Hottest = 0.25;
    const double position = std::log(std::max(share, ColdestShare) / ColdestShare) / std::log(Hottest / ColdestShare);
    return theme.heat(std::pow(position, 1.3));
}

} // namespace nnscope
