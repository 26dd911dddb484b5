// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/blocks/layergroups.h"
#include "model/analysis/deviceuse.h"
#include "model/analysis/distribution.h"
#include "model/analysis/efficiency.h"
#include "model/analysis/work.h"
#include "model/trace/trace.h"

#include <stop_token>

namespace nnscope {

constexpr std::int64_t FewestToJudgeOutliers = 5;

/// Extra time in one inference that is below this is not worth a word, whatever its ratio.
constexpr Nanos NoticeableDelay = 100'000;

/// Which part of a trace the figures are about.
struct Coverage {
    std::optional<int> warmUp; ///< Inferences to leave out of each network. Unset: 1 where there are at least 2.
    std::optional<TimeRange> range; ///< Only the executions that start in here, each with its whole length.

    bool operator==(const Coverage&) const = default;
};

/// Its times are those in the typical inference, unless they are named totals. Where no inference is covered whole,
/// they are the means of one execution.
struct LayerStatistics {
    Distribution time; ///< Of Trace::costOf(). Its `typical` ranks, colours and compares layers.
    double share = 0; ///< Of NetworkStatistics::layerTime.
    double runs = 0; ///< Its executions in the typical inference.
    Nanos wallClock = 0;
    Nanos kernelTime = 0;
    Nanos gpuWait = 0;
    std::vector<Nanos> kernels; ///< In the order of LayerDetails::kernels.
    Nanos kernelTotal = 0;
    Nanos gpuWaitTotal = 0;
};

struct NetworkStatistics {
    Distribution time; ///< Of the covered inferences that are complete.
    Maybe<InferenceId> medianInference{}; ///< Among the same.
    Maybe<InferenceId> nearestInference{}; ///< Likewise, the one whose length is nearest to the typical one.
    Maybe<InferenceId> slowestInference{};
    Nanos outlierAbove = std::numeric_limits<Nanos>::max();
    std::int64_t outliers = 0;

    std::int64_t typicalCount =
        0; ///< How many inferences the typical one is the mean of. The next three are its parts.
    Nanos layerTime = 0; ///< The sum of its layers' times.
    Nanos gpuWait = 0;
    Nanos idle = 0; ///< While no workload runs.
    Nanos layerTotal = 0; ///< These three are over all covered inferences.
    Nanos gpuWaitTotal = 0;
    Nanos idleTotal = 0;
    NetworkWork work;
    Index warmUp = 0; ///< How many inferences are left out as warm-up.
    Index expectedExecutions = 0;
    std::int64_t incomplete = 0;
    bool estimated = false; ///< Some lengths are extents of async work.
    /// No inference is complete, so the layers' figures come from the incomplete ones. Nothing may be concluded from
    /// them: findings and comparison pass such a network over.
    bool onlyIncomplete = false;
};

/// The figures of one snapshot. It never changes, so any thread may read it.
struct Statistics {
    TracePtr trace;
    Coverage coverage;
    IdList<LayerStatistics, LayerId> layers; ///< One for each of Trace::layers.
    IdList<Efficiency, LayerId> efficiency; ///< Likewise.
    IdList<NetworkStatistics, NetworkId> networks;
    IdList<std::shared_ptr<const LayerGroups>, NetworkId> groups;
    enum Use : std::uint8_t { LeftOut, Covered, Typical };
    std::vector<Use> uses; ///< For each of Trace::inferences, what its executions count in.
    Use useOfStrays = LeftOut; ///< Executions of no known network count only where there is nothing else.
    Counter inferenceRate;
    DeviceUse deviceUse;

    const LayerGroups& groupsOf(NetworkId network) const { return *groups[network]; }
    /// The sum of its layers in the typical inference. Unset if none of them ran there.
    std::optional<Nanos> groupTime(NetworkId network, Index group) const;

    /// By their time in the typical inference. Equal ones keep their order.
    std::vector<LayerId> costliestFirst(std::vector<LayerId> some) const;

    /// Whether the network's figures are of its first inference, because there is no other.
    bool isCold(NetworkId network) const;
    /// Whether its layers' figures are all there and mean what they seem to.
    bool allowsConclusions(NetworkId network) const;
    /// Whether so many inferences were slow that the typical one keeps much of that, in whichever layers it hit.
    bool isInflated(NetworkId network) const;
    /// Such as `inflated by slow inferences (median 524 µs)`, or empty if the typical one is a fair picture.
    QString describeUnevenness(NetworkId network) const;
    bool isWarmUp(const Inference& inference) const;

    /// It has no end, or lacks executions that its network's other inferences have.
    bool isIncomplete(const Inference& inference) const;
    bool isOutlier(const Inference& inference) const;
    /// 1 if its inputs were clearly larger than those of its network's median inference, -1 if smaller, and else 0.
    int sizeOrderOf(const Inference& inference) const;

    /// Whether it counts in the figures.
    bool covers(const Inference& inference) const;
    bool covers(const Execution& execution) const { return useOf(execution) != LeftOut; }
    Use useOf(const Execution& execution) const
    {
        if (coverage.range && !coverage.range->contains(execution.start))
            return LeftOut;
        return !execution.inference ? useOfStrays : uses[*execution.inference];
    }
    /// Whether the layer ran, but in nothing that the figures cover.
    bool excludes(LayerId layer) const { return layers[layer].time.count == 0 && trace->tallyOf(layer).count > 0; }
    /// What the typical inference takes beside its layers. It is negative where they overlap, and unset where unknown.
    std::optional<Nanos> outsideLayers(NetworkId network) const;
    /// Whether such a time is negative by more than rounding.
    bool isOverlap(NetworkId network, Nanos outside) const { return outside < -networks[network].time.typical / 1000; }
    /// Absent unless the network's very first is in the input, and is complete.
    Maybe<InferenceId> firstInference(NetworkId network) const;
    /// The length of that one, which totals can come with too.
    std::optional<Nanos> firstLength(NetworkId network) const;

    /// Such as `29 of 30 inferences (1 warm-up left out)`. Without a network, of all networks together.
    QString describeCoverage(Maybe<NetworkId> network = std::nullopt) const;

    /// Visits the id of each execution of the layer that counts in the figures, until it is stopped.
    template <typename Visit>
    void forEachCovered(LayerId layer, Visit&& visit, const std::stop_token& stop = {}) const
    {
        for (const WorkloadId workload : trace->layers[layer].workloads) {
            trace->workloads[workload].executions.forEach([&](Index position) {
                const ExecutionId id(position);
                if (!stop.stop_requested() && covers(trace->executions[id]))
                    visit(id);
            });
        }
    }
};

using StatisticsPtr = std::shared_ptr<const Statistics>;

/// Walks every execution, so it is not for the GUI thread. Returns null if stopped.
StatisticsPtr computeStatistics(TracePtr trace, const Coverage& coverage = {}, const std::stop_token& stop = {});

/// The same figures with a later snapshot, none of whose new inferences they cover. It costs as much as the structure.
/// Null if the structure has changed.
StatisticsPtr carriedOver(const Statistics& earlier, TracePtr later);

} // namespace nnscope
