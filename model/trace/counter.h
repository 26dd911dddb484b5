// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/base/devicesample.h"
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
    bool isMean = false; ///< A sample is the mean level since the previous one.
    bool isStep = false; ///< The value holds until the next sample, instead of changing linearly.
    std::uint32_t scaleStep = 1; ///< The top of its track is a multiple of this raw value.

    AppendList<CounterSample> samples; ///< In time order. Running totals have been turned into deltas.
    Pyramid<SampleSummary> summaries;
    AppendList<TimeRange> holes; ///< Between samples, where it could not be measured. In time order.
    std::uint64_t rawTotal = 0;
    Nanos longestGap = 0; ///< Between two samples.

    double total() const { return static_cast<double>(rawTotal) * multiplier; }

    double mean() const { return total() / static_cast<double>(samples.size()); }

    /// Whether a sample is about the time before it, and not the time after.
    bool looksBack() const { return isDelta || isMean; }

    /// No earlier than the last one.
    void append(Nanos time, std::uint32_t value);

    /// The position of the first sample at or after `time`.
    std::size_t firstSampleFrom(Nanos time) const;

    /// Raw, over all samples, of which it must have one.
    SampleSummary summary() const;
};

/// What the relay measured beside the application.
struct DeviceTrack {
    relay::Quantity quantity;
    QString part; ///< The core, zone or GPU, where there are several.
    Counter series;
};

/// The application's first, and each quantity's together.
std::vector<const DeviceTrack*> inOrderShown(const std::vector<DeviceTrack>& tracks);

} // namespace nnscope
