// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/join/join.h"

#include "model/formats/join/modeljoin.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

void joinDescription(Trace& snapshot, const Trace& description)
{
    if (description.has(Content::Model))
        joinModel(snapshot, description.networks.front().model);
    else
        description.run.runtime.joinGraph(snapshot, description);
    // A copy, since the join replaces the trace that holds it.
    if (const auto joinHost = snapshot.run.joinHost; joinHost && description.has(Content::Model))
        joinHost(snapshot, description.networks.front().model);
    snapshot.run.inputs += description.run.inputs;
    snapshot.run.inputs.removeDuplicates();
    TraceWriter::finishStructure(snapshot);
}

} // namespace nnscope
