// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/series.h"

#include <algorithm>
#include <cmath>

namespace nnscope::armnn {

bool Series::startsWith(const Series& prefix) const
{
    if (prefix.size() > size())
        return false;
    for (Cursor own(*this), other(prefix); !other.atEnd();) {
        if (own.next() != other.next())
            return false;
    }
    return true;
}

Series::Cursor Series::drain()
{
    Cursor cursor(*this);
    cursor.m_drained = this;
    return cursor;
}

void Series::Cursor::enterNextBlock()
{
    if (m_drained && m_block > 0)
        m_drained->m_blocks[m_block - 1] = Block();
    const Block& block = m_series->m_blocks[m_block++];
    m_next = block.data();
    m_end = m_next + block.size();
}

void Series::makeRoom()
{
    constexpr std::size_t BlockSize = 4096;
    if (m_blocks.empty() || m_blocks.back().size() + LongestValue > BlockSize)
        m_blocks.emplace_back();
    // Most series are short, so the first block starts small.
    Block& block = m_blocks.back();
    block.reserve(m_blocks.size() > 1 ? BlockSize : std::min(BlockSize, 2 * block.size() + LongestValue));
}

void Series::append(std::int64_t value)
{
    // Room comes first, so that running out of memory never leaves half a value.
    if (m_blocks.empty() || m_blocks.back().capacity() - m_blocks.back().size() < LongestValue)
        makeRoom();
    Block& bytes = m_blocks.back();

    const std::int64_t difference = value - (empty() ? 0 : m_last);
    std::uint64_t bits = difference < 0 ? (std::uint64_t(~difference) << 1) | 1 : std::uint64_t(difference) << 1;
    for (; bits >= 0x80; bits >>= 7)
        bytes.push_back(static_cast<std::uint8_t>(bits | 0x80));
    bytes.push_back(static_cast<std::uint8_t>(bits));
    m_last = value;
    ++m_size;
}

std::int64_t toNanoseconds(double value, double nanosecondsPerUnit)
{
    const double nanoseconds = value * nanosecondsPerUnit;
    return std::abs(nanoseconds) < static_cast<double>(Series::MaxMagnitude) ? std::llround(nanoseconds)
                                                                             : Series::Missing;
}

} // namespace nnscope::armnn
