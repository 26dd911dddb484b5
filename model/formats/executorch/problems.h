// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

namespace nnscope::problem {

inline constexpr ProblemKind StepsInOtherUnit{
    "steps-in-other-unit", Severity::Caveat,
    "A delegate's steps cannot fit inside its call, so they have a unit or a clock of their own, and are shown only as "
    "shares of the call. The largest in partition %1: %2."};
inline constexpr ProblemKind StepsUnplaced{
    "steps-unplaced", Severity::Caveat,
    "The steps of some partitions, such as %1, do not fit their operators in the program, so none of those steps is "
    "placed on the model. The program may be another, or XNNPACK may fuse in a way that nnscope does not know.",
    true};
inline constexpr ProblemKind ClockWentBack{
    "clock-went-back", Severity::Caveat,
    "Some inferences begin before the one before them has ended, as when a cycle counter wraps or is reset. Their "
    "lengths hold, and they are drawn one after another."};
inline constexpr ProblemKind RecordAlone{
    "record-alone", Severity::Empty,
    "%1 has only the names of a model's modules. Open it together with the run's ETDump, the .pte, or both."};

} // namespace nnscope::problem
