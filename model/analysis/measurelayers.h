// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// The figures of each layer, but for their shares, from the executions that `statistics` covers. Incomplete if
/// stopped.
IdList<LayerStatistics, LayerId> measureLayers(const Statistics& statistics, const std::stop_token& stop);

} // namespace nnscope
