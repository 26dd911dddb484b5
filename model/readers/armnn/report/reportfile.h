// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/readers/inputs.h"

class QIODevice;

namespace nnscope {

/// Reads one of Arm NN's profiler reports, alone or inside a log, to its end. The device may be sequential.
/// Returns null if the text holds no report. Throws Error if it holds one that cannot be used. If stopped, past a
/// limit or out of memory, it returns what it has.
TracePtr readReport(QIODevice& device, const std::stop_token& stop = {}, const ProgressHandler& progress = {});

} // namespace nnscope
