// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"
#include "views/charts/plotstyle.h"

namespace nnscope {

struct RankedBar {
    QString name;
    double value = 0;
    QColor color;
    QString caption;
    QColor captionColor;
    double base = 0; ///< Where the bar begins. It ends at base + value.
    QString qualifier{}; ///< Such as `inferred`. It follows the name, however short that becomes.
    double reach = 0; ///< Its caption keeps clear of what the caller draws up to there.
};

/// Of a chart at its natural size.
constexpr int RankedBarPitch = 22;

/// How many bars to draw of those there are: ChartOptions::top, or else what the size has room for, or else `usual`.
/// Throws Error if the top ones cannot fit the size.
int barsToShow(const ChartOptions& options, std::size_t available, int usual);

/// Fills a styled plot of this size with level bars, the first at the top. Bar N lies at N on the yAxis.
void plotRankedBars(QCustomPlot& plot, const std::vector<RankedBar>& bars, QSize size);

} // namespace nnscope
