// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "channel.h"

#include <set>

namespace nnscope::relay {

/// What the daemon knows of the viewer that it serves.
struct Viewer {
    AttachRequest request;
    Channel link;
    Channel caller; ///< To the `attach` that brought it, which runs its commands.
    pid_t callerProcess = peerOf(caller.input()).pid;

    bool hasJoined = false;
    bool isCommandRunning = false; ///< Until the viewer has been sent its end.
    std::string commandEnd{}; ///< That frame, while the command's runtimes are still being read.
    Clock::time_point commandEndedAt{};
    Clock::time_point lastHeartbeat = Clock::now();
    std::set<std::uint32_t> resumed{}; ///< The runtimes whose beginning it had before it joined.
    std::set<std::uint32_t> introduced{};
    std::set<std::uint32_t> started{}; ///< The runtimes of its commands.

    bool wantsOnlyStarted() const { return request.runsCommands && !request.allUsers; }

    bool isGone() const
    {
        const bool isSilent = Clock::now() - link.lastHeard() > std::chrono::milliseconds(SilenceMilliseconds);
        return link.isClosed() || caller.isClosed() || (request.remote && isSilent);
    }
};

} // namespace nnscope::relay
