// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/counter.h"

namespace nnscope {

void Counter::append(Nanos time, std::uint32_t value)
{
    if (!samples.empty())
        longestGap = std::max(longestGap, time - samples.back().time);
    samples.append({time, value});
    summaries.append({{time, time}, value, value, value, value});
    rawTotal += value;
}

std::size_t Counter::firstSampleFrom(Nanos time) const
{
    return firstPositionAfter(samples.size(), [&](std::size_t position) { return samples[position].time < time; });
}

SampleSummary Counter::summary() const
{
    std::optional<SampleSummary> all;
    summaries.walk(
        [&](const SampleSummary& block, std::size_t) {
            if (all)
                all->extend(block);
            else
                all = block;
            return false;
        },
        [](std::size_t) {});
    return all.value_or(SampleSummary());
}

std::vector<const DeviceTrack*> inOrderShown(const std::vector<DeviceTrack>& tracks)
{
    std::vector<const DeviceTrack*> ordered;
    for (const DeviceTrack& track : tracks)
        ordered.push_back(&track);
    std::ranges::stable_sort(ordered, {}, &DeviceTrack::quantity);
    return ordered;
}

} // namespace nnscope
