// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <chrono>
#include <ctime>

namespace nnscope {

/// Of all threads together. Unlike the time on a clock, the cost of some work by it does not grow with others' load.
inline std::chrono::milliseconds cpuTimeOfProcess()
{
    return std::chrono::milliseconds(std::clock() / (CLOCKS_PER_SEC / 1000));
}

} // namespace nnscope
