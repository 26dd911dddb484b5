// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

/// The one list of charts, for the window and the command line alike.
namespace nnscope {

/// A row of the table.
struct ChartKind {
    enum Subject { OfNetwork = 1, OfInference = 2, OfLayer = 4 };
    enum RangeUse { LimitsFigures, Zooms };
    enum Home { OwnView, Panel };

    ChartId id{};
    QString name; ///< As `--chart` takes it.
    QString label; ///< For menus.
    int subjects = 0; ///< Which of the ChartOptions choose what it shows.
    RangeUse range = LimitsFigures; ///< Only a chart that zooms reads ChartOptions::range.
    ChartMaker make; ///< Empty for a chart of several runs, which only a comparison or a trend can offer.
    ChartMaker makeBitmap; ///< Where the command line draws a PNG otherwise.
    Home home = OwnView; ///< Where the window shows it.
};

/// In the order that `--help` lists them.
const std::vector<ChartKind>& chartTable();

const ChartKind& kindOf(const ChartOffer& offer);

/// The offer's own, or else its row's.
ChartMaker makerOf(const ChartOffer& offer);

} // namespace nnscope
