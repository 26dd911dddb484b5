// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Gives each network its display name as its label, and among several also the fact that fewest others share, such
/// as the name of its input. The layers need their labels.
void labelNetworks(Trace& trace);

} // namespace nnscope
