// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/rowkey.h"

#include <algorithm>

namespace nnscope {

bool RowKey::isHeading() const
{
    using enum RowKind;
    return kind == Thread || kind == Gpu || kind == Network || kind == UnknownLayers || kind == CounterGroup
        || kind == Steps || kind == Device;
}

bool RowKey::isOfThread() const
{
    using enum RowKind;
    return kind <= GpuKernels || kind == Stages || kind == Blocks || kind == Steps;
}

bool RowKey::canBeHidden() const
{
    return kind != RowKind::Caveat && kind != RowKind::Gaps && kind != RowKind::Unfinished;
}

bool RowKey::fits(const Trace& trace) const
{
    const bool isThread = subject.isIn(trace.threads);
    switch (kind) {
    case RowKind::Thread:
    case RowKind::Inferences:
    case RowKind::Executions:
    case RowKind::CpuKernels:
    case RowKind::Steps:
    case RowKind::Gpu:
    case RowKind::GpuKernels:
        return isThread;
    case RowKind::Stages:
    case RowKind::Blocks:
        return isThread && level <= OfGpuKernels;
    case RowKind::ActivitiesAbove:
        return isThread && level < trace.threads[*subject].activitiesAbove.size();
    case RowKind::ActivitiesBelow:
        return isThread && level < trace.threads[*subject].activitiesBelow.size();
    case RowKind::Network:
        return subject.isIn(trace.networks);
    case RowKind::Lives:
        return subject.isIn(trace.networks) || !subject;
    case RowKind::Layer:
    case RowKind::LayerKernels:
        return subject.isIn(trace.layers);
    case RowKind::Workload:
        return subject.isIn(trace.workloads);
    case RowKind::CounterGroup:
    case RowKind::Counter:
        return level == RuntimeCounters ? subject.isIn(trace.counters)
            : level == DeviceTracks     ? subject.isIn(trace.device)
                                        : level == InferenceRate;
    case RowKind::UnknownLayers:
    case RowKind::Device:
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
