// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/timelinerows.h"

#include <set>

namespace nnscope {

struct RowOptions {
    Arrangement arrangement = Arrangement::ByThread;
    std::set<RowKey> toggled; ///< Those that are not folded or open as they started.
    RowChoices choices;
    double room = 0; ///< The height that the rows should fit. Without it they have their natural height.
    Maybe<NetworkId> network{}; ///< Show only this one's layers.
    std::set<Index> hiddenThreads;
    Maybe<LayerId> selectedLayer{};
    std::set<LayerId> onlyLayers; ///< Unless it is empty, no other layer has a row.
    /// For a picture of this range, which has no row that would be empty, no caveat, and nothing to fold.
    std::optional<TimeRange> pictured;
    bool isLive = false; ///< Spans are always under way then, and their rows must not come and go.
    bool withSpans = true;
};

/// Decides which rows there are, and how high. It costs as much as the structure, not the spans, and less after
/// `earlier` rows of the same snapshot.
TimelineRows arrangeRows(const Statistics& statistics, const RowOptions& options, const TimelineRows& earlier = {});

/// Names the row that shows the selection, and opens the groups around it in `options`.
std::optional<RowKey> unfoldToSelection(const Trace& trace, const Selected& selected, RowOptions& options);

} // namespace nnscope
