// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/readers/armnn/capture/guidmap.h"

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace nnscope {

/// What is known of an entity of the stream.
struct Node {
    enum Kind : std::uint8_t { Untyped, Network, Layer, Workload, Inference, Execution, Other };

    Kind kind = Untyped;
    Index index = NoIndex; ///< Into the trace's list of its kind, and final once set. For an execution, its workload.
    Index inference = NoIndex;
    Index thread = 0;
    std::optional<Guid> label; ///< A layer's name or a workload's backend.
    std::optional<Nanos> start;
    std::optional<Nanos> end;
    std::uint64_t birth = 0;
};

/// The entities that messages may still refer to, by GUID. A Node reference lasts only until one is added or erased.
/// The input keeps pushing a large hash table out of the cache, so the common questions are answered without it.
class NodeTable {
public:
    std::size_t size() const { return m_size; }

    Node* find(Guid guid)
    {
        if (Recent& recent = recentLike(guid); recent.holds(guid))
            return &recent.node;
        return countLike(guid) == 0 ? nullptr : findOlder(guid);
    }

    Node* findTyped(Guid guid)
    {
        Node* node = find(guid);
        return node && node->kind != Node::Untyped ? node : nullptr;
    }

    bool contains(Guid guid) { return countLike(guid) > 0 && find(guid); }

    /// The index of an inference or workload, or NoIndex if there is no node of that kind.
    Index indexOf(Guid guid, Node::Kind kind)
    {
        const Answer& answer = answerLike(guid);
        return answer.guid == guid && answer.kind == kind ? answer.index : lookUpIndex(guid, kind);
    }

    /// True only for an inference or workload, but not for all: for those that indexOf() has lately found.
    bool isIndexed(Guid guid) { return answerLike(guid).guid == guid && answerLike(guid).kind != Node::Untyped; }

    Node& findOrAdd(Guid guid);
    void erase(Guid guid);

    /// The GUIDs of the wanted nodes, oldest first.
    std::vector<Guid> byAge(const std::function<bool(const Node&)>& wanted) const;

private:
    struct Recent {
        Guid guid = 0;
        bool isUsed = false;
        Node node;

        bool holds(Guid wanted) const { return guid == wanted && isUsed; }
    };

    struct Answer {
        Guid guid = 0;
        Index index = NoIndex;
        Node::Kind kind = Node::Untyped;
    };

    static constexpr int RecentBits = 6;
    static constexpr std::uint8_t Uncounted = 255;

    Recent& recentLike(Guid guid) { return m_recent[guid * 0x9e3779b97f4a7c15 >> (64 - RecentBits)]; }
    Answer& answerLike(Guid guid) { return m_answers[guid / 4 % m_answers.size()]; }
    std::uint8_t& countLike(Guid guid) { return m_counts[guid % m_counts.size()]; }
    Node* findOlder(Guid guid);
    Index lookUpIndex(Guid guid, Node::Kind kind);

    /// A node stays here until a newer one needs its place. An execution is nearly always gone by then.
    std::array<Recent, 1 << RecentBits> m_recent;
    GuidMap<Node> m_older;

    // GUIDs count up, so these two are read in order.
    std::array<Answer, 4096> m_answers;
    std::array<std::uint8_t, 65536> m_counts{}; ///< Of the nodes with the same low bits. It stays at Uncounted.

    std::size_t m_size = 0;
    std::uint64_t m_births = 0;
};

} // namespace nnscope
