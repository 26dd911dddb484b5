// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/difference.h"
#include "model/analysis/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double WarmUpRatio = 2;
constexpr Nanos NamedPartOfWarmUp = 20; ///< A layer or kernel is named if it has a twentieth of the extra time.

QString describeOneOffKernels(const NetworkFacts& facts, Nanos extra)
{
    Nanos total = 0;
    std::map<QString, Nanos> times;
    for (const LayerId layer : facts.operators) {
        for (const Kernel& kernel : facts.trace.layers[layer].details.kernels) {
            if (!kernel.durations.empty() && (kernel.durations.size() == 1 || kernel.durations[1] == 0)) {
                times[kernel.name] += kernel.durations[0];
                total += kernel.durations[0];
            }
        }
    }
    if (total * NamedPartOfWarmUp < extra)
        return {};
    const auto largest = std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
    return u" Kernels that run only once take %1, above all %2."_s.arg(formatDuration(total),
                                                                       printable(largest->first));
}

} // namespace

std::optional<Finding> findWarmUp(const NetworkFacts& facts)
{
    const InferenceId id = facts.network.inferences[0];
    const Inference& first = facts.trace.inferences[id];
    const std::optional<TimeRange>& range = facts.statistics.coverage.range;
    if (facts.statistics.isIncomplete(first) || (range && !range->contains(first.span().begin)))
        return {};
    const Nanos length = first.span().length();
    const Nanos usual = facts.figures.time.typical;
    const Nanos extra = length - usual;
    if (ratioOf(length, usual) < WarmUpRatio || extra < NoticeableDelay || length < facts.figures.time.p95)
        return {};

    const InferenceDifference difference = differenceFromTypical(facts.statistics, id);
    std::map<LayerId, Nanos> delays;
    for (const InferenceDifference::Row& row : difference.rows)
        delays[*row.layer] = row.change();
    std::vector<LayerId> layers;
    if (!facts.lacksGpuTimes)
        layers = largestFirst(delays, extra / NamedPartOfWarmUp);
    Nanos inLayers = 0;
    for (const LayerId layer : layers)
        inLayers += delays.at(layer);

    const Nanos outside = length - first.busy - facts.figures.idle;
    QString where;
    if (outside > extra / 2 && !facts.network.layers.empty())
        where = u", %1 of it outside the workloads"_s.arg(formatDuration(std::min(outside, extra)));
    else if (!layers.empty())
        where = u", %1 of it in %2"_s.arg(formatDuration(std::min(inLayers, extra)), facts.nameList(layers));
    else if (!facts.lacksGpuTimes && !facts.operators.empty())
        where = u", spread over many layers"_s;

    return Finding{
        .evidence = u"The first inference took %1, %2 the typical %3: %4 more%5.%6"_s.arg(
            formatDuration(length), formatTimes(ratioOf(length, usual)), formatDuration(usual), formatDuration(extra),
            where, describeOneOffKernels(facts, extra)),
        .nextStep = u"Run one inference right after loading, before its latency matters."_s,
        .cost = Cost::once(extra),
        .layers = layers,
        .inferences = {id},
    };
}

} // namespace nnscope
