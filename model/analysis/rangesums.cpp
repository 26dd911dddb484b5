// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/rangesums.h"

#include "model/base/ratio.h"

#include <algorithm>
#include <cmath>

namespace nnscope {
namespace {

Nanos costWithin(const Trace& trace, const Execution& execution, TimeRange range)
{
    const TimeRange span = execution.span();
    const Nanos inside = std::min(span.end, range.end) - std::max(span.begin, range.begin);
    if (inside <= 0)
        return 0;
    const Nanos cost = trace.costOf(execution);
    return inside == span.length() ? cost : std::llround(static_cast<double>(cost) * ratioOf(inside, span.length()));
}

} // namespace

RangeSums sumsIn(const Trace& trace, TimeRange range, const std::stop_token& stop)
{
    RangeSums sums{range, IdList<Nanos, LayerId>(trace.layers.size())};
    const auto executionAt = [&](Index id) -> const Execution& { return trace.executions[ExecutionId(id)]; };
    for (const Workload& workload : trace.workloads) {
        if (!workload.layer || stop.stop_requested())
            continue;
        Nanos sum = 0;
        for (const Lane& lane : workload.executions.lanes) {
            const auto isBefore = [&](std::size_t at) { return executionAt(lane.ids[at]).span().end <= range.begin; };
            std::size_t first = firstPositionAfter(lane.ids.size(), isBefore);
            for (; first < lane.ids.size() && executionAt(lane.ids[first]).start < range.end; ++first)
                sum += costWithin(trace, executionAt(lane.ids[first]), range);
        }
        for (const Index id : workload.executions.overflow)
            sum += costWithin(trace, executionAt(id), range);
        sums.layers[*workload.layer] += sum;
        sums.total += sum;
    }
    return sums;
}

} // namespace nnscope
