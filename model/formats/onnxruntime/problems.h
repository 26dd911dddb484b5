// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

namespace nnscope::problem {

inline constexpr ProblemKind EventsCutShort{
    "events-cut-short", Severity::Loss,
    "The profile is cut short: the application was killed while writing it, or the copy is incomplete. All whole "
    "events are used."};
inline constexpr ProblemKind DamagedEvents{
    "damaged-events", Severity::Loss,
    "Damaged events were skipped. Inferences that lack a layer because of that are left out of the figures."};
inline constexpr ProblemKind EventCap{
    "event-cap", Severity::Loss,
    "The profile has reached the runtime's cap of %1 events, past which it drops the rest. Any later inferences are "
    "missing. %2"};

} // namespace nnscope::problem
