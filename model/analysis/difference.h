// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// One inference against its network's typical one. The rows' changes and `outside` add up to `whole`.
struct InferenceDifference {
    struct Row {
        Maybe<LayerId> layer{};
        Maybe<ExecutionId> execution{}; ///< Its last there, or none if it did not run.
        Nanos time = 0;
        Nanos typical = 0;

        Nanos change() const { return time - typical; }
    };

    std::vector<Row>
        rows; ///< One for each layer that has a time in either. The largest change first, whatever its sign.
    Nanos outside = 0; ///< The change of the time in no layer.
    Nanos whole = 0;
};

/// Without a typical inference, it is held against nothing.
InferenceDifference differenceFromTypical(const Statistics& statistics, InferenceId inference);

} // namespace nnscope
