// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/files/outputfile.h"

namespace nnscope {

/// Inferences, executions, activities and counters in the JSON form that Perfetto and chrome://tracing open.
void writeChromeTrace(const Statistics& statistics, const QString& partial, OutputFile& file,
                      const std::stop_token& stop);

} // namespace nnscope
