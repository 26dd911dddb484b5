// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

namespace nnscope::problem {

inline constexpr ProblemKind SecondRun{
    "second-run", Severity::Stop,
    "Another process's stream begins inside this file. The figures cover only what came before."};
inline constexpr ProblemKind FramingLost{
    "framing-lost", Severity::Stop,
    "The rest of the file cannot be read (%1). The figures cover only what came before."};
inline constexpr ProblemKind NoInferences{"no-inferences", Severity::Empty,
                                          "The input ends before any inference ran, so there are no times."};
inline constexpr ProblemKind LostPackets{"lost-packets", Severity::Loss, "%1. %2"};
inline constexpr ProblemKind RunFailed{"run-failed", Severity::Caveat,
                                       "The log also tells of a failure: %1 The figures are of what ran."};
inline constexpr ProblemKind NotUnpacked{"archive-member-unused", Severity::Caveat,
                                         "A file in the archive is not used. %1"};
inline constexpr ProblemKind UnfinishedSpans{
    "unfinished-spans", Severity::Caveat,
    "Some inferences or executions never end: they failed, the capture stops, or the end was lost. They are drawn as "
    "unfinished and left out of the figures."};
inline constexpr ProblemKind SecondProfile{
    "second-profile", Severity::Caveat,
    "The file also holds a profile of %1, which is left out. Save that in a file of its own to open it."};

} // namespace nnscope::problem
