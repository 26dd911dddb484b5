// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <set>
#include <vector>

namespace nnscope {

/// The comments say what a row's subject is. Settings hold these numbers, so new kinds go at the end.
enum class RowKind {
    Thread, ///< A thread, for this and the next eight.
    Inferences,
    ActivitiesAbove,
    Executions,
    ActivitiesBelow,
    CpuKernels,
    Durations,
    Gpu, ///< The heading of the next.
    GpuKernels,
    Unfinished, ///< A thread or a network, as the arrangement has it.
    Network,
    Lives, ///< A network, or none for all.
    Layer,
    LayerKernels, ///< A layer.
    Workload,
    UnknownLayers, ///< The group of workloads without a layer.
    LayerList, ///< The group of costly or marked layers below the threads.
    CounterGroup, ///< The first counter of the category.
    Counter, ///< A position in the list that its level names.
    Gaps,
    Notes,
    Caveat, ///< Its position among the rows.
};

/// The levels of counters' rows.
enum CounterList : Index { RuntimeCounters, DeviceTracks, InferenceRate };

/// Names a row from one snapshot to the next.
struct RowKey {
    RowKind kind = RowKind::Caveat;
    Maybe<Index> subject{};
    Index level = 0; ///< Of nested activities, or a CounterList.

    bool isHeading() const;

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
