// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "model/files/outputfile.h"

namespace nnscope {

void writeLayersCsv(const Statistics& statistics, const QString& partial, OutputFile& file);
void writeExecutionsCsv(const Statistics& statistics, OutputFile& file, const std::stop_token& stop);

} // namespace nnscope
