// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/report.h"

#include <algorithm>

namespace nnscope::armnn {

const Event* Profile::execute() const
{
    const auto found = std::ranges::find_if(inference.children, &Event::holdsWorkloads);
    return found == inference.children.end() ? nullptr : &*found;
}

void Profile::adoptWorkloads(std::vector<Event> workloads)
{
    std::erase_if(workloads, [](const Event& event) { return !event.isWorkload(); });
    Event untimed{.name = "Execute"};
    for (const Event& workload : workloads) {
        while (untimed.durations.size() < workload.durations.size()) {
            untimed.starts.append(Series::Missing);
            untimed.durations.append(Series::Missing);
        }
    }
    inference = {.durations = untimed.durations, .starts = untimed.starts};
    untimed.children = std::move(workloads);
    inference.children.push_back(std::move(untimed));
    lacksWorkloads = true;
}

} // namespace nnscope::armnn
