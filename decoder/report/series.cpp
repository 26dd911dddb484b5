// SPDX-License-Identifier: GPL-3.0-or-later
#include "series.h"

#include <algorithm>
#include <cmath>

namespace nnscope::report {

bool Series::startsWith(const Series& prefix) const
{
    return prefix.m_bytes.size() <= m_bytes.size()
        && std::equal(prefix.m_bytes.begin(), prefix.m_bytes.end(), m_bytes.begin());
}

void Series::append(std::int64_t value)
{
    const std::int64_t difference = value - (empty() ? 0 : m_last);
    std::uint64_t bits = difference < 0 ? (std::uint64_t(~difference) << 1) | 1 : std::uint64_t(difference) << 1;
    for (; bits >= 0x80; bits >>= 7)
        m_bytes.push_back(static_cast<std::uint8_t>(bits | 0x80));
    m_bytes.push_back(static_cast<std::uint8_t>(bits));
    m_last = value;
    ++m_size;
}

std::int64_t toNanoseconds(double value, double nanosecondsPerUnit)
{
    const double nanoseconds = value * nanosecondsPerUnit;
    return std::abs(nanoseconds) < static_cast<double>(Series::MaxMagnitude) ? std::llround(nanoseconds)
                                                                             : Series::Missing;
}

} // namespace nnscope::report
