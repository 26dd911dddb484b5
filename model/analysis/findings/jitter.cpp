// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/difference.h"
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double JitterRatio = 1.5;
constexpr std::size_t ExaminedOutliers = 20;
constexpr double MainCause = 0.6;

/// For an inference whose extra time lies in several layers: in most of them alike, or in some.
void explainSpreadDelay(const NetworkFacts& facts, InferenceId inference, Finding& finding)
{
    constexpr double MostLayers = 2.0 / 3;
    constexpr double Unchanged = 1.25;
    constexpr double NamedPart = 0.9;
    std::vector<InferenceDifference::Row> rows = differenceFromTypical(facts.statistics, inference).rows;
    std::erase_if(rows, [&](const auto& row) {
        return row.typical == 0 || (std::abs(row.change()) < 2 * facts.trace.layers[*row.layer].rounding);
    });
    Nanos extra = 0;
    for (const auto& row : rows)
        extra += row.change();
    const double halfTheGrowth = 1 + ratioOf(extra, facts.figures.layerTime) / 2;
    const auto countFrom = [&](double factor) {
        return std::ranges::count_if(rows, [&](const auto& row) { return ratioOf(row.time, row.typical) >= factor; });
    };
    const QString place = u" In inference %1, "_s.arg(formatCount(facts.trace.inferences[inference].number + 1));
    const QString all = countOf(std::ssize(rows), "layer");
    if (const auto slowed = countFrom(std::max(halfTheGrowth, Unchanged));
        ratioOf(slowed, std::ssize(rows)) >= MostLayers) {
        finding.evidence += place + u"%1 of %2 were slow together."_s.arg(formatCount(slowed), all);
        finding.nextStep = u"Look at the machine: frequency scaling, heat, a move to a little core, or other load."_s;
        return;
    }

    Nanos named = 0;
    std::vector<double> factors;
    for (const auto& row : rows) {
        if (row.change() <= 0 || ratioOf(named, extra) >= NamedPart)
            continue;
        named += row.change();
        finding.layers.push_back(*row.layer);
        factors.push_back(ratioOf(row.time, row.typical));
    }
    if (factors.empty())
        return;
    const auto [least, most] = std::ranges::minmax(factors);
    finding.evidence += place
        + u"%1 of %2 took %3%4 as long, %5 more: %6. %7 did not get slower."_s.arg(
            formatCount(std::ssize(factors)), all,
            factors.size() > 1 ? formatTimes(least).section(u' ', 0, 0) + u" to "_s : QString(), formatTimes(most),
            formatDuration(named), facts.nameList(finding.layers),
            formatCount(std::ssize(rows) - countFrom(Unchanged)));
    finding.nextStep =
        u"Look on the timeline whether they ran one after another. If so, something else had the core for that while."_s;
}

/// Looks at the slowest outliers, and says where their extra time went.
void explainJitter(const NetworkFacts& facts, Finding& finding)
{
    const std::size_t examined = std::min(finding.inferences.size(), ExaminedOutliers);
    std::map<LayerId, Nanos> byLayer;
    Nanos extra = 0;
    Nanos inLayers = 0;
    Nanos inWorstLayers = 0;
    for (const InferenceId id : std::span(finding.inferences).first(examined)) {
        const InferenceDifference difference = differenceFromTypical(facts.statistics, id);
        extra += difference.whole;
        inLayers += difference.whole - difference.outside;
        Nanos worst = 0;
        for (const InferenceDifference::Row& row : difference.rows) {
            byLayer[*row.layer] += row.change();
            worst = std::max(worst, row.change());
        }
        inWorstLayers += worst;
    }

    const std::vector<LayerId> layers = largestFirst(byLayer, 1);
    if (layers.empty() || ratioOf(extra - inLayers, extra) >= MainCause) {
        finding.evidence += u" The extra time lies between the workloads."_s;
        finding.nextStep = u"Look for other work that takes the core or a lock from this thread."_s;
        return;
    }

    // A layer that fills most of any inference also gets most of a delay that hits all layers alike.
    const LayerId top = layers.front();
    const double topPart = ratioOf(byLayer[top], inLayers);
    const double usualPart = facts.statistics.layers[top].share;
    const double needed = std::max(MainCause, (1 + usualPart) / 2);
    if (topPart >= needed) {
        finding.layers = {top};
        finding.evidence += u" One layer was slow: %1 has %2 of the extra time."_s.arg(
            facts.nameList({top}), formatPercent(std::min(ratioOf(byLayer[top], extra), 1.0)));
        finding.nextStep = u"Check whether it depends on its data, allocates memory, or was interrupted."_s;
    } else if (ratioOf(inWorstLayers, inLayers) >= needed) {
        finding.evidence += u" One layer was slow each time, but not the same one."_s;
        finding.nextStep = u"That points to interruptions: pin the thread to a core, or raise its priority."_s;
    } else {
        explainSpreadDelay(facts, finding.inferences.front(), finding);
    }
}

// Totals do not say which inferences were slow. But their deviation tells whether the slowest was the only one.
std::optional<Finding> findJitterInTotals(const NetworkFacts& facts)
{
    constexpr double CalmDeviation = 0.1;
    constexpr double LeastEffect = 0.02;
    const Distribution& time = facts.figures.time;
    const Nanos others = time.usual();
    // A subgraph's stall is its main graph's too.
    if (ratioOf(time.max, others) < JitterRatio || time.max - others < NoticeableDelay
        || facts.trace.isInner(*facts.index))
        return {};
    // Among thousands of inferences one is always slow.
    if (ratioOf(time.typical - others, others) < LeastEffect && time.deviation < 2 * CalmDeviation * time.mean)
        return {};
    const auto count = static_cast<double>(time.count);
    const double squares = count * time.deviation * time.deviation
        - std::pow(static_cast<double>(time.max) - time.mean, 2) * count / (count - 1);
    const double deviationOfOthers = std::sqrt(std::max(squares, 0.0) / (count - 1));
    const bool isAlone = time.hasDeviation && deviationOfOthers <= CalmDeviation * static_cast<double>(others);
    const QString all = countOf(time.count, "inference");
    QString evidence = isAlone ? u"One of %1 stalled, and took %2. Without it the mean is %3, not %4."_s.arg(
                           all, formatDuration(time.max), formatDuration(others), formatDuration(time.typical))
                               : u"The %1 took from %2 to %3, with a mean of %4."_s.arg(all, formatDuration(time.min),
                                                                                        formatDuration(time.max),
                                                                                        formatDuration(time.typical));
    const Nanos calm = !isAlone && time.hasMedian ? std::min(time.median, others) : others;
    if (calm != others)
        evidence += u" The median is %1."_s.arg(formatDuration(calm));
    return Finding{.evidence = evidence,
                   .nextStep = u"The means include that. Run it again with the device quiet and cool."_s,
                   .cost = facts.costOfEach(time.typical - calm)};
}

} // namespace

std::optional<Finding> findJitter(const NetworkFacts& facts)
{
    if (facts.network.hasOnlyTotals())
        return findJitterInTotals(facts);
    const Distribution& time = facts.figures.time;
    const auto isSlow = [&](Nanos length) {
        return ratioOf(length, time.typical) >= JitterRatio && length - time.typical >= NoticeableDelay;
    };
    if (facts.figures.outliers == 0 || !isSlow(time.max))
        return {};

    std::vector<InferenceId> outliers;
    Nanos extra = 0;
    for (const InferenceId id : facts.network.inferences) {
        const Inference& inference = facts.trace.inferences[id];
        const Nanos length = inference.span().length();
        // A slow first inference is warm-up, even when it is counted.
        if (facts.statistics.isOutlier(inference) && isSlow(length) && inference.number > 0
            && facts.statistics.covers(inference)) {
            outliers.push_back(id);
            extra += length - time.typical;
        }
    }
    if (outliers.empty())
        return {};
    std::ranges::stable_sort(outliers, std::greater(),
                             [&](InferenceId id) { return facts.trace.inferences[id].span().length(); });

    const Inference& worst = facts.trace.inferences[outliers.front()];
    Finding finding{
        .evidence = u"%1 of %2 took far longer than the typical %3; inference %4 took %5."_s.arg(
            formatCount(std::ssize(outliers)), countOf(time.count, "inference"), formatDuration(time.typical),
            formatCount(worst.number + 1), formatDuration(worst.span().length())),
        .nextStep = facts.lacksGpuTimes
            ? u"Look for other users of the GPU; kernel times would show which layers were slow."_s
            : u"Look at the machine: frequency scaling, heat, or other load."_s,
        .cost = {meanOf(extra, time.count), extra},
    };
    if (facts.statistics.isInflated(*facts.index)) {
        finding.evidence =
            u"So many of %1 were slow that the typical %2 has stalls in it: the median is %3, and inference %4 took %5."_s
                .arg(countOf(time.count, "inference"), formatDuration(time.typical), formatDuration(time.median),
                     formatCount(worst.number + 1), formatDuration(worst.span().length()));
    }
    finding.inferences = std::move(outliers);
    if (!facts.lacksGpuTimes && !facts.operators.empty())
        explainJitter(facts, finding);
    return finding;
}

} // namespace nnscope
