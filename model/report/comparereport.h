// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparison.h"
#include "model/report/report.h"

#include <QJsonObject>

/// The forms in which `compare` prints its result.
namespace nnscope {

struct CompareResult : Comparison {
    QString beforePath;
    QString afterPath;
};

/// One row for each of NetworkComparison::layers, in that order: the largest change first, whatever its sign.
Table changesTable(const NetworkComparison& network);
/// Without `everyLayer`, the tables have the flagged layers and the largest differences.
Report compareReport(const CompareResult& result, bool everyLayer);
/// What `--model` would add, or nothing. A table of families has it among its notes.
QString compareHint(const CompareResult& result);

/// `[low, high]` in percent, or null.
QJsonValue intervalJson(const std::optional<ChangeInterval>& interval);

QJsonObject compareJson(const CompareResult& result);

} // namespace nnscope
