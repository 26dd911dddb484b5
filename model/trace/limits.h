// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/basics.h"

/// What one trace can hold. docs/formats.md states the same figures.
namespace nnscope::limits {

constexpr std::size_t Networks = 10'000;
constexpr std::size_t Layers = 200'000;
constexpr std::size_t Workloads = 400'000;
constexpr std::size_t Connections = 1'000'000;
constexpr std::size_t Threads = 10'000;
constexpr std::size_t Spans = 2'000'000'000; ///< Of each sort: executions, inferences, activities.

/// With these, no sum or difference of times overflows.
constexpr Nanos Instant = Nanos(1) << 60;
constexpr Nanos Duration = (Nanos(1) << 47) - 1;
constexpr Nanos TotalDuration = Nanos(1) << 60;

} // namespace nnscope::limits
