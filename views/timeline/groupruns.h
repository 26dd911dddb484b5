// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "views/timeline/spans.h"

#include <set>

namespace nnscope {

/// Finds the runs of a lane: consecutive spans of one stage or block within one inference. Branches take turns, so a
/// group can have several in an inference. Runs are stored nowhere, since that would cost memory for each execution.
class GroupRuns {
public:
    /// A search goes no further than this to either side, so that one endless loop cannot stall a frame.
    static constexpr std::size_t Reach = 1 << 15;

    /// What the spans of a run have in common.
    struct Key {
        Maybe<Index> group{}; ///< Numbered through all networks.
        Maybe<InferenceId> inference{};

        bool operator==(const Key&) const = default;
    };

    GroupRuns() = default;

    /// It costs as much as there are workloads.
    GroupRuns(const Statistics& statistics, Grouping grouping);

    Key keyOf(const Trace& trace, SpanSort sort, Index id) const;

    /// The positions of the first and the last span of the run around this one.
    std::pair<std::size_t, std::size_t> endsAround(const Trace& trace, const Lane& lane, SpanSort sort,
                                                   std::size_t position) const;

    /// Whether the thread ran a group. It looks only at first executions: the thread's, and each workload's.
    bool occurOn(const Trace& trace, Index thread) const;

private:
    IdList<Maybe<Index>, WorkloadId> m_groups;
    std::set<Index> m_threads;
};

/// The stage or block of a run. Null for a single span, outside any stage, and in a network of one block.
const LayerGroup* groupOfRun(const Statistics& statistics, SpanRef run);

} // namespace nnscope
