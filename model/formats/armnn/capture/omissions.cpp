// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/omissions.h"

#include "model/formats/armnn/problems.h"
#include "model/formats/armnn/runtime.h"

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
    addProblem(problems, {problem::AsyncInferences, asyncInferences, {armnn::name()}});
    addProblem(problems, {problem::UndescribedNetwork, undescribed});
    addProblem(problems, {problem::UnknownLayer, withoutLayer});
}

} // namespace nnscope
