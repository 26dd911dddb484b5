// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QHash>

namespace nnscope {

/// How a network of a report and one of a capture compare by the names of their layers.
struct ModelMatch {
    QHash<Index, Index> captureLayerOf; ///< By the report's layer.
    qsizetype common = 0;
    QStringList onlyInReport;
    QStringList onlyInCapture;

    bool isSameModel() const;
};

/// Looks through what differs between backends and releases: fusions, copies, constants, inputs and outputs.
ModelMatch matchNames(const Trace& capture, Index captureNetwork, const Trace& report, Index reportNetwork);

} // namespace nnscope
