// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace nnscope::armnn {

/// Nanoseconds, one value for each inference. A report lists one event after another while a timeline needs one
/// inference after another, so all of it must be held first. Variable-length differences keep that small.
class Series {
public:
    static constexpr std::int64_t MaxMagnitude = std::int64_t(1) << 60;
    /// Stands for a value that is absent, not a number, or beyond MaxMagnitude.
    static constexpr std::int64_t Missing = -2 * MaxMagnitude;

    Series() = default;
    Series(std::initializer_list<std::int64_t> values)
    {
        for (const std::int64_t value : values)
            append(value);
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    std::int64_t front() const { return Cursor(*this).next(); }
    std::int64_t back() const { return m_last; }
    bool startsWith(const Series& prefix) const;

    void append(std::int64_t value);

    /// Reads from the front. The series must outlive it, unchanged.
    class Cursor {
    public:
        explicit Cursor(const Series& series)
            : m_series(&series)
            , m_left(series.size())
        {
        }

        bool atEnd() const { return m_left == 0; }

        /// Missing past the end.
        std::int64_t next()
        {
            if (atEnd())
                return Missing;
            --m_left;
            if (m_next == m_end)
                enterNextBlock();
            std::uint64_t bits = 0;
            for (int shift = 0;; shift += 7) {
                const std::uint8_t byte = *m_next++;
                bits |= std::uint64_t(byte & 0x7f) << shift;
                if (byte < 0x80)
                    break;
            }
            const auto half = static_cast<std::int64_t>(bits >> 1);
            return m_value += (bits & 1) != 0 ? ~half : half;
        }

    private:
        friend Series;
        void enterNextBlock();

        const Series* m_series;
        Series* m_drained = nullptr;
        std::size_t m_left;
        std::size_t m_block = 0;
        const std::uint8_t* m_next = nullptr;
        const std::uint8_t* m_end = nullptr;
        std::int64_t m_value = 0;
    };

    /// A cursor that frees what it has read, to make room for what is built from it. Nothing else may read afterwards.
    Cursor drain();

private:
    using Block = std::vector<std::uint8_t>;
    static constexpr std::size_t LongestValue = 10;

    void makeRoom();

    std::vector<Block> m_blocks; ///< No value is split between two.
    std::size_t m_size = 0;
    std::int64_t m_last = Missing;
};

/// Rounds to the nearest nanosecond, or gives Series::Missing.
std::int64_t toNanoseconds(double value, double nanosecondsPerUnit);

} // namespace nnscope::armnn
