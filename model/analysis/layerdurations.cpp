// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/layerdurations.h"

namespace nnscope {
namespace {

void fillDurationPoints(LayerDurations& durations, const Statistics& statistics, LayerId layer,
                        const std::stop_token& stop)
{
    using Point = LayerDurations::Point;
    constexpr std::uint64_t Stretches = 300;
    const Trace& trace = *statistics.trace;
    const auto forEachPoint = [&](const auto& visit) {
        const auto visitRun = [&](ExecutionId id) {
            const Execution& execution = trace.executions[id];
            if (execution.inference)
                visit(Point{trace.inferences[*execution.inference].number, trace.costOf(execution), id});
        };
        statistics.forEachCovered(layer, visitRun, stop);
    };

    Index first = std::numeric_limits<Index>::max();
    Index last = 0;
    forEachPoint([&](const Point& point) {
        first = std::min(first, point.inferenceNumber);
        last = std::max(last, point.inferenceNumber);
    });
    std::vector<std::pair<Point, Point>> extremes(Stretches);
    forEachPoint([&](const Point& point) {
        auto& [fastest, slowest] = extremes[(point.inferenceNumber - first) * Stretches / (last - first + 1)];
        if (!fastest.execution || point.duration < fastest.duration)
            fastest = point;
        if (!slowest.execution || point.duration > slowest.duration)
            slowest = point;
    });
    for (const auto& [fastest, slowest] : extremes) {
        if (fastest.execution)
            durations.points.push_back(fastest);
        if (slowest.execution != fastest.execution)
            durations.points.push_back(slowest);
    }
    std::ranges::stable_sort(durations.points, {}, &Point::inferenceNumber);
}

} // namespace

LayerDurations layerDurations(const Statistics& statistics, LayerId layer, const std::stop_token& stop)
{
    LayerDurations durations(statistics.layers[layer].time);
    if (durations.time.hasSpread) {
        const Trace& trace = *statistics.trace;
        statistics.forEachCovered(
            layer, [&](ExecutionId id) { durations.add(trace.costOf(trace.executions[id]), id); }, stop);
        fillDurationPoints(durations, statistics, layer, stop);
    }
    return durations;
}

} // namespace nnscope
