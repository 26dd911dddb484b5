// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/basics.h"
#include "model/trace/pyramid.h"

#include <QString>

#include <optional>

namespace nnscope {

struct CounterSample {
    Nanos time;
    std::uint32_t value; ///< Raw: multiply by Counter::multiplier.
};

struct SampleSummary {
    TimeRange extent;
    std::uint32_t min = 0;
    std::uint32_t max = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    void extend(const SampleSummary& next)
    {
        extent.end = next.extent.end;
        min = std::min(min, next.min);
        max = std::max(max, next.max);
        last = next.last;
    }
};

/// One series of samples. A counter that has a uid for each core gives one Counter per core.
struct Counter {
    std::uint16_t uid = 0;
    QString name;
    QString category;
    QString description;
    QString units;
    QString device;
    QString counterSet;
    std::optional<int> core;
    double multiplier = 1;
    bool isDelta = true; ///< A sample is the amount since the previous one, not the current level.
    bool isStep = false; ///< The value holds until the next sample, instead of changing linearly.

    AppendList<CounterSample> samples; ///< In time order. Running totals have been turned into deltas.
    Pyramid<SampleSummary> summaries;
    std::uint64_t rawTotal = 0;
    Nanos longestGap = 0; ///< Between two samples.

    double total() const { return static_cast<double>(rawTotal) * multiplier; }
};

} // namespace nnscope
