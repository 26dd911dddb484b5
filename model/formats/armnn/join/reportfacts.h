// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/join/samerun.h"
#include "model/trace/tracewriter.h"

/// Moves what a report knows onto the capture that it has been matched to.
namespace nnscope {

/// Everything but times.
void lendDescription(const Layer& from, Layer& to);

/// The same for each layer of a network of the same run, with its kernels and steps. Returns whether the report has all
/// the capture's inferences.
bool lendRun(TraceWriter& writer, const Trace& capture, const Trace& report, const RunMatch& match);

} // namespace nnscope
