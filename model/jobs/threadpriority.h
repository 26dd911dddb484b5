// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <unistd.h>

namespace nnscope {

/// For a new thread that computes. While a file loads, more threads are busy than a small machine has cores, and the
/// GUI thread must not queue behind them. On Linux this concerns only the calling thread and those that it starts.
inline void giveWayToGuiThread()
{
    constexpr int Niceness = 10;
    [[maybe_unused]] const int now = nice(Niceness);
}

} // namespace nnscope
