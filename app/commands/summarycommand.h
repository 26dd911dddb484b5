// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/runreport.h"

namespace nnscope {

/// `nnscope summary`: where the time goes.
int runSummary(const QStringList& arguments);
/// The same, of a run that has just been made.
int runSummaryOfProfile(const QStringList& arguments, const ProfiledWith& origin);

} // namespace nnscope
