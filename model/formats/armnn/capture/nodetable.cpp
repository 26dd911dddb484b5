// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/nodetable.h"

namespace nnscope {

// What may run out of memory comes first, so that the table stays whole.
Node& NodeTable::add(Guid guid)
{
    if (m_free.empty()) {
        m_entries.emplace_back();
        m_free.push_back(static_cast<Index>(m_entries.size() - 1));
    }
    const Index entry = m_free.back();
    Slot& slot = slotOf(guid);
    if (slot.entry) {
        m_crowdedOut.emplace(slot.guid, *slot.entry);
        ++slot.crowdedOut;
    }
    slot.guid = guid;
    slot.entry = entry;
    m_free.pop_back();
    m_highest = std::max(m_highest, guid);
    m_entries[entry] = {guid, ++m_births};
    return m_entries[entry].node;
}

void NodeTable::erase(Guid guid)
{
    const auto release = [this](Index entry) {
        m_free.push_back(entry);
        m_entries[entry].birth = 0;
    };
    if (Slot& slot = slotOf(guid); slot.holds(guid)) {
        release(*slot.entry);
        slot.entry = std::nullopt;
    } else if (slot.crowdedOut > 0 && m_crowdedOut.contains(guid)) {
        release(m_crowdedOut.at(guid));
        m_crowdedOut.erase(guid);
        --slot.crowdedOut;
    }
}

std::vector<Guid> NodeTable::byAge(const std::function<bool(const Node&)>& wanted) const
{
    std::vector<std::pair<std::uint64_t, Guid>> found;
    for (const Entry& entry : m_entries) {
        if (entry.birth != 0 && wanted(entry.node))
            found.emplace_back(entry.birth, entry.guid);
    }
    std::ranges::sort(found);
    std::vector<Guid> guids(found.size());
    std::ranges::transform(found, guids.begin(), [](const auto& entry) { return entry.second; });
    return guids;
}

[[gnu::noinline]] Node* NodeTable::findCrowdedOut(Guid guid)
{
    const auto known = m_crowdedOut.find(guid);
    if (known == m_crowdedOut.end())
        return nullptr;
    const Index entry = known->second;
    if (Slot& slot = slotOf(guid); !slot.entry) {
        slot = {guid, entry, slot.crowdedOut - 1};
        m_crowdedOut.erase(known);
    }
    return &m_entries[entry].node;
}

} // namespace nnscope
