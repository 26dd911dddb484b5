// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/ids.h"
#include <memory>
#include <vector>

namespace nnscope {

/// A list whose items can still change after a copy was handed to another thread. Copies share their pages; call
/// freeze() before copying, and the next edit of a page replaces it instead of writing to it.
template <typename T>
class PagedList {
public:
    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    IdRange<Id<T>> ids() const { return {m_size}; }
    const T& operator[](PositionFor<Id<T>> auto position) const
    {
        return m_pages[position / PageSize].items[position % PageSize];
    }

    T& edit(PositionFor<Id<T>> auto position)
    {
        Page& page = m_pages[position / PageSize];
        if (page.frozen) [[unlikely]]
            thaw(page);
        return page.items[position % PageSize];
    }

    T& append()
    {
        if (m_size % PageSize == 0)
            m_pages.push_back({std::make_shared<T[]>(PageSize), false});
        T& item = edit(Id<T>(m_size));
        ++m_size;
        return item;
    }

    void freeze()
    {
        for (Page& page : m_pages)
            page.frozen = true;
    }

private:
    static constexpr std::size_t PageSize = 512;

    struct Page {
        std::shared_ptr<T[]> items;
        bool frozen;
    };

    [[gnu::noinline]] static void thaw(Page& page)
    {
        auto copy = std::make_shared<T[]>(PageSize);
        std::copy_n(page.items.get(), PageSize, copy.get());
        page = {std::move(copy), false};
    }

    std::vector<Page> m_pages;
    std::size_t m_size = 0;
};

} // namespace nnscope
