// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

namespace nnscope::problem {

inline constexpr ProblemKind CompanionStopped{
    "companion-stopped", Severity::Loss, "%1 From here on, the device's samples and any gaps are missing from it."};
inline constexpr ProblemKind UnknownCounter{"unknown-counter", Severity::Caveat,
                                            "The application has no counter called “%1”. It offers: %2."};
inline constexpr ProblemKind TooManyCounters{"too-many-counters", Severity::Caveat, "Only the first %1 are sampled."};

} // namespace nnscope::problem
