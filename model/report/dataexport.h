// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

enum class DataKind {
    Layers, ///< CSV, one row for each layer.
    Executions, ///< CSV, one row for each execution.
    Trace, ///< Chrome trace JSON.
};

/// Replaces the file only once the new one is whole; if stopped, it leaves it alone. Throws Error. It walks every
/// execution, so it is not for the GUI thread. A range in the coverage limits which spans and samples are written.
/// `partial` is a note for a run that is not whole. The executions have no place for it.
void exportData(const Statistics& statistics, DataKind kind, const QString& path, const std::stop_token& stop = {},
                const QString& partial = {});

} // namespace nnscope
