// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/verdict.h"

#include <QJsonObject>

/// The forms in which `compare` prints its result.
namespace nnscope {

struct CompareResult {
    QString beforePath;
    QString afterPath;
    StatisticsPtr before;
    StatisticsPtr after;
    RunSets runs;
    GateLimits limits;
    std::vector<NetworkComparison> networks;
};

/// Throws Error if no network is in both runs.
const NetworkComparison& firstMatched(const CompareResult& result);

/// Whether there is a limit for layers, but no layer with a time on both sides.
bool lacksLayersToJudge(const CompareResult& result);

/// Without `everyLayer`, the tables have the flagged layers and the largest differences.
QString compareText(const CompareResult& result, bool everyLayer);
QString compareMarkdown(const CompareResult& result, bool everyLayer);

/// What `--model` would add, or nothing. A table of families has it among its notes.
QString compareHint(const CompareResult& result);

QJsonObject compareJson(const CompareResult& result);

} // namespace nnscope
