// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/changeinterval.h"

/// Load on a machine slows all layers alike, so a layer is judged by its time beside the others' in the same run.
namespace nnscope {

/// A smaller change of a layer is not flagged.
constexpr double LeastLayerRatio = 1.1;
bool isLargeChange(double relative);

/// In nanoseconds: a layer's change below this does not matter to an inference of that length.
double leastLayerChange(double inference, std::size_t layers);

/// For each layer and run, how slow the other costly layers were in that run against their own medians, in logarithms.
/// It is 0 where there are no others.
std::vector<LogTimes> loadBeside(const std::vector<LogTimes>& layers);

/// One layer in some runs.
struct LayerRuns {
    LogSpan times;
    LogSpan load; ///< From loadBeside().
};

LogTimes withoutLoad(LayerRuns runs);

struct LayerEvidence {
    ChangeInterval beside;
    /// 1 if the layer got slower beyond doubt and by enough to matter, -1 if faster, and otherwise 0.
    int direction = 0;
};

/// `tests` and `leastSpread` are as for changeBetween(), and it is unset where that is.
std::optional<LayerEvidence> evidenceOf(LayerRuns before, LayerRuns after, double tests, double leastChange,
                                        std::optional<double> leastSpread = {});

} // namespace nnscope
