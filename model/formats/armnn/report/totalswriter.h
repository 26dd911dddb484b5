// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

/// Adds an `Event Stats` table to a trace as a network that has only totals.
void writeTotals(TraceWriter& writer, const armnn::TotalsTable& table);

} // namespace nnscope
