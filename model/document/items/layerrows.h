// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

enum class GroupBy { Layer, Backend, Scope, Kind, Kernel };

struct Grouping {
    GroupBy by = GroupBy::Layer;
    int scopeDepth = 3; ///< How many `/` parts tell scopes apart.

    bool operator==(const Grouping&) const = default;
};

/// A line of the Layers table: one layer, or a group of layers of one network.
struct LayerRow {
    QString key; ///< Tells the row from the others, in later snapshots too.
    QString name;
    QString fullName; ///< For tooltips and spreadsheets.
    Index network = NoIndex;
    std::vector<Index> layers; ///< In rising order.
    int order = 0; ///< Of a layer within its network, from 1.
    QString backend;
    QString kind;
    QString searchText; ///< What a filter looks through.
    Timing timing = Timing::WallClock;

    Distribution time; ///< One run of a group is the sum of its members within one inference.
    double share = 0;
    double perInference = 0;
    std::optional<double> kernelTime; ///< Per inference.
    std::optional<double> multiplyAccumulates; ///< For one run.
    std::optional<double> rate; ///< Multiply-accumulates per second.
    std::optional<Nanos> recoverable;
};

/// Walks every execution to make groups, so it is not for the GUI thread.
std::vector<LayerRow> layerRows(const Statistics& statistics, Grouping grouping, const std::stop_token& stop = {});

/// The mean for one inference, of a total over the layer's covered runs. Where the figures do not cover whole
/// inferences, as under a range, it is the mean for one run.
double perInference(const Statistics& statistics, Index layer, Nanos total);

/// Of the layer's own time.
double perInference(const Statistics& statistics, Index layer);

} // namespace nnscope
