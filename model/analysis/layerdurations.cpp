// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/layerdurations.h"

#include <cmath>

namespace nnscope {
namespace {

void fillDurationBins(LayerDurations& durations, const Statistics& statistics, Index layer, const std::stop_token& stop)
{
    const Distribution& time = durations.time;
    const Nanos usualEnd =
        std::min(time.p95 + (time.p95 - time.min), time.upperQuartile + 8 * (time.upperQuartile - time.lowerQuartile));
    durations.lastBinIsOpen = time.max > usualEnd && usualEnd > time.min;
    const auto begin = static_cast<double>(time.min);
    const auto length = static_cast<double>((durations.lastBinIsOpen ? usualEnd : time.max) - time.min);
    const double count =
        length > 0 ? std::clamp(std::ceil(2 * std::sqrt(static_cast<double>(time.count))), 8.0, 40.0) : 1;
    const double width = length > 0 ? length / count : 1;
    const auto closedBins = static_cast<std::size_t>(count);
    for (std::size_t bin = 0; bin < closedBins + (durations.lastBinIsOpen ? 1 : 0); ++bin)
        durations.bins.push_back(
            {begin + width * static_cast<double>(bin), begin + width * static_cast<double>(bin + 1)});

    const Trace& trace = *statistics.trace;
    std::vector<Nanos> slowest(durations.bins.size(), -1);
    const auto visitRun = [&](Index id) {
        const Nanos cost = trace.costOf(trace.executions[id]);
        const std::size_t bin = durations.lastBinIsOpen && cost > usualEnd
            ? closedBins
            : static_cast<std::size_t>(std::clamp((static_cast<double>(cost) - begin) / width, 0.0, count - 1));
        ++durations.bins[bin].count;
        if (cost > slowest[bin]) {
            slowest[bin] = cost;
            durations.bins[bin].slowest = id;
        }
    };
    statistics.forEachCovered(layer, visitRun, stop);
}

void fillDurationPoints(LayerDurations& durations, const Statistics& statistics, Index layer,
                        const std::stop_token& stop)
{
    using Point = LayerDurations::Point;
    constexpr std::uint64_t Stretches = 300;
    const Trace& trace = *statistics.trace;
    const auto forEachPoint = [&](const auto& visit) {
        const auto visitRun = [&](Index id) {
            const Execution& execution = trace.executions[id];
            if (execution.inference != NoIndex)
                visit(Point{trace.inferences[execution.inference].number, trace.costOf(execution), id});
        };
        statistics.forEachCovered(layer, visitRun, stop);
    };

    Index first = NoIndex;
    Index last = 0;
    forEachPoint([&](const Point& point) {
        first = std::min(first, point.inferenceNumber);
        last = std::max(last, point.inferenceNumber);
    });
    std::vector<std::pair<Point, Point>> extremes(Stretches);
    forEachPoint([&](const Point& point) {
        auto& [fastest, slowest] = extremes[(point.inferenceNumber - first) * Stretches / (last - first + 1)];
        if (fastest.execution == NoIndex || point.duration < fastest.duration)
            fastest = point;
        if (slowest.execution == NoIndex || point.duration > slowest.duration)
            slowest = point;
    });
    for (const auto& [fastest, slowest] : extremes) {
        if (fastest.execution != NoIndex)
            durations.points.push_back(fastest);
        if (slowest.execution != fastest.execution)
            durations.points.push_back(slowest);
    }
    std::ranges::stable_sort(durations.points, {}, &Point::inferenceNumber);
}

} // namespace

LayerDurations layerDurations(const Statistics& statistics, Index layer, const std::stop_token& stop)
{
    LayerDurations durations{.time = statistics.layers[layer].time};
    if (durations.time.hasSpread) {
        fillDurationBins(durations, statistics, layer, stop);
        fillDurationPoints(durations, statistics, layer, stop);
    }
    return durations;
}

} // namespace nnscope
