// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"

namespace nnscope {

/// What `summary` prints, with at most `rows` layers for each network.
QString summaryText(const Statistics& statistics, const std::vector<Finding>& findings, int rows);

} // namespace nnscope
