// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// What is selected. The wider things are filled in: an execution comes with its workload, layer, inference and
/// network, as far as they are known.
struct Selected {
    Maybe<NetworkId> network{};
    Maybe<LayerId> layer{};
    Maybe<WorkloadId> workload{};
    Maybe<InferenceId> inference{};
    Maybe<ExecutionId> execution{};
    Maybe<Index> other{}; ///< Into Trace::others.

    static Selected ofNetwork(Maybe<NetworkId> network);
    static Selected ofLayer(const Trace& trace, Maybe<LayerId> layer);
    static Selected ofWorkload(const Trace& trace, WorkloadId workload);
    static Selected ofInference(const Trace& trace, Maybe<InferenceId> inference);
    static Selected ofExecution(const Trace& trace, ExecutionId execution);

    bool operator==(const Selected&) const = default;
};

} // namespace nnscope
