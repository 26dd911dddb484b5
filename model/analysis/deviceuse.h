// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

struct Statistics;

/// What the application took of the device, from the relay's samples. Whatever they cannot tell is unset.
struct DeviceUse {
    std::optional<double> coresInInferences; ///< Over the samples that lie within covered inferences.
    std::optional<double> coresOverall;
    std::optional<std::int64_t> peakMemory; ///< In bytes.
    bool isPeakEarly = false; ///< It was last looked at before any inference had ended.

    /// As people read them; empty for a run without samples.
    QString coresText;
    QString memoryText;
};

DeviceUse deviceUseOf(const Statistics& statistics);

/// The mean of a track over a range, in its units. Nothing unless its samples cover most of the range.
std::optional<double> meanOver(const Counter& series, TimeRange range);

} // namespace nnscope
