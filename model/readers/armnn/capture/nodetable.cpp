// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/capture/nodetable.h"

namespace nnscope {

Node& NodeTable::findOrAdd(Guid guid)
{
    if (Node* known = countLike(guid) > 0 ? find(guid) : nullptr)
        return *known;
    Recent& recent = recentLike(guid);
    if (recent.isUsed)
        m_older.emplace(recent.guid, recent.node);
    recent.guid = guid;
    recent.isUsed = true;
    recent.node = {.birth = ++m_births};
    ++m_size;
    if (std::uint8_t& count = countLike(guid); count != Uncounted)
        ++count;
    return recent.node;
}

void NodeTable::erase(Guid guid)
{
    const Node* node = find(guid);
    if (!node)
        return;
    if (node->kind != Node::Execution && answerLike(guid).guid == guid)
        answerLike(guid) = {};
    if (Recent& recent = recentLike(guid); recent.holds(guid))
        recent.isUsed = false;
    else
        m_older.erase(guid);
    --m_size;
    if (std::uint8_t& count = countLike(guid); count != Uncounted)
        --count;
}

std::vector<Guid> NodeTable::byAge(const std::function<bool(const Node&)>& wanted) const
{
    std::vector<std::pair<std::uint64_t, Guid>> found;
    for (const auto& [guid, node] : m_older) {
        if (wanted(node))
            found.emplace_back(node.birth, guid);
    }
    for (const Recent& recent : m_recent) {
        if (recent.isUsed && wanted(recent.node))
            found.emplace_back(recent.node.birth, recent.guid);
    }
    std::ranges::sort(found);
    std::vector<Guid> guids(found.size());
    std::ranges::transform(found, guids.begin(), [](const auto& entry) { return entry.second; });
    return guids;
}

Node* NodeTable::findOlder(Guid guid)
{
    const auto known = m_older.find(guid);
    return known == m_older.end() ? nullptr : &known.value();
}

Index NodeTable::lookUpIndex(Guid guid, Node::Kind kind)
{
    const Node* node = find(guid);
    if (!node || node->kind != kind || node->index == NoIndex)
        return NoIndex;
    answerLike(guid) = {guid, node->index, kind};
    return node->index;
}

} // namespace nnscope
