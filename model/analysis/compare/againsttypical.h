// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/inferencespans.h"
#include "model/analysis/compare/networkcomparison.h"
#include "model/analysis/difference.h"

namespace nnscope {

/// One inference beside its network's typical one. A span's `change` is an Index into the rows of `difference`.
struct AgainstTypical {
    InferenceDifference difference;
    std::vector<ChangeStatus> statuses{}; ///< For each of those rows.
    InferenceSpans typical{}; ///< The layers' means laid end to end, in the order in which they ran in the other.
    InferenceSpans own{};
    /// Where a layer's time is not that of its spans, as on a GPU or around a loop, `own` is laid end to end too.
    bool isEndToEnd = false;
};

/// The inference is complete, and its network has a typical one.
AgainstTypical againstTypical(const Statistics& statistics, InferenceId inference);

} // namespace nnscope
