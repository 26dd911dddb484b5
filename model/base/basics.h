// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/ids.h"
#include <algorithm>
#include <cstdint>
#include <limits>

namespace nnscope {

/// An instant on a trace's own clock, or a duration.
using Nanos = std::int64_t;

struct TimeRange {
    Nanos begin = 0;
    Nanos end = 0;

    Nanos length() const { return end - begin; }
    bool contains(Nanos time) const { return begin <= time && time <= end; }
    bool overlaps(TimeRange other) const { return begin <= other.end && other.begin <= end; }
    TimeRange united(TimeRange other) const { return {std::min(begin, other.begin), std::max(end, other.end)}; }
    bool operator==(const TimeRange&) const = default;
};

/// Running figures of a set of durations.
struct Tally {
    std::int64_t count = 0;
    Nanos total = 0;
    Nanos min = std::numeric_limits<Nanos>::max();
    Nanos max = 0;

    /// Whether `min` and `max` mean anything. They do not while it is empty, or if they were left as they start out.
    bool hasExtremes() const { return count > 0 && min <= max; }

    void add(Nanos duration) { add({1, duration, duration, duration}); }
    void add(const Tally& other)
    {
        count += other.count;
        total += other.total;
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }
    bool operator==(const Tally&) const = default;
};

} // namespace nnscope
