// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/report/profilewriter.h"

namespace nnscope {

/// For a report without inferences: why it has none, and the option that fills it.
QString whyEmpty(armnn::Emptiness emptiness, const QString& tool);

/// Names what was odd in a report whose profiles have been written to `trace`.
void addReportProblems(const armnn::Report& report, const ProfileTotals& totals, Trace& trace);

} // namespace nnscope
