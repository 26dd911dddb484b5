// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/ranking.h"
#include "model/report/report.h"

#include <QJsonObject>

namespace nnscope {

/// Such as `Ranking of sweep`.
QString titleOfRanking(const QStringList& paths);

/// One row for each of Ranking::sides, in that order.
Table rankingTable(const Ranking& ranking);

/// An entry for each side that has a difference to explain, or a remark. Sides with the same words share one.
Table rankingReasonsTable(const Ranking& ranking);

/// Such as `+12.5% (+9.1% to +16.0%)`. Empty for the fastest.
QString describeBehind(const Ranking& ranking, const RankedSide& row);

/// What makes it slower than the fastest, and its remarks.
QStringList reasonsOf(const Ranking& ranking, const RankedSide& row);

Report rankingReport(const Ranking& ranking);
QJsonObject rankingJson(const Ranking& ranking);

} // namespace nnscope
