// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/guidmap.h"
#include "model/trace/tracewriter.h"

namespace nnscope {

/// Gives networks their layers and layers their workloads, and repairs what Arm NN gets wrong when it sends a network
/// again: it then links every workload to every layer but the inputs and outputs.
class NetworkAssembler {
public:
    explicit NetworkAssembler(TraceWriter& writer);

    Index addNetwork(Guid guid);
    void beginDescription(Index network);

    /// Call it once the network runs, or the input ends.
    void endDescription(Index network);

    /// Finds or adds the layer. Networks that were optimised from one source share GUIDs, but not layers.
    Index placeLayer(Index network, Guid guid, const QString& name);
    Index findLayer(Index network, Guid guid) const;

    /// Returns the workload's Index, which is `known` unless that is NoIndex.
    Index placeWorkload(Index layer, Guid guid, Index known, const QString& backend);

    /// As Workload::isPerInference, from a list that is small enough to stay in the processor's cache.
    bool isPerInference(Index workload) const
    {
        return workload < m_isPerInference.size() && m_isPerInference[workload] != 0;
    }

    void addProblems(std::vector<Problem>& problems) const;

private:
    struct Grant {
        Index layer;
        QString backend;
    };

    struct Listed {
        Index workload;
        bool isNew; ///< No earlier description gave it a layer.
    };

    struct Description {
        bool isOpen = false;
        Index latestLayer = NoIndex;
        std::vector<Listed> list; ///< The workloads of the first layer that had any.
        std::vector<Grant> grants; ///< That layer, and every other that was given the same list.
    };

    void repair(Description& description);

    TraceWriter& m_writer;
    std::vector<Description> m_descriptions; ///< By network.
    std::vector<GuidMap<Index>> m_layers; ///< By network.
    std::vector<std::uint8_t> m_isPerInference; ///< By workload.
    std::int64_t m_resent = 0;
    std::int64_t m_repaired = 0;
    std::int64_t m_beyondRepair = 0;
};

} // namespace nnscope
