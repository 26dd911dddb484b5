// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"
#include "model/report/report.h"
#include <span>

namespace nnscope {

/// What `summary` prints, with at most `rows` layers for each network.
Report runReport(const Statistics& statistics, const std::vector<Finding>& findings, int rows);

Table findingsTable(std::span<const Finding> findings);
Table problemsTable(const std::vector<Problem>& problems);
Table networksTable(const Statistics& statistics, const std::vector<NetworkId>& networks);

} // namespace nnscope
