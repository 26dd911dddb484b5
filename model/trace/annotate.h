// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

/// Works out what follows from a trace's structure: display names, the layers' backends, and which constants fold.
void annotate(Trace& trace);

} // namespace nnscope
