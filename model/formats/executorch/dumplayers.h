// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/executorch/etdump.h"
#include "model/trace/tracewriter.h"

#include <map>

namespace nnscope::executorch {

/// The events from `first` on, up to the inference or the end of a block at `last`.
struct Pass {
    std::size_t first = 0;
    std::size_t last = 0;
    Maybe<NetworkId> network{}; ///< Absent for one that only loads.
};

/// For an event that ended after the instruction before the call.
inline bool isStepOf(const Event& call, const Event& inner)
{
    return call.sort == Event::Call && inner.sort == Event::Step && inner.instruction == call.instruction;
}

/// Finds the networks and layers of an ETDump, which declares none, and adds them to a trace.
class DumpLayers {
public:
    /// A kernel, a call or a step of one network.
    struct Slot {
        Maybe<LayerId> layer{}; ///< Absent for a step that is only a share of its call.
        WorkloadId workload{};
        bool hasMisfit = false; ///< Some step of this call did not lie inside it.
        std::vector<Index> steps{}; ///< Their names, in order.
        double ticks = 0; ///< Of a step, over all inferences.

        bool hasTimedSteps() const { return !steps.empty() && !hasMisfit; }
    };

    DumpLayers(const Dump& dump, TraceWriter& writer);

    /// Adds the networks and their layers. Throws LimitError.
    std::vector<Pass> sortIntoNetworks();
    const Slot& slotOf(NetworkId network, const Event& event) const;
    /// For the steps that have no layers.
    void stateShares();

private:
    using Key = std::uint64_t;

    struct Draft {
        NumberMap<Slot> byKey;
        std::vector<Event> instructions; ///< One of each, in order.
    };

    static Key keyOf(Event::Sort sort, Index instruction, Index name);
    static Key keyOf(const Event& event) { return keyOf(event.sort, event.instruction, event.name); }
    Maybe<NetworkId> networkOf(const Pass& pass);
    void takeIn(const Pass& pass);
    void takeSteps(Draft& draft, std::size_t first, std::size_t call);
    void addLayers(NetworkId network);
    Layer& addLayer(NetworkId network, Key key, const QString& name, const QString& stem, const QString& backend);
    void addKernel(NetworkId network, const Event& kernel);
    void addCall(NetworkId network, const Event& call, std::int64_t partition);

    const Dump& m_dump;
    TraceWriter& m_writer;
    IdList<Draft, NetworkId> m_drafts;
    std::map<std::vector<Key>, NetworkId> m_networks; ///< By their sorted keys.
    std::vector<Key> m_latestKeys;
    Maybe<NetworkId> m_latestNetwork{};
    std::size_t m_slotCount = 0;
};

} // namespace nnscope::executorch
