// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// What is selected. The wider things are filled in: an execution comes with its workload, layer, inference and
/// network, as far as they are known.
struct Selected {
    Index network = NoIndex;
    Index layer = NoIndex;
    Index workload = NoIndex;
    Index inference = NoIndex;
    Index execution = NoIndex;
    Index other = NoIndex; ///< Into Trace::others.

    static Selected ofNetwork(Index network);
    static Selected ofLayer(const Trace& trace, Index layer);
    static Selected ofWorkload(const Trace& trace, Index workload);
    static Selected ofInference(const Trace& trace, Index inference);
    static Selected ofExecution(const Trace& trace, Index execution);

    bool operator==(const Selected&) const = default;
};

} // namespace nnscope
