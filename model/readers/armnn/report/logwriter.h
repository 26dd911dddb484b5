// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/report/report.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

bool isOfArmnn(const report::Log& log);

/// Whether it is worth showing without a report.
bool tellsOfRun(const report::Log& log);

/// For RunInfo::tool.
QString toolOf(const report::Log& log);

/// For a log without a report: adds the networks that its times are of.
void writeLoggedNetworks(TraceWriter& writer, const report::Log& log);

/// Adds what else it says, once the trace has its networks.
void addLogFacts(const report::Log& log, Trace& trace);

} // namespace nnscope
