// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/document/selection.h"
#include "views/common/theme.h"

namespace nnscope {

struct LegendEntry {
    QColor color;
    QString label;
};

/// For each layer, its share of its network's time, or without times of its work.
std::vector<double> rankingShares(const Statistics& statistics);

/// The colour of each layer, the same in every view. Making one costs as much as there are layers.
class LayerColors {
public:
    LayerColors() = default;
    LayerColors(const Statistics& statistics, ColorMode mode, const Theme& theme);

    /// Neutral without a layer.
    QColor of(Maybe<LayerId> layer) const { return layer.isIn(m_colors) ? m_colors[*layer] : m_neutral; }

    /// The backends, the families, or steps of the share of time from cold to hot. Without times, work takes their
    /// place.
    const std::vector<LegendEntry>& legend() const { return m_legend; }

    /// The colour for any share of a network's time, such as that of a group of layers.
    static QColor ofShare(double share, const Theme& theme);

    /// The colour of a layer in a mode other than Time, which needs no figures.
    static QColor ofCategory(const Trace& trace, LayerId layer, ColorMode mode, const Theme& theme);

private:
    void colorByShare(const Statistics& statistics, const Theme& theme);

    std::vector<QColor> m_colors;
    std::vector<LegendEntry> m_legend;
    QColor m_neutral;
};

} // namespace nnscope
