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

    NetworkId addNetwork(Guid guid);
    void beginDescription(NetworkId network);

    /// Call it once the network runs, or the input ends.
    void endDescription(NetworkId network);

    /// Finds or adds the layer. Networks that were optimised from one source share GUIDs, but not layers.
    Maybe<LayerId> placeLayer(NetworkId network, Guid guid, const QString& name);
    Maybe<LayerId> findLayer(NetworkId network, Guid guid) const;

    /// Returns the workload, which is `known` unless that is absent.
    WorkloadId placeWorkload(LayerId layer, Guid guid, Maybe<WorkloadId> known, const QString& backend);

    /// As Workload::isPerInference, from a list that is small enough to stay in the processor's cache.
    bool isPerInference(WorkloadId workload) const
    {
        return workload < m_isPerInference.size() && m_isPerInference[workload] != 0;
    }

    void addProblems(std::vector<Problem>& problems) const;

private:
    struct Grant {
        LayerId layer;
        QString backend;
    };

    struct Listed {
        WorkloadId workload;
        bool isNew; ///< No earlier description gave it a layer.
    };

    struct Description {
        bool isOpen = false;
        Maybe<LayerId> latestLayer{};
        std::vector<Listed> list; ///< The workloads of the first layer that had any.
        std::vector<Grant> grants; ///< That layer, and every other that was given the same list.
    };

    void repair(Description& description);

    TraceWriter& m_writer;
    std::vector<Description> m_descriptions; ///< By network.
    std::vector<GuidMap<LayerId>> m_layers; ///< By network.
    std::vector<std::uint8_t> m_isPerInference; ///< By workload.
    std::int64_t m_resent = 0;
    std::int64_t m_repaired = 0;
    std::int64_t m_beyondRepair = 0;
};

} // namespace nnscope
