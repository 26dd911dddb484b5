// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

#include <QRectF>

namespace nnscope {

/// A workload inside the node of an open layer.
struct WorkloadBox {
    LayerId layer{}; ///< The node's own, or one of its constants.
    Maybe<WorkloadId> workload{}; ///< Absent for the box with the kernels of a layer that has several workloads.
    QRectF place; ///< From the node's top left corner.
};

struct WorkloadLine {
    QString text;
    QString figure;
    double fraction = 0; ///< For a kernel, of the layer's time.
};

/// The first lines say which workload it is. Any further ones say where its time goes.
constexpr std::size_t WorkloadHeadLines = 2;

/// Those of the layers, in their order, without places. At most MostWorkloadsInNode and a box of kernels.
std::vector<WorkloadBox> workloadBoxesOf(const Trace& trace, const std::vector<LayerId>& layers);

/// How many there are does not depend on `figures`, which are those of the box's layer.
std::vector<WorkloadLine> workloadLines(const Trace& trace, const WorkloadBox& box, const LayerStatistics& figures);

} // namespace nnscope
