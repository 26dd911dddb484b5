// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sockets.h"

namespace nnscope::relay {

/// Holds the runtimes' connections and serves one viewer at a time, until neither is left.
void runDaemon(Descriptor controlListener);

} // namespace nnscope::relay
