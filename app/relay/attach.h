// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sockets.h"

namespace nnscope::relay {

/// Joins standard input and output to this user's daemon, which it starts if there is none, and returns when the
/// daemon lets go of them. Until then it runs the viewer's commands. Throws std::runtime_error with a message for the
/// user.
void attachToDaemon(const AttachRequest& request);

} // namespace nnscope::relay
