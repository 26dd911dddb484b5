// SPDX-License-Identifier: GPL-3.0-or-later
#include "processes.h"

#include "files.h"

#include <cstdlib>

namespace nnscope::relay {
namespace {

/// 0 if it has none, or is gone.
pid_t parentOf(pid_t process)
{
    constexpr std::string_view Key = "\nPPid:";
    const std::string status = contentOf("/proc/" + std::to_string(process) + "/status");
    const std::size_t at = status.find(Key);
    return at == std::string::npos ? 0 : pid_t(std::strtol(&status[at + Key.size()], nullptr, 10));
}

} // namespace

bool descendsFrom(pid_t process, pid_t ancestor)
{
    while (process > 1) {
        if (process = parentOf(process); process == ancestor && process != 0)
            return true;
    }
    return false;
}

std::vector<pid_t> descendantsOf(pid_t ancestor)
{
    std::vector<pid_t> found;
    for (const std::string& path : pathsLike("/proc/[0-9]*")) {
        if (const pid_t process = std::stoi(nameOf(path)); descendsFrom(process, ancestor))
            found.push_back(process);
    }
    return found;
}

} // namespace nnscope::relay
