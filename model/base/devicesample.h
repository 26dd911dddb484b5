// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <array>
#include <string_view>

/// What the relay measures on a device. The payload of a Sample frame is lines of text: first the readings of
/// CLOCK_MONOTONIC and CLOCK_MONOTONIC_RAW in nanoseconds, then `QUANTITY VALUE PART` for each thing measured. PART
/// tells one core, zone or GPU from another, and may be empty.
namespace nnscope::relay {

/// Loads are means since the sample before, in thousandths of a core.
enum class Quantity {
    ApplicationLoad,
    ResidentMemory, ///< In KiB.
    PeakMemory, ///< In KiB, since the application started.
    Threads,
    OtherLoad, ///< All cores' load, less the application's.
    CoreLoad,
    CoreFrequency, ///< In kHz.
    GpuFrequency, ///< In kHz.
    Temperature, ///< In thousandths of a degree Celsius.
};

/// By Quantity. Companion files hold these too, so they never change.
constexpr std::array<std::string_view, 9> QuantityKeys{"application-load", "resident-memory", "peak-memory",
                                                       "threads",          "other-load",      "core-load",
                                                       "core-frequency",   "gpu-frequency",   "temperature"};

} // namespace nnscope::relay
