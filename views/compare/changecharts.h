// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"
#include "views/charts/chart.h"

/// The charts of a comparison. The window and the export paint them through the same functions.
namespace nnscope {

/// Where a chart drew a change, which is an Index into NetworkComparison::layers.
struct ChangeArea {
    QRectF rectangle;
    Index change;
    QString toolTip{}; ///< In place of that of the change.
};

struct ChangeScene {
    const ComparedPair& pair;
    const Theme& theme;
    QSize size;
    Index current = NoIndex;
};

using ChangePainter = std::vector<ChangeArea> (*)(QCPPainter&, const ChangeScene&);

/// From the whole inference before to the whole after, in a step for each kind. A kind stands for its largest row.
std::vector<ChangeArea> paintDifference(QCPPainter& painter, const ChangeScene& scene);

/// A bar for each of as many of the largest changes as fit.
std::vector<ChangeArea> paintLargestChanges(QCPPainter& painter, const ChangeScene& scene);

/// The median inference before above the one after, on one time axis, with bands between the layers that changed.
std::vector<ChangeArea> paintMedianInferences(QCPPainter& painter, const ChangeScene& scene);

/// Empty if there are any.
QString whyNoMedianInferences(const ComparedPair& pair);

} // namespace nnscope
