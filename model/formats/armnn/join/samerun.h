// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QHash>

namespace nnscope {

struct InferencePair {
    InferenceId inReport{};
    InferenceId inCapture{};
    Nanos offset = 0; ///< From the report's clock to the capture's, during this inference.
};

/// A network of a report and a network of a capture that recorded the same work.
struct RunMatch {
    NetworkId reportNetwork{};
    NetworkId captureNetwork{};
    bool byGuid = false; ///< Otherwise by order.
    QHash<LayerId, LayerId> captureLayerOf; ///< By the report's layer.
    std::vector<InferencePair> inferences; ///< In time order. Empty if only the structure is the same.
};

/// Pairs the layers by workload GUID, and those without one by order. Returns nothing if the structures differ.
std::optional<RunMatch> matchLayers(const Trace& capture, NetworkId captureNetwork, const Trace& report,
                                    NetworkId reportNetwork);

/// Fills in RunMatch::inferences if both are of one run. GUIDs cannot tell, since a program gives out the same ones
/// each time. Times can: in one run, each event of the report lies inside its execution in the capture.
void matchInferences(const Trace& capture, const Trace& report, RunMatch& match);

/// The executions of two inferences that are of the same layer, as (report's, capture's).
std::vector<std::pair<ExecutionId, ExecutionId>> pairExecutions(const Trace& capture, const Trace& report,
                                                                const RunMatch& match, const InferencePair& inferences);

} // namespace nnscope
