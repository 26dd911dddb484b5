// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/report/report.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

/// Adds an `Event Stats` table to a trace as a network that has only totals.
void writeTotals(TraceWriter& writer, const report::TotalsTable& table);

} // namespace nnscope
