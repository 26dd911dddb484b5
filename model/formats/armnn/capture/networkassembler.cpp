// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/networkassembler.h"

#include "model/formats/armnn/layerfacts.h"
#include "model/formats/armnn/problems.h"
#include "model/formats/armnn/runtime.h"
#include "model/trace/limits.h"

using namespace Qt::StringLiterals;

namespace nnscope {

NetworkAssembler::NetworkAssembler(TraceWriter& writer)
    : m_writer(writer)
{
}

[[gnu::noinline]] NetworkId NetworkAssembler::addNetwork(Guid guid)
{
    const NetworkId network = m_writer.addNetwork(guid);
    m_writer.trace().networks[network].completeness = Completeness::Undescribed;
    m_descriptions.emplace_back();
    m_layers.emplace_back();
    return network;
}

void NetworkAssembler::beginDescription(NetworkId network)
{
    endDescription(network);
    m_writer.trace().networks[network].completeness = Completeness::Whole;
    m_descriptions[network].isOpen = true;
}

void NetworkAssembler::endDescription(NetworkId network)
{
    Description& description = m_descriptions[network];
    if (!description.isOpen)
        return;
    if (description.grants.size() > 1)
        repair(description);
    description = {};
}

Maybe<LayerId> NetworkAssembler::placeLayer(NetworkId network, Guid guid, const QString& name)
{
    Maybe<LayerId> layer = findLayer(network, guid);
    if (!layer) {
        layer = m_writer.addLayer(network, guid, name);
        armnn::describeByName(m_writer.trace().layers[*layer]);
        m_layers[network].emplace(guid, *layer);
    }
    return m_descriptions[network].latestLayer = layer;
}

Maybe<LayerId> NetworkAssembler::findLayer(NetworkId network, Guid guid) const
{
    const auto known = m_layers[network].find(guid);
    return known == m_layers[network].end() ? Maybe<LayerId>() : known->second;
}

WorkloadId NetworkAssembler::placeWorkload(LayerId layer, Guid guid, Maybe<WorkloadId> known, const QString& backend)
{
    Trace& trace = m_writer.trace();
    const Layer& owner = trace.layers[layer];
    Description& description = m_descriptions[owner.network];
    const bool isBeingDescribed = description.isOpen && description.latestLayer == layer;

    if (!known && !isBeingDescribed && (owner.inputs.empty() || owner.outputs.empty())) {
        if (owner.workloads.empty())
            m_writer.addWorkload(layer, guid, backend);
        else
            ++trace.workloads[owner.workloads.front()].instances;
        const WorkloadId shared = owner.workloads.front();
        m_isPerInference.resize(trace.workloads.size());
        m_isPerInference[shared] = 1;
        trace.workloads[shared].isPerInference = true;
        return shared;
    }

    const WorkloadId workload = known ? *known : m_writer.addWorkload(std::nullopt, guid, backend);
    const bool isNew = !trace.workloads[workload].layer;
    if (isNew)
        m_writer.moveWorkload(workload, layer);
    if (!description.isOpen)
        return workload;

    limits::check(std::max(description.list.size(), description.grants.size()), limits::Workloads, "workloads");
    if (description.list.empty()
        || (workload == description.list.front().workload && layer != description.grants.back().layer))
        description.grants.push_back({layer, backend});
    if (description.grants.size() == 1 && description.grants.front().layer == layer)
        description.list.push_back({workload, isNew});
    return workload;
}

// The k-th layer that was given the list owns its k-th workload.
[[gnu::noinline]] void NetworkAssembler::repair(Description& description)
{
    if (std::ranges::none_of(description.list, &Listed::isNew)) {
        ++m_resent;
        return;
    }
    Trace& trace = m_writer.trace();
    // Async networks leave the constants' workloads out of the list.
    if (description.grants.size() > description.list.size())
        std::erase_if(description.grants, [&](const Grant& grant) { return trace.layers[grant.layer].inputs.empty(); });
    const bool countsAgree = description.grants.size() == description.list.size();
    ++(countsAgree ? m_repaired : m_beyondRepair);
    for (std::size_t position = description.list.size(); position-- > 0;) {
        const Listed& listed = description.list[position];
        if (!listed.isNew)
            continue;
        m_writer.moveWorkload(listed.workload, countsAgree ? description.grants[position].layer : Maybe<LayerId>());
        trace.workloads[listed.workload].backend = countsAgree ? description.grants[position].backend : QString();
    }
}

void NetworkAssembler::addProblems(std::vector<Problem>& problems) const
{
    addProblem(problems, {problem::NetworkResent, m_resent, {armnn::name()}});
    addProblem(problems, {problem::LinksRepaired, m_repaired, {armnn::name()}});
    addProblem(problems, {problem::LinksBeyondRepair, m_beyondRepair, {armnn::name()}});
}

} // namespace nnscope
