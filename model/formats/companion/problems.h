// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

#include <array>

namespace nnscope::problem {

inline constexpr ProblemKind RelayGap{
    "relay-gap", Severity::Loss,
    "The relay's spool was full, and it dropped %1 (%2). Inferences and samples are missing there; the networks are "
    "whole. The link or the disk was too slow, or no viewer was connected."};
inline constexpr ProblemKind LinkGap{
    "link-gap", Severity::Loss,
    "While the link was down, another viewer took a part of the stream. Up to %1 of the run are missing here."};
inline constexpr ProblemKind EndLost{"end-lost", Severity::Loss, "%1"};
inline constexpr ProblemKind RecordingStopped{"recording-stopped", Severity::Loss, "%1"};
inline constexpr ProblemKind JoinedLate{
    "joined-late", Severity::Caveat,
    "This application was already being recorded. Its networks are whole, but its earlier inferences went to the "
    "earlier recording.",
    false, true};
inline constexpr ProblemKind CompanionIgnored{
    "companion-ignored", Severity::Caveat,
    "%1 is not used: %2. Any notes, gaps and samples of the device in it are not shown."};
inline constexpr ProblemKind CompanionDamaged{
    "companion-damaged", Severity::Caveat,
    "%1 is cut short or has damaged lines. Some notes, gaps or samples of the device may be missing."};
inline constexpr ProblemKind DeviceClock{"device-clock", Severity::Caveat,
                                         "The device's samples are not on the runtime's clock, and are left out."};

/// Those that a companion file stores, by their keys.
inline constexpr std::array StoredGaps{RelayGap, LinkGap, EndLost, RecordingStopped, JoinedLate};

} // namespace nnscope::problem
