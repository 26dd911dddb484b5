// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

bool isOfArmnn(const armnn::Log& log);

/// Whether it is worth showing without a report.
bool tellsOfRun(const armnn::Log& log);

/// For RunInfo::tool.
QString toolOf(const armnn::Log& log);

/// For a log without a report: adds the networks that its times are of.
void writeLoggedNetworks(TraceWriter& writer, const armnn::Log& log);

/// Adds what else it says, once the trace has its networks.
void addLogFacts(const armnn::Log& log, Trace& trace);

} // namespace nnscope
