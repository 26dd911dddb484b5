// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparison.h"

#include <QJsonObject>

/// The forms in which `compare` prints its result.
namespace nnscope {

struct CompareResult : Comparison {
    QString beforePath;
    QString afterPath;
};

/// Without `everyLayer`, the tables have the flagged layers and the largest differences.
QString compareText(const CompareResult& result, bool everyLayer);
QString compareMarkdown(const CompareResult& result, bool everyLayer);

/// What `--model` would add, or nothing. A table of families has it among its notes.
QString compareHint(const CompareResult& result);

QJsonObject compareJson(const CompareResult& result);

} // namespace nnscope
