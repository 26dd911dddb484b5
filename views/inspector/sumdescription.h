// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/rangesums.h"
#include "views/inspector/factsheet.h"

namespace nnscope {

/// What several layers take together. Those of each network are summed apart, since they run in other inferences.
Description describeLayers(const Statistics& statistics, const std::vector<LayerId>& layers);

/// What ran in a measured range, by layer, block and kind.
Description describeRange(const Statistics& statistics, const RangeSums& sums);

} // namespace nnscope
