// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/parts.h"

namespace nnscope {

/// One layer, or several of one network, with the figures that its columns take.
struct LayerRow {
    const Statistics* statistics = nullptr;
    const Layer* layer = nullptr; ///< Null for several.
    QString name;
    Maybe<NetworkId> network{};
    std::vector<LayerId> layers; ///< In rising order.
    int order = 0; ///< Of a layer within its network, from 1; 0 where that is unknown.
    QString backend;
    Timing timing = Timing::WallClock;
    LayerStatistics figures; ///< One execution of a group is the sum of its members within one inference.
    std::optional<double> multiplyAccumulates; ///< For one run.
    Efficiency efficiency;

    bool hasRun() const { return figures.time.count > 0 || figures.time.typical > 0; }
};

LayerRow rowOfLayer(const Statistics& statistics, LayerId layer);
/// Of their typical times, without the spread.
LayerRow sumOfLayers(const Statistics& statistics, const std::vector<LayerId>& layers);
/// Of one network, or else of all. It walks every execution to make groups, so it is not for the GUI thread.
std::vector<LayerRow> layerRows(const Statistics& statistics, GroupBy by, Maybe<NetworkId> network = std::nullopt,
                                const std::stop_token& stop = {});

} // namespace nnscope
