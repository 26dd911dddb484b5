// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/ranking.h"

#include <QStringList>

namespace nnscope {

/// What a page is about. It holds snapshots, so any thread may read it.
struct PageSource {
    StatisticsPtr statistics;
    QString title;
    QStringList paths; ///< Only their last parts are shown.
    QString partial; ///< A partialNote() for each run that needs one.
    std::vector<Problem> problems;
    ComparisonPtr baseline{}; ///< Null for none. The page's own run is among those after.
    RankingPtr ranking{}; ///< The page is then about that, and needs only a title beside it.
};

} // namespace nnscope
