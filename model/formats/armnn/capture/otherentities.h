// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/guidmap.h"
#include "model/trace/trace.h"

namespace nnscope {

/// Lists what a stream says that nnscope has no meaning for, as a vendor's backend may.
class OtherEntities {
public:
    explicit OtherEntities(std::vector<OtherEntity>& list)
        : m_list(list)
    {
    }

    /// Past the limit this gives an entry that is not listed, and that lasts only until another is asked for.
    [[gnu::noinline]] OtherEntity& entry(Guid guid)
    {
        if (const auto known = m_positions.find(guid); known != m_positions.end())
            return m_list[known->second];
        if (m_list.size() < MostListed) {
            m_list.push_back({.guid = guid});
            m_positions.emplace(guid, m_list.size() - 1);
            return m_list.back();
        }
        if (m_unlisted.guid != guid) {
            m_unlisted = {.guid = guid};
            ++m_omitted;
        }
        return m_unlisted;
    }

    void addLabel(std::vector<Property>& labels, const Property& label)
    {
        if (labels.size() == MostLabels)
            ++m_omitted;
        else if (std::ranges::find(labels, label) == labels.end())
            labels.push_back(label);
    }

    std::int64_t omitted() const { return m_omitted; }

private:
    static constexpr std::size_t MostListed = 50'000;
    static constexpr std::size_t MostLabels = 100;

    std::vector<OtherEntity>& m_list;
    GuidMap<std::size_t> m_positions;
    OtherEntity m_unlisted;
    std::int64_t m_omitted = 0;
};

} // namespace nnscope
