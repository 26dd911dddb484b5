// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/layercolors.h"

#include <cmath>
#include <set>

namespace nnscope {

LayerColors::LayerColors(const Statistics& statistics, ColorMode mode, const Theme& theme)
    : m_neutral(theme.neutral)
{
    const std::vector<Layer>& layers = statistics.trace->layers;
    m_colors.reserve(layers.size());
    if (mode == ColorMode::Time && !statistics.trace->has(Content::LayerTimes)) {
        m_colors.resize(layers.size(), theme.neutral);
        return;
    }
    if (mode == ColorMode::Time) {
        for (const LayerStatistics& layer : statistics.layers)
            m_colors.push_back(ofShare(layer.share, theme));
        m_legend = {{ofShare(0, theme), QStringLiteral("≤0.1%")},
                    {ofShare(0.01, theme), QStringLiteral("1%")},
                    {ofShare(0.05, theme), QStringLiteral("5%")},
                    {ofShare(1, theme), QStringLiteral("≥25% of the time")}};
        return;
    }
    std::set<QString> backends;
    for (const Layer& layer : layers) {
        m_colors.push_back(theme.backend(statistics.trace->backendNamed(layer.backend)));
        backends.insert(layer.backend);
    }
    for (const QString& backend : backends)
        m_legend.push_back({theme.backend(statistics.trace->backendNamed(backend)),
                            backend.isEmpty() ? QStringLiteral("No backend") : backend});
}

// One fixed scale, so that a colour means the same in every network and file. It is logarithmic because the hottest
// layer has 5% in one network and 50% in the next.
QColor LayerColors::ofShare(double share, const Theme& theme)
{
    constexpr double Coldest = 0.001;
    constexpr double Hottest = 0.25;
    const double position = std::log(std::max(share, Coldest) / Coldest) / std::log(Hottest / Coldest);
    return theme.heat(std::pow(position, 1.3));
}

} // namespace nnscope
