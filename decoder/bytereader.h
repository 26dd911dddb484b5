// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "records.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace nnscope::decoder {

/// Thrown inside the decoder when a packet's content does not fit its length. It never leaves the decoder.
struct Damage {
    std::string_view detail;
};

template <typename Number>
[[gnu::always_inline]] inline Number loadNumber(const std::byte* at, bool bigEndian)
{
    Number number;
    std::memcpy(&number, at, sizeof number);
    if (bigEndian == (std::endian::native == std::endian::big)) [[likely]]
        return number;
    if constexpr (sizeof(Number) == 8)
        return std::bit_cast<Number>(__builtin_bswap64(std::bit_cast<std::uint64_t>(number)));
    else
        return static_cast<Number>(__builtin_bswap32(number) >> (32 - 8 * sizeof(Number)));
}

/// Reads a packet's body at any offset. Whatever lies outside it throws Damage.
class ByteReader {
public:
    ByteReader(Bytes bytes, bool bigEndian)
        : m_bytes(bytes)
        , m_bigEndian(bigEndian)
    {
    }

    std::uint64_t size() const { return m_bytes.size(); }
    bool isBigEndian() const { return m_bigEndian; }
    Bytes bytes() const { return m_bytes; }

    void require(std::uint64_t offset, std::uint64_t length) const
    {
        if (offset + length > size()) [[unlikely]]
            refuseField();
    }

    /// With a constant length, this one check stands for all those within the part.
    ByteReader part(std::uint64_t offset, std::uint64_t length) const
    {
        require(offset, length);
        return {m_bytes.subspan(offset, length), m_bigEndian};
    }

    std::uint8_t u8(std::uint64_t offset) const { return number<std::uint8_t>(offset); }
    std::uint16_t u16(std::uint64_t offset) const { return number<std::uint16_t>(offset); }
    std::uint32_t u32(std::uint64_t offset) const { return number<std::uint32_t>(offset); }
    std::uint64_t u64(std::uint64_t offset) const { return number<std::uint64_t>(offset); }
    double f64(std::uint64_t offset) const { return number<double>(offset); }
    std::uint16_t highHalf(std::uint64_t offset) const { return static_cast<std::uint16_t>(u32(offset) >> 16); }
    std::uint16_t lowHalf(std::uint64_t offset) const { return static_cast<std::uint16_t>(u32(offset)); }

    std::string_view cString(std::uint64_t offset) const
    {
        require(offset, 1);
        const std::string_view rest = text(offset, size() - offset);
        return rest.substr(0, rest.find('\0'));
    }

    /// An SWTrace string. Its terminator need not be there: Arm NN cuts it off the message directory.
    std::string_view string(std::uint64_t offset) const
    {
        return text(offset + 4, std::max<std::uint32_t>(u32(offset), 1) - 1);
    }
    std::uint64_t stringSize(std::uint64_t offset) const { return 4 + (std::uint64_t(u32(offset)) + 3) / 4 * 4; }

private:
    [[noreturn, gnu::noinline]] static void refuseField() { throw Damage{"a field lies beyond the end of the packet"}; }

    template <typename Number>
    Number number(std::uint64_t offset) const
    {
        require(offset, sizeof(Number));
        return loadNumber<Number>(m_bytes.data() + offset, m_bigEndian);
    }

    std::string_view text(std::uint64_t offset, std::uint64_t length) const
    {
        require(offset, length);
        return {reinterpret_cast<const char*>(m_bytes.data() + offset), static_cast<std::size_t>(length)};
    }

    Bytes m_bytes;
    bool m_bigEndian;
};

} // namespace nnscope::decoder
