// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/durationbins.h"

#include <cmath>

namespace nnscope {

DurationBins::DurationBins(const Distribution& figures)
    : time(figures)
    , m_usualEnd(std::min(time.p95 + (time.p95 - time.min),
                          time.upperQuartile + 8 * (time.upperQuartile - time.lowerQuartile)))
{
    if (!time.hasSpread)
        return;
    lastBinIsOpen = time.max > m_usualEnd && m_usualEnd > time.min;
    const auto length = static_cast<double>((lastBinIsOpen ? m_usualEnd : time.max) - time.min);
    const double count =
        length > 0 ? std::clamp(std::ceil(2 * std::sqrt(static_cast<double>(time.count))), 8.0, 40.0) : 1;
    // Equal durations get one bar around them, wide enough for an axis with round numbers.
    m_width = length > 0 ? length / count : std::max(1.0, static_cast<double>(time.min) / 100);
    const double begin = static_cast<double>(time.min) - (length > 0 ? 0 : m_width / 2);
    for (int bin = 0; bin < static_cast<int>(count) + (lastBinIsOpen ? 1 : 0); ++bin)
        bins.push_back({begin + m_width * bin, begin + m_width * (bin + 1)});
}

std::size_t DurationBins::binOf(Nanos duration) const
{
    if (lastBinIsOpen && duration > m_usualEnd)
        return bins.size() - 1;
    const auto lastClosed = static_cast<double>(bins.size() - (lastBinIsOpen ? 2 : 1));
    return static_cast<std::size_t>(std::clamp(static_cast<double>(duration - time.min) / m_width, 0.0, lastClosed));
}

void DurationBins::add(Nanos duration, Index id)
{
    Bin& bin = bins[binOf(duration)];
    if (bin.count++ == 0 || duration > bin.longest) {
        bin.longest = duration;
        bin.slowest = id;
    }
}

DurationBins inferenceBins(const Statistics& statistics, NetworkId network)
{
    DurationBins durations(statistics.networks[network].time);
    if (durations.bins.empty())
        return durations;
    const Trace& trace = *statistics.trace;
    // A live trace can be ahead of its figures.
    std::int64_t left = durations.time.count;
    for (const InferenceId id : trace.networks[network].inferences) {
        if (statistics.covers(trace.inferences[id]) && left-- > 0)
            durations.add(trace.inferences[id].span().length(), id);
    }
    return durations;
}

} // namespace nnscope
