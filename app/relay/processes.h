// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <vector>

#include <sys/types.h>

/// Who started whom, as /proc has it.
namespace nnscope::relay {

bool descendsFrom(pid_t process, pid_t ancestor);
std::vector<pid_t> descendantsOf(pid_t ancestor);

} // namespace nnscope::relay
