// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"

#include <string_view>

namespace nnscope::armnn {

/// Adds what a line of the log tells, whatever stands before it.
void readLogLine(std::string_view line, Report& report);

} // namespace nnscope::armnn
