// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <utility>

namespace nnscope {

/// Address space that is given back when memory runs out, so that what was read can still be shown.
class AddressReserve {
public:
    explicit AddressReserve(std::size_t mebibytes)
        : m_size(mebibytes << 20)
        , m_start(mmap(nullptr, m_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))
    {
    }
    AddressReserve(const AddressReserve&) = delete;
    AddressReserve& operator=(const AddressReserve&) = delete;
    ~AddressReserve() { release(); }

    void release()
    {
        if (m_start != MAP_FAILED)
            munmap(std::exchange(m_start, MAP_FAILED), m_size);
    }

private:
    std::size_t m_size;
    void* m_start;
};

} // namespace nnscope
