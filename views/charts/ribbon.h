// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/inferencespans.h"
#include "model/analysis/compare/networkcomparison.h"
#include "views/charts/chart.h"

namespace nnscope {

/// Two inferences on one time axis, with a band between the two places of each row of their comparison.
struct Ribbon {
    struct Lane {
        const Trace& trace;
        const InferenceSpans& inference;
        QStringList captions; ///< The longest that fits is shown.
    };

    Lane upper;
    Lane lower;
    std::function<ChangeStatus(Index change)> statusOf;
    std::function<ChartTarget(Index change)> targetOf; ///< Without its area.
    bool hasBands = true;
};

/// Returns a target for each span that it drew, lane by lane from the left.
std::vector<ChartTarget> paintRibbon(QCPPainter& painter, QSize size, const Ribbon& ribbon, const Theme& theme);

} // namespace nnscope
