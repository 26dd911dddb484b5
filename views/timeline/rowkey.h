// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <set>
#include <vector>

namespace nnscope {

/// The comments say what a row's subject is. Settings hold these numbers, so new kinds go at the end, and 6 and 16,
/// which release 0.2.0 stores for rows that are gone, stay free.
enum class RowKind {
    Thread, ///< A thread, for this and the next seven.
    Inferences,
    ActivitiesAbove,
    Executions,
    ActivitiesBelow,
    CpuKernels,
    Gpu = 7, ///< The heading of the next.
    GpuKernels,
    Unfinished, ///< A thread or a network, as the arrangement has it.
    Network,
    Lives, ///< A network, or none for all.
    Layer,
    LayerKernels, ///< A layer.
    Workload,
    UnknownLayers, ///< The group of workloads without a layer.
    CounterGroup = 17, ///< The first counter of the category.
    Counter, ///< A position in the list that its level names.
    Gaps,
    Notes,
    Caveat, ///< Its position among the rows.
    Stages, ///< A thread, for this and the next two.
    Blocks,
    Steps, ///< The heading of its activities above and below.
    Device, ///< The heading of the device's tracks and of the rate of inferences.
};

/// The levels of the rows of stages and blocks: whose runs they show.
enum GroupedSpans : Index { OfExecutions, OfGpuKernels };

/// The levels of counters' rows.
enum CounterList : Index { RuntimeCounters, DeviceTracks, InferenceRate };

/// Names a row from one snapshot to the next.
struct RowKey {
    RowKind kind = RowKind::Caveat;
    Maybe<Index> subject{};
    Index level = 0; ///< Of nested activities, or a CounterList, or GroupedSpans.

    bool isHeading() const;
    bool isOfThread() const;
    bool startsFolded() const { return kind == RowKind::Layer || kind == RowKind::Steps || kind == RowKind::Device; }

    /// What warns of missing or estimated data always stays where it is.
    bool canBeHidden() const;
    bool canBePinned() const { return canBeHidden() && !isHeading() && kind != RowKind::Notes; }

    /// Whether the trace has its subject. A key from the settings may hold anything.
    bool fits(const Trace& trace) const;

    auto operator<=>(const RowKey&) const = default;
};

/// What the user has done with rows.
struct RowChoices {
    std::vector<RowKey> pinned; ///< From the top down.
    std::set<RowKey> hidden; ///< A heading takes its rows with it.

    bool isPinned(const RowKey& key) const;

    bool operator==(const RowChoices&) const = default;
};

} // namespace nnscope
