// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/networkmatch.h"
#include "model/analysis/trend/trend.h"

#include <map>

namespace nnscope {

/// Takes one run after another, and follows each layer through them even where the model changes.
class TrendBuilder {
public:
    /// One that cannot be used has a place among the runs, but no time.
    void add(const Run& run);

    /// Finds the changes. Call it once.
    Trend finish(const std::stop_token& stop = {});

private:
    /// Which series a network and its layers continue.
    struct Places {
        Maybe<Index> network{};
        std::vector<Index> layers; ///< In the order of layersByName().
    };

    /// A signature, and which of the run's networks with it this is.
    using Shape = std::pair<std::size_t, std::size_t>;

    Places placesOfNewShape(const Statistics& statistics, NetworkId network, const std::vector<NetworkMatch>& matches);
    void record(const Statistics& statistics, const NetworkDigest& digest, const Places& places);

    Trend m_trend;
    std::map<Shape, Places> m_known;
    Statistics m_previous; ///< Only its structure and figures, without any execution.
    std::map<NetworkId, Places> m_previousPlaces; ///< By its networks.
};

} // namespace nnscope
