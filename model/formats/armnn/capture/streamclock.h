// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <optional>

namespace nnscope {

/// Counts from a stream's first timestamp, so that times are small and exact wherever the device's clock stands.
class StreamClock {
public:
    Nanos timeOf(std::uint64_t timestamp)
    {
        if (!m_origin) [[unlikely]]
            m_origin = timestamp;
        return static_cast<Nanos>(timestamp - *m_origin);
    }

    /// For a backend's own events, which may count from 1970. Such a time never becomes the origin.
    Nanos vendorTimeOf(std::uint64_t timestamp)
    {
        constexpr std::uint64_t LongestUptime = std::uint64_t(1) << 59;
        return !m_origin && timestamp > LongestUptime ? static_cast<Nanos>(timestamp) : timeOf(timestamp);
    }

    /// Nothing if the span is near `now`. Otherwise it is on a second clock, and this is where to put it: the first
    /// ends now, and the others keep their distance from that.
    std::optional<TimeRange> fromSecondClock(TimeRange span, Nanos now)
    {
        if (isNear(span.begin, now))
            return std::nullopt;
        if (!isNear(minus(span.begin, m_secondOrigin), now))
            m_secondOrigin = minus(span.end, now);
        return TimeRange{minus(span.begin, m_secondOrigin), minus(span.end, m_secondOrigin)};
    }

private:
    static Nanos minus(Nanos a, Nanos b) { return static_cast<Nanos>(std::uint64_t(a) - std::uint64_t(b)); }

    static bool isNear(Nanos time, Nanos now)
    {
        constexpr Nanos Month = Nanos(30) * 86'400 * 1'000'000'000;
        return minus(time, now) > -Month && minus(time, now) < Month;
    }

    Nanos m_secondOrigin = 0;
    std::optional<std::uint64_t> m_origin;
};

} // namespace nnscope
