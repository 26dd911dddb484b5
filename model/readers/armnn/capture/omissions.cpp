// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/capture/omissions.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::int64_t countAsyncInferences(const Trace& snapshot, bool atEnd)
{
    std::int64_t async = 0;
    for (std::size_t id = 0; id < snapshot.inferences.size(); ++id) {
        const Inference& inference = snapshot.inferences[id];
        async += inference.isEstimated() || (inference.finished && inference.executionCount == 0 && atEnd) ? 1 : 0;
    }
    return async;
}

void addOmissions(Trace& snapshot, std::int64_t asyncInferences)
{
    std::int64_t withoutLayer = 0;
    for (const Workload& workload : snapshot.workloads)
        withoutLayer += workload.layer == NoIndex ? workload.tally.count : 0;
    const auto undescribed = std::ranges::count(snapshot.networks, false, &Network::isDescribed);

    std::vector<Problem>& problems = snapshot.problems;
    addProblem(problems,
               {u"async-inferences"_s, asyncInferences,
                u"Inferences ran asynchronously. Arm NN times them before any work is done, and never sends "
                "their last executions. Their length is estimated from the executions that did arrive, and the "
                "last layers may have no figures."_s});
    addProblem(problems,
               {u"undescribed-network"_s, undescribed,
                u"Inferences name a network that was never described: it was loaded while reporting was off, or "
                "its packets were lost. Its layers are unknown."_s});
    addProblem(problems,
               {u"unknown-layer"_s, withoutLayer,
                u"Some executions belong to no known layer, as those of imported outputs do. They are on the "
                "timeline, but in no layer's figures."_s});
}

} // namespace nnscope
