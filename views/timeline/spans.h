// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/selection.h"

namespace nnscope {

/// The list of a Trace that the ids of a Track point into. A life is a network's.
enum class SpanSort { Execution, Inference, Activity, Unfinished, Life, Note };

enum class Grouping { None, Stages, Blocks };

/// One span, or with a grouping a run of consecutive spans of one stage or block, from `id` to `last`.
struct SpanRef {
    SpanSort sort = SpanSort::Execution;
    Maybe<Index> id{};
    Grouping grouping = Grouping::None;
    Maybe<Index> last{}; ///< Absent where the ends of a run were not looked for.

    bool isRun() const { return grouping != Grouping::None; }

    explicit operator bool() const { return id.hasValue(); }
    bool operator==(const SpanRef&) const = default;
};

inline bool hasLife(const Network& network)
{
    return network.startOfLife || network.endOfLife;
}

/// From its load to its unload. The trace's own ends stand in for those that are not known.
TimeRange lifeOf(const Trace& trace, NetworkId network);

inline TimeRange timeOf(const Trace& trace, SpanRef span)
{
    const auto upToLast = [&](const auto& timeOfId) {
        return span.last ? timeOfId(*span.id).united(timeOfId(*span.last)) : timeOfId(*span.id);
    };
    switch (span.sort) {
    case SpanSort::Execution:
        return upToLast([&](Index id) { return trace.executions[ExecutionId(id)].span(); });
    case SpanSort::Inference:
        return trace.inferences[InferenceId(*span.id)].span();
    case SpanSort::Activity:
        return upToLast([&](Index id) { return trace.activities[id].span(); });
    case SpanSort::Life:
        return lifeOf(trace, NetworkId(*span.id));
    case SpanSort::Note:
        return trace.notes[*span.id].span;
    case SpanSort::Unfinished:
        break;
    }
    return trace.unfinished[*span.id].known;
}

/// One that lost its start and all of its executions has no place on the time axis.
inline bool hasPlaceInTime(const Inference& inference)
{
    return inference.started || inference.executionCount > 0;
}

inline bool hasPlaceInTime(const Trace& trace, SpanRef span)
{
    return span && (span.sort != SpanSort::Inference || hasPlaceInTime(trace.inferences[InferenceId(*span.id)]));
}

/// The layer that the span, or the first of a run, is work for, if any.
Maybe<LayerId> layerOfSpan(const Trace& trace, SpanRef span);

/// What a click on the span selects.
Selected selectionOfSpan(const Trace& trace, SpanRef span);

/// The execution or the inference of a selection, or the life of a network that is selected as a whole.
SpanRef spanOfSelection(const Trace& trace, const Selected& selected);

/// Whether the input has that instant.
bool hasStart(const Trace& trace, SpanRef span);
bool hasEnd(const Trace& trace, SpanRef span);

bool isActivity(const Trace& trace, SpanRef span, Activity::Kind kind);
bool isGpuKernel(const Trace& trace, SpanRef span);

/// Whether any operator does its work in its execution, and does not only queue it.
bool computesOnCpu(const Trace& trace);

bool isEstimatedSpan(const Trace& trace, SpanRef span);
/// Whether the kernels that it queued on a GPU have no measured positions.
bool hasEstimatedKernels(const Trace& trace, const Thread& thread);

} // namespace nnscope
