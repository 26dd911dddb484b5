// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/trend/trend.h"
#include "model/report/report.h"
#include <QJsonObject>

namespace nnscope {

/// The lasting changes and those of the model, by run. Its columns `run` and `run_before` count from 1.
Table trendChangesTable(const Trend& trend);
Report trendReport(const Trend& trend);
QJsonObject trendJson(const Trend& trend);

} // namespace nnscope
