// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sockets.h"

namespace nnscope::relay {

/// Runs the viewer's commands, one at a time, until the daemon lets go of it. Nothing that they start outlives it.
///
/// This is not the daemon's job, since that may stem from an earlier login, with another folder and environment.
void runCommands(const Descriptor& control);

} // namespace nnscope::relay
