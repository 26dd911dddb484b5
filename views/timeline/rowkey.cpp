// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/rowkey.h"

#include <algorithm>

namespace nnscope {

bool RowKey::isHeading() const
{
    using enum RowKind;
    return kind == Thread || kind == Gpu || kind == Network || kind == UnknownLayers || kind == LayerList
        || kind == CounterGroup;
}

bool RowKey::canBeHidden() const
{
    return kind != RowKind::Caveat && kind != RowKind::Gaps && kind != RowKind::Unfinished;
}

bool RowKey::fits(const Trace& trace) const
{
    const bool isThread = subject < trace.threads.size();
    switch (kind) {
    case RowKind::Thread:
    case RowKind::Inferences:
    case RowKind::Executions:
    case RowKind::CpuKernels:
    case RowKind::Durations:
    case RowKind::Gpu:
    case RowKind::GpuKernels:
        return isThread;
    case RowKind::ActivitiesAbove:
        return isThread && level < trace.threads[subject].activitiesAbove.size();
    case RowKind::ActivitiesBelow:
        return isThread && level < trace.threads[subject].activitiesBelow.size();
    case RowKind::Network:
        return subject < trace.networks.size();
    case RowKind::Lives:
        return subject < trace.networks.size() || subject == NoIndex;
    case RowKind::Layer:
    case RowKind::LayerKernels:
        return subject < trace.layers.size();
    case RowKind::Workload:
        return subject < trace.workloads.size();
    case RowKind::CounterGroup:
    case RowKind::Counter:
        return level == RuntimeCounters ? subject < trace.counters.size()
            : level == DeviceTracks     ? subject < trace.device.size()
                                        : level == InferenceRate;
    case RowKind::UnknownLayers:
    case RowKind::LayerList:
    case RowKind::Notes:
        return true;
    default:
        return false;
    }
}

bool RowChoices::isPinned(const RowKey& key) const
{
    return std::ranges::find(pinned, key) != pinned.end();
}

} // namespace nnscope
