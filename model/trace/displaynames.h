// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Gives each layer and network a name to show that no other has.
void giveDisplayNames(Trace& trace);

} // namespace nnscope
