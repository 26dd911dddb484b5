// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"
#include "model/report/report.h"
#include <span>

namespace nnscope {

/// What `profile` was told in making a run. The command that measures a finding's fix repeats it.
struct ProfiledWith {
    QStringList arguments{QStringLiteral("MODEL")}; ///< The model, the device and the tool.
    QStringList settings{}; ///< Each as `NAME=A`.
};

/// What `summary` prints, with at most `rows` layers for each network.
Report runReport(const Statistics& statistics, const std::vector<Finding>& findings, int rows,
                 const ProfiledWith& origin = {});

Table findingsTable(std::span<const Finding> findings, const ProfiledWith& origin = {});
Table problemsTable(const std::vector<Problem>& problems);
Table networksTable(const Statistics& statistics, const std::vector<NetworkId>& networks);

} // namespace nnscope
