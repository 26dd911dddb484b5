// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double JitterRatio = 1.5;
constexpr std::size_t ExaminedOutliers = 20;
constexpr double MainCause = 0.6;

/// Looks at the slowest outliers, and says where their extra time went.
void explainJitter(const NetworkFacts& facts, Finding& finding)
{
    const std::size_t examined = std::min(finding.inferences.size(), ExaminedOutliers);
    std::map<Index, Nanos> byLayer;
    Nanos extra = 0;
    Nanos inLayers = 0;
    Nanos inWorstLayers = 0;
    for (std::size_t position = 0; position < examined; ++position) {
        const Index id = finding.inferences[position];
        extra += facts.trace.inferences[id].span().length() - facts.figures.time.median;
        Nanos worst = 0;
        for (const auto& [layer, delay] : facts.delaysIn(id)) {
            byLayer[layer] += delay;
            inLayers += delay;
            worst = std::max(worst, delay);
        }
        inWorstLayers += worst;
    }

    const std::vector<Index> layers = largestFirst(byLayer, 1);
    if (layers.empty() || ratioOf(extra - inLayers, extra) >= MainCause) {
        finding.evidence += u" The extra time lies between the workloads."_s;
        finding.nextStep = u"Look for other work that takes the core or a lock from this thread."_s;
        return;
    }

    // A layer that fills most of any inference also gets most of a delay that hits all layers alike.
    const Index top = layers.front();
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
        finding.evidence += u" All layers were slow together, not one in particular."_s;
        finding.nextStep = u"Look at the machine: frequency scaling, heat, a move to a little core, or other load."_s;
    }
}

} // namespace

std::optional<Finding> findJitter(const NetworkFacts& facts)
{
    const Distribution& time = facts.figures.time;
    const auto isSlow = [&](Nanos length) {
        return ratioOf(length, time.median) >= JitterRatio && length - time.median >= NoticeableDelay;
    };
    if (facts.figures.outliers == 0 || !isSlow(time.max))
        return {};

    std::vector<Index> outliers;
    Nanos extra = 0;
    for (const Index id : facts.network.inferences) {
        const Inference& inference = facts.trace.inferences[id];
        const Nanos length = inference.span().length();
        // A slow first inference is warm-up, even when it is counted.
        if (length > facts.figures.outlierAbove && isSlow(length) && inference.number > 0
            && facts.statistics.covers(inference)) {
            outliers.push_back(id);
            extra += length - time.median;
        }
    }
    if (outliers.empty())
        return {};
    std::ranges::stable_sort(outliers, std::greater(),
                             [&](Index id) { return facts.trace.inferences[id].span().length(); });

    const Inference& worst = facts.trace.inferences[outliers.front()];
    Finding finding{
        .evidence = u"%1 of %2 took far longer than the median of %3, by %4 in all; inference %5 took %6."_s.arg(
            formatCount(std::ssize(outliers)), countOf(time.count, "inference"), formatDuration(time.median),
            formatDuration(extra), formatCount(worst.number + 1), formatDuration(worst.span().length())),
        .nextStep = facts.lacksGpuTimes
            ? u"Look for other users of the GPU; kernel times would show which layers were slow."_s
            : u"Look at the machine: frequency scaling, heat, or other load."_s,
        .atStake = extra,
    };
    finding.inferences = std::move(outliers);
    if (!facts.lacksGpuTimes && !facts.operators.empty())
        explainJitter(facts, finding);
    return finding;
}

} // namespace nnscope
