// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/comparedpair.h"
#include "views/export/chart.h"

/// The one list of charts, for the window and the command line alike.
namespace nnscope {

enum class ChartId { Timeline, Graph, Layers, Inferences, Histogram, Counters, Changes, MedianInferences };

/// A row of the table. It has either `make` or `makeOfPair`.
struct ChartKind {
    enum Subject { OfNetwork = 1, OfInference = 2, OfLayer = 4 };
    enum RangeUse { LimitsFigures, Zooms };

    ChartId id{};
    QString name; ///< As `--chart` takes it.
    QString label; ///< For menus.
    int subjects = 0; ///< Which of the ChartOptions choose what it shows.
    RangeUse range = LimitsFigures; ///< Only a chart that zooms reads ChartOptions::range.
    ChartMaker make;
    ChartMaker makeBitmap; ///< Where the command line draws a PNG otherwise.
    Chart (*makeOfPair)(const ComparedPairPtr&, const QString& runs, const ChartOptions&) = nullptr;
};

/// In the order that `--help` lists them.
const std::vector<ChartKind>& chartTable();

/// A chart that the window can export: its row, and what a view has on screen.
struct ChartOffer : ChartKind {
    /// A `maker` takes the place of the row's. It holds what it needs of its view by value.
    ChartOffer(ChartId chart, std::function<ChartOptions()> onScreen, ChartMaker maker = {});

    std::function<ChartOptions()> currentOptions;
};

} // namespace nnscope
