// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace nnscope::report {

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
    void shrink() { m_bytes.shrink_to_fit(); }

    /// Reads from the front. The series must outlive it, unchanged.
    class Cursor {
    public:
        explicit Cursor(const Series& series)
            : m_next(series.m_bytes.data())
            , m_end(m_next + series.m_bytes.size())
        {
        }

        bool atEnd() const { return m_next == m_end; }

        /// Missing past the end.
        std::int64_t next()
        {
            if (atEnd())
                return Missing;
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
        const std::uint8_t* m_next;
        const std::uint8_t* m_end;
        std::int64_t m_value = 0;
    };

private:
    std::vector<std::uint8_t> m_bytes;
    std::size_t m_size = 0;
    std::int64_t m_last = Missing;
};

/// Rounds to the nearest nanosecond, or gives Series::Missing.
std::int64_t toNanoseconds(double value, double nanosecondsPerUnit);

} // namespace nnscope::report
