// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

/// What one trace can hold. docs/formats.md states the same figures.
namespace nnscope::limits {

constexpr std::size_t Networks = 10'000;
constexpr std::size_t Layers = 200'000;
constexpr std::size_t Workloads = 400'000;
constexpr std::size_t Connections = 1'000'000;
constexpr std::size_t Threads = 10'000;
constexpr std::size_t Labels = 1'000'000;
constexpr std::size_t UsualLabel = 1000; ///< In bytes.
constexpr std::size_t LongLabelBytes = 20'000'000; ///< Over all uses of labels that are longer than usual.
constexpr std::size_t Unresolved = 200'000; ///< Open spans or waiting messages. Past it the oldest are given up.
constexpr std::size_t Spans = 2'000'000'000; ///< Of each sort: executions, inferences, activities.

constexpr std::size_t Tensors = 1'000'000; ///< Of a model.
constexpr std::size_t Dimensions = 16;
constexpr std::int64_t TensorBytes = std::int64_t(1) << 42;

/// With these, no sum or difference of times overflows.
constexpr Nanos Instant = Nanos(1) << 60;
constexpr Nanos Duration = (Nanos(1) << 47) - 1;
constexpr Nanos TotalDuration = Nanos(1) << 60;

constexpr bool isInstant(Nanos time)
{
    return time > -Instant && time < Instant;
}

[[noreturn]] void refuse(std::size_t limit, const char* things);

/// Throws LimitError if a list of this size is full. Otherwise returns the Index of its next item.
inline Index check(std::size_t size, std::size_t limit, const char* things)
{
    if (size >= limit) [[unlikely]]
        refuse(limit, things);
    return static_cast<Index>(size);
}

} // namespace nnscope::limits
