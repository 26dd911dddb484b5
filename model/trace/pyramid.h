// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/appendlist.h"

#include <bit>
#include <vector>

namespace nnscope {

/// Summaries of ever larger blocks of a growing list, so that drawing it costs what the pixels cost.
/// `Summary::extend(next)` takes in the summary of the block that follows. Copies behave like AppendList's.
template <typename Summary>
class Pyramid {
public:
    static constexpr std::size_t LeafBlock = 32;
    static constexpr std::size_t Fan = 8;
    static_assert(std::has_single_bit(Fan), "The items of a block are counted by shifting");

    void append(const Summary& item)
    {
        if (m_size++ % LeafBlock == 0)
            m_open = item;
        else
            m_open.extend(item);
        if (m_size % LeafBlock == 0) [[unlikely]]
            close(0, m_open);
    }

    /// Visits the list in order. `enter(summary, items)` says whether to look inside a block; `leaf(position)` gets
    /// each item of the smallest blocks that were entered.
    template <typename Enter, typename Leaf>
    void walk(Enter&& enter, Leaf&& leaf) const
    {
        for (std::size_t level = m_levels.size(); level-- > 0;) {
            const std::size_t covered = level + 1 < m_levels.size() ? m_levels[level + 1].size() * Fan : 0;
            walkBlocks(level, covered, m_levels[level].size(), enter, leaf);
        }
        if (m_size % LeafBlock != 0 && enter(m_open, m_size % LeafBlock))
            walkItems(m_size - m_size % LeafBlock, m_size, leaf);
    }

private:
    void close(std::size_t level, const Summary& block)
    {
        if (level == m_levels.size())
            m_levels.emplace_back();
        AppendList<Summary>& blocks = m_levels[level];
        blocks.append(block);
        if (blocks.size() % Fan != 0)
            return;
        Summary parent = blocks[blocks.size() - Fan];
        for (std::size_t position = blocks.size() - Fan + 1; position < blocks.size(); ++position)
            parent.extend(blocks[position]);
        close(level + 1, parent);
    }

    template <typename Enter, typename Leaf>
    void walkBlocks(std::size_t level, std::size_t first, std::size_t last, Enter& enter, Leaf& leaf) const
    {
        const std::size_t items = LeafBlock << (level * std::countr_zero(Fan));
        for (std::size_t block = first; block < last; ++block) {
            if (!enter(m_levels[level][block], items))
                continue;
            if (level == 0)
                walkItems(block * LeafBlock, (block + 1) * LeafBlock, leaf);
            else
                walkBlocks(level - 1, block * Fan, (block + 1) * Fan, enter, leaf);
        }
    }

    template <typename Leaf>
    static void walkItems(std::size_t first, std::size_t last, Leaf& leaf)
    {
        for (std::size_t position = first; position < last; ++position)
            leaf(position);
    }

    Summary m_open{};
    std::size_t m_size = 0;
    std::vector<AppendList<Summary>> m_levels;
};

} // namespace nnscope
