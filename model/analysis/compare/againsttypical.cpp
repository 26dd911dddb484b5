// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/againsttypical.h"

#include "model/base/ratio.h"

#include <algorithm>
#include <numeric>

namespace nnscope {
namespace {

/// A change stands out if it is large for the inference, or large for the layer and not negligible for the inference.
ChangeStatus statusAgainstTypical(const InferenceDifference::Row& row, Nanos typicalInference)
{
    constexpr double LargeForInference = 0.05;
    constexpr double LargeForLayer = 0.25;
    constexpr double Negligible = 0.001;
    const Nanos size = std::abs(row.change());
    const double ofInference = ratioOf(size, typicalInference);
    const bool isLargeForLayer = row.typical == 0 || ratioOf(size, row.typical) >= LargeForLayer;
    if (ofInference < (isLargeForLayer ? Negligible : LargeForInference))
        return ChangeStatus::Same;
    return row.change() > 0 ? ChangeStatus::Slower : ChangeStatus::Faster;
}

std::vector<InferenceSpans::Span> laidEndToEnd(const std::vector<InferenceDifference::Row>& rows,
                                               const std::vector<Index>& order, Nanos InferenceDifference::Row::*time)
{
    std::vector<InferenceSpans::Span> spans;
    Nanos reached = 0;
    for (const Index row : order) {
        if (const Nanos length = rows[row].*time; length > 0) {
            spans.push_back({{reached, reached + length}, rows[row].layer, row});
            reached += length;
        }
    }
    return spans;
}

} // namespace

AgainstTypical againstTypical(const Statistics& statistics, InferenceId inference)
{
    const Trace& trace = *statistics.trace;
    const NetworkStatistics& figures = statistics.networks[*trace.inferences[inference].network];
    AgainstTypical result{differenceFromTypical(statistics, inference)};
    const std::vector<InferenceDifference::Row>& rows = result.difference.rows;
    std::vector<Maybe<Index>> rowOfLayer(trace.layers.size());
    for (Index row = 0; row < rows.size(); ++row) {
        rowOfLayer[*rows[row].layer] = row;
        result.statuses.push_back(statusAgainstTypical(rows[row], figures.time.typical));
    }
    result.own = spansOfInference(trace, inference, rowOfLayer);

    std::vector<Nanos> starts(rows.size(), std::numeric_limits<Nanos>::max());
    std::vector<Nanos> wallClock(rows.size());
    for (const InferenceSpans::Span& span : result.own.spans) {
        if (span.change) {
            starts[*span.change] = std::min(starts[*span.change], span.time.begin);
            wallClock[*span.change] += span.time.length();
        }
    }
    std::vector<Index> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Index row) { return starts[row]; });

    result.typical = {.length = figures.time.typical,
                      .estimated = figures.estimated,
                      .spans = laidEndToEnd(rows, order, &InferenceDifference::Row::typical)};
    result.isEndToEnd = !std::ranges::equal(wallClock, rows, {}, {}, &InferenceDifference::Row::time);
    if (result.isEndToEnd)
        result.own.spans = laidEndToEnd(rows, order, &InferenceDifference::Row::time);
    return result;
}

} // namespace nnscope
