// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/networkmatch.h"
#include "model/compare/runset.h"

#include <QStringList>

namespace nnscope {

/// The run that a page sets its own against.
struct PageBaseline {
    StatisticsPtr statistics;
    QString runs; ///< Such as `old.bin → new.bin`.
    std::optional<NetworkMatch> chosen{}; ///< Unset: every network with its match.
    RunSets sets{}; ///< For a side that is a folder. Its statistics are then of its typical run.
};

/// What a page is about. It holds snapshots, so any thread may read it.
struct PageSource {
    StatisticsPtr statistics;
    QString title;
    QStringList paths; ///< Only their last parts are shown.
    QString partial; ///< A partialNote() for each run that needs one.
    std::vector<Problem> problems;
    std::optional<PageBaseline> baseline{};
};

} // namespace nnscope
