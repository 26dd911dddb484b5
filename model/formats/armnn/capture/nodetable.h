// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/formats/armnn/capture/guidmap.h"

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace nnscope {

/// What is known of an entity of the stream.
struct Node {
    enum Kind : std::uint8_t { Untyped, Network, Layer, Workload, Inference, Execution, Other };

    Kind kind = Untyped;
    Maybe<Index> index{}; ///< Into the trace's list of its kind, and final once set. For an execution, its workload.
    Maybe<InferenceId> inference{};
    Index thread = 0;
    std::optional<Guid> label; ///< A layer's name or a workload's backend.
    std::optional<Nanos> start;
    std::optional<Nanos> end;
};

/// The entities that messages may still refer to, by GUID. A Node reference lasts only until one is added or erased.
/// A runtime counts its GUIDs up, so their low bits nearly always lead straight to the node, and the slots are used in
/// order. A new node crowds the one in its slot out to a hash table, from where that returns once it is sought and the
/// slot is free. So the layers of networks that no longer run are in nobody's way.
class NodeTable {
public:
    std::size_t size() const { return m_entries.size() - m_free.size(); }

    Node* find(Guid guid)
    {
        const Slot& slot = slotOf(guid);
        if (slot.holds(guid)) [[likely]]
            return &m_entries[*slot.entry].node;
        return slot.crowdedOut == 0 ? nullptr : findCrowdedOut(guid);
    }

    Node* findTyped(Guid guid)
    {
        Node* node = find(guid);
        return node && node->kind != Node::Untyped ? node : nullptr;
    }

    bool contains(Guid guid) { return guid <= m_highest && find(guid); }

    /// The index of an inference or workload, or none if there is no node of that kind.
    Maybe<Index> indexOf(Guid guid, Node::Kind kind)
    {
        const Node* node = find(guid);
        return node && node->kind == kind ? node->index : std::nullopt;
    }

    Node& findOrAdd(Guid guid)
    {
        Node* known = guid <= m_highest ? find(guid) : nullptr;
        return known ? *known : add(guid);
    }

    void erase(Guid guid);

    /// The GUIDs of the wanted nodes, oldest first.
    std::vector<Guid> byAge(const std::function<bool(const Node&)>& wanted) const;

private:
    struct Entry {
        Guid guid = 0;
        std::uint64_t birth = 0; ///< 0 while it is free.
        Node node;
    };

    struct Slot {
        Guid guid = 0;
        Maybe<Index> entry{};
        Index crowdedOut = 0; ///< How many nodes are in the hash table because this slot was taken.

        bool holds(Guid wanted) const { return guid == wanted && entry; }
    };

    /// An entity's links use up the next GUIDs, at least three for those that come with every inference.
    Slot& slotOf(Guid guid) { return m_slots[guid / 4 % m_slots.size()]; }
    Node* findCrowdedOut(Guid guid);
    Node& add(Guid guid);

    std::vector<Entry> m_entries;
    std::vector<Index> m_free; ///< Entries to use again.
    GuidMap<Index> m_crowdedOut;
    Guid m_highest = 0; ///< Of all that were ever added.
    std::uint64_t m_births = 0;
    std::array<Slot, 8192> m_slots;
};

} // namespace nnscope
