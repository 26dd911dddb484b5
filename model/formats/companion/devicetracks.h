// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/counter.h"

namespace nnscope {

/// A track without samples, with the name and the units of what it measures. Nothing for an unknown quantity.
std::optional<DeviceTrack> deviceTrackFor(const QString& quantityKey, const QString& part);

} // namespace nnscope
