// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

namespace nnscope {

/// A row of the one list of charts, for the window, the page and the command line alike.
struct ChartKind {
    enum Source { OfRun = 1, OfComparison = 2, OfTrend = 4, OfRanking = 8 };
    enum Subject { OfNetwork = 1, OfInference = 2, OfLayer = 4, OfTop = 8 };
    enum RangeUse { LimitsFigures, Zooms };
    /// Where it appears unasked, beside the export. With neither, a view or the page places it by name.
    enum Showing { InOwnView = 0, InPanel = 1, OnPage = 2 };

    QString name; ///< As `--chart` takes it.
    QString label; ///< For menus.
    ChartMaker make;
    QFlags<Source> sources = OfRun;
    QFlags<Showing> places{InPanel, OnPage};
    QFlags<Subject> subjects = OfNetwork; ///< Which of the ChartOptions choose what it shows.
    RangeUse range = LimitsFigures; ///< Only a chart that zooms reads ChartOptions::range.
    ChartMaker makeBitmap{}; ///< Where the command line draws a PNG otherwise.

    /// Whether it has ranked bars or rows, which a timeline has only when it is arranged by layer.
    bool takesTop(const ChartOptions& options) const;
};

/// In the order that `--help` lists them.
const std::vector<ChartKind>& chartTable();
/// There must be one of that name.
const ChartKind& chartNamed(const QString& name);
QStringList chartNames(ChartKind::Source source);
/// The offer's own, or else its row's.
ChartMaker makerOf(const ChartOffer& offer);

} // namespace nnscope
