// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphlooks.h"

/// What the graph says about its figures: on a node, in a tooltip, and below it all.
namespace nnscope {

/// The last line of a node but for its share, such as its backend and its time.
QString nodeFigures(const GraphScene& scene, const GraphLooks& looks, Index node);

/// Empty where the node has none.
QString nodeShare(const GraphLooks& looks, Index node);

/// For a node of one line, or a frame: its time or its work. Empty where it has none.
QString rowFigure(const GraphLooks& looks, const NodeLook& look);
/// Plain text of several lines, for a tooltip.
QString describeGraphNode(const GraphScene& scene, const GraphLooks& looks, Index node);
QString describeWorkloadBox(const Statistics& statistics, const WorkloadBox& box);

/// What the graph cannot show. Mostly empty.
QString graphCaveats(const GraphScene& scene, const GraphLooks& looks);

struct GraphNotes {
    QString coverage; ///< Empty without times.
    QString caveats; ///< Those, and what must be known to read the figures.
};
GraphNotes describeGraph(const GraphScene& scene, const GraphLooks& looks);

QString whyNoGraph(const Trace& trace);

} // namespace nnscope
