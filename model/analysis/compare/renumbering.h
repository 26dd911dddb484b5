// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/layerparts.h"

namespace nnscope {

/// Converters number the layers, so after an inserted one `Conv_3` is the name of another layer. This aligns them again
/// without their numbers, by order, kind, shape and time. Unless that fits far better, it returns `byName`, which is
/// in rising order.
PositionPairs unlessRenumbered(const PositionPairs& byName, const UnfusedLayers& before, const UnfusedLayers& after,
                               const std::stop_token& stop);

} // namespace nnscope
