// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/onnxruntime/eventlog.h"

namespace nnscope::onnxruntime {

/// Makes one network of a profile's events. A limit that it meets becomes a problem of the trace.
void writeTimeline(EventLog& log, TraceWriter& writer);

} // namespace nnscope::onnxruntime
