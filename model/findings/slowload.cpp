// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/findings/rules.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::optional<Finding> findSlowLoad(const NetworkFacts& facts)
{
    constexpr Nanos NoticeableLoad = 1'000'000'000;
    constexpr double LoadRatio = 20;

    const Network& network = facts.network;
    const Nanos time = network.optimiseTime.value_or(0) + network.loadTime.value_or(0);
    const double ratio = ratioOf(time, facts.figures.time.median);
    if (time < NoticeableLoad || ratio < LoadRatio)
        return {};

    QStringList steps;
    if (network.optimiseTime)
        steps << u"%1 to optimise"_s.arg(formatDuration(*network.optimiseTime));
    if (network.loadTime)
        steps << u"%1 to load"_s.arg(formatDuration(*network.loadTime));
    const bool usesGpu = std::ranges::any_of(
        facts.operators, [&](Index layer) { return facts.trace.layers[layer].backend == u"GpuAcc"; });
    return Finding{
        .kind = u"slow-load"_s,
        .evidence = u"The network took %1, %2 as long as an inference (%3)."_s.arg(
            steps.join(u" and "_s), formatTimes(ratio), formatDuration(facts.figures.time.median)),
        .nextStep = usesGpu ? u"GpuAcc compiles its kernels while loading: keep them with the backend options "
                              u"SaveCachedNetwork and CachedNetworkFilePath."_s
                            : u"Load it once, ahead of its first use, and keep it loaded."_s,
        .atStake = time,
    };
}

} // namespace nnscope
