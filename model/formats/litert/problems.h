// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

namespace nnscope::problem {

inline constexpr ProblemKind TableIncomplete{
    "table-incomplete", Severity::Caveat,
    "The table of operators is cut short or is an excerpt: %1. Shares are of the rows that are there."};
inline constexpr ProblemKind RowsMerged{
    "rows-merged", Severity::Caveat,
    "%1 adds up operators of different partitions in one row, as in %2. Nothing can part them again."};

} // namespace nnscope::problem
