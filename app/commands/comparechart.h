// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/comparereport.h"
#include "views/charts/chart.h"

class QCommandLineParser;

/// `nnscope compare --chart NAME -o OUT`.
namespace nnscope {

struct ChartRequest {
    QString name;
    QString path;
    QString format;
    ChartOptions options;
};

void addCompareChartOptions(QCommandLineParser& parser);

/// Unset without `--chart`. Throws UsageError.
std::optional<ChartRequest> chartRequest(const QCommandLineParser& parser);

/// Draws the network with the worst verdict. Throws Error.
void writeCompareChart(const CompareResult& result, const ChartRequest& request);

} // namespace nnscope
