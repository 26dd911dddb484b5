// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// A histogram, which is small however many runs it holds.
struct DurationBins {
    struct Bin {
        double from = 0;
        double to = 0;
        std::int64_t count = 0;
        Maybe<Index> slowest{}; ///< As it was given to add().
        Nanos longest = 0;
    };

    DurationBins() = default;

    /// With empty bins that suit these figures, or with none if their spread is not known.
    explicit DurationBins(const Distribution& figures);

    void add(Nanos duration, Index id);
    std::size_t binOf(Nanos duration) const;

    Distribution time;
    std::vector<Bin> bins; ///< Of equal width. Empty without runs.

    /// The last bin holds every run above its `from`, so that one stall does not squeeze all others into one bar.
    bool lastBinIsOpen = false;

private:
    Nanos m_usualEnd = 0;
    double m_width = 1;
};

/// Of the network's covered inferences, which it walks.
DurationBins inferenceBins(const Statistics& statistics, NetworkId network);

} // namespace nnscope
