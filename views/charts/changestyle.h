// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"
#include "views/common/graphoverlay.h"

/// How a change looks, the same in the table, the charts and the graph.
namespace nnscope {

QColor colorOf(ChangeStatus status, const Theme& theme);

/// The statuses that occur.
std::vector<LegendEntry> changeLegend(const NetworkComparison& comparison, const Theme& theme);

/// Such as `+1.20 ms (+35.0%)` or `+1.20 ms (added)`.
QString changeCaption(const LayerChange& layer);

/// What ran, whether under emulation, and which inferences are compared. What holds for both sides is said once.
QString comparedSides(const ComparedPair& pair);
/// Of those, what the side before does not share with the side after. It may be empty.
QStringList particularsBefore(const ComparedPair& pair);

QString changeToolTip(const ComparedPair& pair, const LayerChange& layer);

QString kindToolTip(const NetworkComparison& comparison, const KindChange& kind);

/// For the graph of the run after.
GraphOverlay changeOverlay(const ComparedPair& pair, const Theme& theme);

} // namespace nnscope
