// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/comparison.h"

#include <QJsonObject>

/// The forms in which `compare` prints its result.
namespace nnscope {

struct CompareResult {
    QString beforePath;
    QString afterPath;
    StatisticsPtr before;
    StatisticsPtr after;
    std::vector<NetworkComparison> networks;
};

/// Without `everyLayer`, the tables have the flagged layers and the largest differences.
QString compareText(const CompareResult& result, bool everyLayer);
QString compareMarkdown(const CompareResult& result, bool everyLayer);

QJsonObject compareJson(const CompareResult& result);

} // namespace nnscope
