// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/inferencechart.h"

#include "model/analysis/compare/againsttypical.h"
#include "model/base/error.h"
#include "model/text/format.h"
#include "views/charts/changestyle.h"
#include "views/charts/chartsubject.h"
#include "views/charts/ribbon.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

InferenceId inferenceToChart(const Statistics& statistics, NetworkId network, const ChartOptions& options)
{
    const NetworkStatistics& figures = statistics.networks[network];
    if (!figures.slowestInference) {
        throw Error(u"There is no typical inference to hold one against. The figures cover %1."_s.arg(
            statistics.describeCoverage(network)));
    }
    const InferenceId id = options.inference.valueOr(*figures.slowestInference);
    const Inference& inference = statistics.trace->inferences[id];
    const QString number = formatCount(inference.number + 1);
    if (!inference.network || statistics.isIncomplete(inference) || inference.executionCount == 0)
        throw Error(u"Inference %1 is incomplete, so it cannot be held against the typical one."_s.arg(number));
    if (figures.time.count == 1 && statistics.covers(inference))
        throw Error(u"Inference %1 is the only one that the figures cover, so it is the typical one."_s.arg(number));
    return id;
}

QString lengthOfLane(const InferenceSpans& inference, bool isEstimated)
{
    return formatDuration(inference.length) + (isEstimated ? u" (est.)"_s : QString());
}

ChartTarget targetAgainstTypical(const Trace& trace, const InferenceDifference::Row& row)
{
    const QString time = row.execution ? formatDuration(row.time) : u"Not run"_s;
    return {.description = u"%1\n%2 against the typical %3 (%4)"_s.arg(
                trace.layers[*row.layer].displayName, time, formatDuration(row.typical), formatChange(row.change())),
            .layers = {*row.layer}};
}

Ribbon ribbonAgainstTypical(const Trace& trace, const AgainstTypical& pair)
{
    const QString typical = u"Typical: "_s + lengthOfLane(pair.typical, pair.typical.estimated);
    const QString own =
        u"Inference %1: %2"_s.arg(formatCount(*pair.own.number + 1), lengthOfLane(pair.own, pair.typical.estimated));
    const bool isLaidOut = pair.isEndToEnd || pair.own.estimated;
    return {{trace,
             pair.typical,
             {typical + u", the layers' means laid end to end"_s, typical + u", means laid end to end"_s,
              typical + u", of means"_s}},
            {trace, pair.own,
             !isLaidOut            ? QStringList{own}
                 : pair.isEndToEnd ? QStringList{own + u", its layers laid end to end"_s, own + u", end to end"_s, own}
                                   : QStringList{own + u", placed by estimate"_s, own}},
            [&pair](Index row) { return pair.statuses[row]; },
            [&trace, &pair](Index row) { return targetAgainstTypical(trace, pair.difference.rows[row]); }};
}

/// It names where the extra time went, if most of it is in one place.
QString findingAgainstTypical(const Statistics& statistics, InferenceId id, const AgainstTypical& pair)
{
    const Trace& trace = *statistics.trace;
    const NetworkId network = *trace.inferences[id].network;
    const InferenceDifference& difference = pair.difference;
    QString lengths = findingOfInference(statistics, id);
    if (difference.whole <= 0 || difference.rows.empty() || !statistics.allowsConclusions(network))
        return lengths;
    const InferenceDifference::Row& largest = difference.rows.front();
    if (2 * difference.outside > difference.whole && difference.outside > largest.change()
        && statistics.outsideLayers(network) >= 0)
        return lengths + u", with %1 more outside the layers"_s.arg(formatDuration(difference.outside));
    if (2 * largest.change() > difference.whole && pair.statuses.front() == ChangeStatus::Slower)
        return lengths
            + u", with %1 more in %2"_s.arg(formatDuration(largest.change()), trace.layers[*largest.layer].label);
    return lengths;
}

} // namespace

Chart inferenceChart(const StatisticsPtr& statistics, const ChartOptions& options)
{
    const Trace& trace = *statistics->trace;
    trace.require(Content::Executions);
    const Theme& theme = options.theme();
    const NetworkId network = networkToChart(*statistics, options);
    const InferenceId id = inferenceToChart(*statistics, network, options);
    const auto pair = std::make_shared<const AgainstTypical>(againstTypical(*statistics, id));

    Chart chart = chartOfNetwork(*statistics, network, u"One inference against the typical one"_s);
    chart.finding = findingAgainstTypical(*statistics, id, *pair);
    chart.coverage = statistics->describeCoverage(network);
    const std::pair<ChangeStatus, QString> entries[]{
        {ChangeStatus::Slower, u"longer"_s}, {ChangeStatus::Faster, u"shorter"_s}, {ChangeStatus::Same, u"as usual"_s}};
    for (const auto& [status, label] : entries) {
        if (std::ranges::count(pair->statuses, status) > 0)
            chart.legend.push_back({colorOf(status, theme), label});
    }
    if (statistics->outsideLayers(network) > 0)
        chart.legend.push_back({theme.grid, u"in no layer"_s});
    chart.bodySize = {1000, 200};
    chart.paintBody = [statistics, pair, &theme](QCPPainter& painter, QSize size, bool) {
        return paintRibbon(painter, size, ribbonAgainstTypical(*statistics->trace, *pair), theme);
    };
    return chart;
}

} // namespace nnscope
