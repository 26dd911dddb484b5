// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <sched.h>
#include <unistd.h>

namespace nnscope {

/// For a new thread that computes. While a file loads, more threads are busy than a small machine has cores, and the
/// GUI thread must not queue behind them. On Linux this concerns only the calling thread and those that it starts.
inline void giveWayToGuiThread()
{
    constexpr int Niceness = 10;
    [[maybe_unused]] const int now = nice(Niceness);
    // However nice, a thread that wakes may otherwise take the core of the one that woke it for some milliseconds.
    const sched_param none{};
    sched_setscheduler(0, SCHED_BATCH, &none);
}

} // namespace nnscope
