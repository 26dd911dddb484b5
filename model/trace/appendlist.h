// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <sys/mman.h>

#include "model/base/ids.h"
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace nnscope {

/// A list that only grows and never moves its items. A copy costs a reference count and shares the items, and any
/// thread may read it while the original goes on growing. Only one of the copies may be appended to.
template <typename T, typename Key = std::size_t>
class AppendList {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    const T& back() const { return at(m_size - 1); }
    const T& operator[](PositionFor<Key> auto position) const { return at(position); }

    /// The items from a position below size() on that lie side by side in memory. There is at least one.
    std::span<const T> runFrom(std::size_t position) const
    {
        const std::size_t chunkEnd = (2 * FirstChunk << chunkOf(position + FirstChunk)) - FirstChunk;
        return {&at(position), std::min(chunkEnd, m_size) - position};
    }

    void append(const T& item) { new (nextPlace()) T(item); }

    /// Copying an item whose bit fields were only just written would stall the processor.
    template <typename... Members>
    void emplace(Members... members)
    {
        new (nextPlace()) T{members...};
    }

    struct Iterator {
        const AppendList* list;
        std::size_t position;

        const T& operator*() const { return list->at(position); }
        void operator++() { ++position; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, m_size}; }

private:
    static constexpr std::size_t FirstChunk = 8;
    static constexpr std::size_t HugePage = std::size_t(2) << 20;

    struct Chunks {
        std::array<T*, 32> at{};

        ~Chunks()
        {
            for (T* chunk : at)
                std::free(chunk);
        }
    };

    const T& at(std::size_t position) const
    {
        const std::size_t shifted = position + FirstChunk;
        const std::size_t chunk = chunkOf(shifted);
        return m_chunks->at[chunk][shifted - (FirstChunk << chunk)];
    }

    static std::size_t chunkOf(std::size_t shifted) { return std::bit_width(shifted / FirstChunk | 1) - 1; }

    T* nextPlace()
    {
        if (m_next == m_limit) [[unlikely]]
            grow();
        ++m_size;
        return m_next++;
    }

    // Each chunk doubles the capacity. Its unused part is never touched, so it takes no memory.
    [[gnu::noinline]] void grow()
    {
        if (!m_chunks)
            m_chunks = std::make_shared<Chunks>();
        const std::size_t count = m_size + FirstChunk;
        const std::size_t bytes = count * sizeof(T);
        void* chunk = nullptr;
        if (posix_memalign(&chunk, bytes >= HugePage ? HugePage : alignof(std::max_align_t), bytes) != 0)
            throw std::bad_alloc();
        if (bytes >= HugePage)
            madvise(chunk, bytes, MADV_HUGEPAGE);
        m_next = m_chunks->at[chunkOf(count)] = static_cast<T*>(chunk);
        m_limit = m_next + count;
    }

    T* m_next = nullptr;
    T* m_limit = nullptr;
    std::size_t m_size = 0;
    std::shared_ptr<Chunks> m_chunks;
};

/// As std::partition_point, for the positions of a list that has no random-access iterators.
template <typename IsBefore>
std::size_t firstPositionAfter(std::size_t size, IsBefore isBefore)
{
    std::size_t low = 0;
    for (std::size_t high = size; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (isBefore(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

} // namespace nnscope
