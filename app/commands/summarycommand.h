// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/runreport.h"

namespace nnscope {

struct SummaryOptions {
    bool asJson = false;
    int rows = 15; ///< Of layers, for each network; 0 for all.
    Coverage coverage{};
    ProfiledWith origin{};
};

void printSummary(const QStringList& files, const SummaryOptions& options);

/// `nnscope summary`: where the time goes.
int runSummary(const QStringList& arguments);

} // namespace nnscope
