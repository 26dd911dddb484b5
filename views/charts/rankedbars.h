// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/plotstyle.h"

namespace nnscope {

struct RankedBar {
    QString name;
    double value = 0;
    QColor color;
    QString caption;
    QColor captionColor;
    double base = 0; ///< Where the bar begins. It ends at base + value.
};

/// Fills a styled plot of this width with level bars, the first at the top. Bar N lies at N on the yAxis.
void plotRankedBars(QCustomPlot& plot, const std::vector<RankedBar>& bars, int width);

} // namespace nnscope
