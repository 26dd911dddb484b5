// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/analysis/runbuilder.h"

#include "tests/support/armnnwriter.h"

using namespace Qt::StringLiterals;

namespace nnscope::test {

PlannedNetwork evenNetwork(int count, const QString& backend)
{
    PlannedNetwork network;
    for (int layer = 0; layer < count; ++layer)
        network.layers.push_back({u"layer%1"_s.arg(layer), 1000, backend});
    return network;
}

StatisticsPtr runOf(const std::vector<PlannedNetwork>& networks, const std::function<void(TraceWriter&)>& edit)
{
    ArmnnWriter writer;
    const Index thread = writer.thread(1);
    Nanos now = 0;
    std::uint64_t guid = 0;
    for (const PlannedNetwork& plan : networks) {
        const NetworkId network = writer.addNetwork(++guid);
        std::vector<WorkloadId> workloads;
        for (const PlannedLayer& planned : plan.layers) {
            const LayerId layer = writer.addLayer(network, ++guid, planned.name);
            writer.trace().layers[layer].details.kind = planned.kind;
            workloads.push_back(writer.addWorkload(layer, ++guid, planned.backend));
        }
        for (int number = 0; number < plan.inferences; ++number) {
            const InferenceId inference = writer.addInference(++guid);
            writer.assignInference(inference, network);
            writer.startInference(inference, now, thread);
            for (std::size_t layer = 0; layer < plan.layers.size(); ++layer) {
                const Nanos time = std::llround(plan.layers[layer].microseconds * 1000 * plan.factor(number, layer));
                if (time >= 0)
                    writer.addExecution({now, now + time}, thread, workloads[layer], inference);
                now += std::abs(time) + std::llround(plan.gapMicroseconds * 1000);
            }
            writer.finishInference(inference, now++);
        }
    }
    if (edit)
        edit(writer);
    writer.settle();
    return computeStatistics(writer.snapshot());
}

Side sideOf(const std::vector<StatisticsPtr>& runs)
{
    Side side{.trace = nullptr, .title = u"side"_s, .coverage = Coverage()};
    for (const StatisticsPtr& run : runs)
        side.runs.push_back(measuredRun(run, {}, u"run%1"_s.arg(side.runs.size() + 1)));
    return side;
}

ComparisonPtr comparisonOf(const Side& before, const Side& after, const GateLimits& limits)
{
    return compareSides(pairSides(before, after, {}), limits);
}

NetworkComparison compareRuns(const StatisticsPtr& before, const StatisticsPtr& after, const GateLimits& limits)
{
    return comparisonOf(sideOf({before}), sideOf({after}), limits)->networks.front();
}

} // namespace nnscope::test
