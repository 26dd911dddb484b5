// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <numeric>
#include <vector>

namespace nnscope {

/// The numbers from 0, each in a set of its own until it is joined to another's.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size)
        : m_parents(size)
    {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    std::size_t rootOf(std::size_t item)
    {
        while (m_parents[item] != item)
            item = m_parents[item] = m_parents[m_parents[item]];
        return item;
    }

    /// The root of `into` stays the root.
    void join(std::size_t item, std::size_t into) { m_parents[rootOf(item)] = rootOf(into); }

private:
    std::vector<std::size_t> m_parents;
};

} // namespace nnscope
