// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"

#include <string_view>

namespace nnscope::armnn {

/// A row of an `Event Stats` table, or nothing if the line is none.
std::optional<EventTotals> parseTotalsRow(std::string_view line);

} // namespace nnscope::armnn
