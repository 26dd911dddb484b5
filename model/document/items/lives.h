// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

/// When things began and ended, in the words that the tree and the inspector share.
namespace nnscope {

/// What the input does not have is empty, but the end of what began says that there is none.
struct Life {
    QString start;
    QString end;
    QString duration;
    QString thread;
    QString guid;
};

/// From its load to its unload.
Life lifeOfNetwork(const Trace& trace, NetworkId network);

/// As the runtime timed it, so that of an async inference ends before its work begins.
Life lifeOfInference(const Trace& trace, InferenceId inference);
Life lifeOfExecution(const Trace& trace, ExecutionId execution);
Life lifeOfUnfinished(const Trace& trace, const UnfinishedSpan& span);

QString guidText(std::optional<std::uint64_t> guid);

} // namespace nnscope
