// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/join/hostjoin.h"

#include "model/base/error.h"
#include "model/base/ratio.h"
#include "model/formats/join/edgesfrommodel.h"
#include "model/formats/join/modeljoin.h"
#include "model/formats/join/problems.h"
#include "model/text/format.h"
#include "model/trace/tracewriter.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// One network of the delegate, over the runs that the host profiled.
struct HostedPartition {
    NetworkId network;
    LayerId row; ///< The host's layer.
    std::vector<InferenceId> inferences;
    Nanos time = 0;
};

class HostJoiner {
public:
    HostJoiner(const Trace& delegate, const Host& host)
        : m_delegate(delegate)
        , m_host(*host.profile)
        , m_runs(m_host.networks.front().runsOfLayers())
    {
    }

    /// Throws Error with a clause.
    Trace join(const ModelPtr& model)
    {
        findPartitions();
        placeHost(model);
        measureDelegate();
        if (m_host.layers.size() == 1)
            return withOnlyPartition();

        for (const NetworkId network : m_host.networks.ids())
            addHostNetwork(network);
        describeRun();
        for (const NetworkId id : m_whole.networks.ids()) {
            if (m_whole.networks[id].model)
                lendEdgesOfModel(m_whole, id);
        }
        return *m_writer.snapshot();
    }

private:
    // Both list them as they run, unless the host's table is shuffled. placeHost() checks that.
    void findPartitions()
    {
        const Network& whole = m_host.networks.front();
        if (whole.lacksLayers() || m_runs == 0)
            throw Error(u"its table is not whole"_s);
        std::vector<LayerId> rows = whole.layers;
        std::erase_if(rows, [&](LayerId id) { return m_host.layers[id].backend != m_delegate.run.runtime.name; });
        if (rows.size() != m_delegate.networks.size()) {
            throw Error(u"it has %1, but %2 has %3"_s.arg(countOf(std::ssize(rows), "partition"),
                                                          m_delegate.run.runtime.name,
                                                          countOf(std::ssize(m_delegate.networks), "network")));
        }
        for (NetworkId network{}; network < rows.size(); ++network) {
            HostedPartition partition{network, rows[network]};
            for (const InferenceId id : m_delegate.networks[network].inferences) {
                if (m_delegate.inferences[id].finished)
                    partition.inferences.push_back(id);
            }
            // A warm-up that the host did not profile comes first.
            if (std::ssize(partition.inferences) < m_runs) {
                throw Error(u"it has %1, but %2 has only %3"_s.arg(countOf(m_runs, "inference"),
                                                                   m_delegate.run.runtime.name,
                                                                   formatCount(std::ssize(partition.inferences))));
            }
            partition.inferences.erase(partition.inferences.begin(), partition.inferences.end() - m_runs);
            for (const InferenceId id : partition.inferences)
                partition.time += m_delegate.inferences[id].span().length();
            // The host's figures are rounded.
            if (ratioOf(partition.time, m_host.tallyOf(partition.row).total + m_runs * 1000) > 1.01)
                throw Error(u"they are of another run"_s);
            m_partitions.push_back(std::move(partition));
        }
    }

    std::vector<OperatorId> operatorsOf(const HostedPartition& partition) const
    {
        std::set<OperatorId> operators;
        for (const LayerId id : m_delegate.networks[partition.network].layers)
            operators.insert(m_delegate.layers[id].place.operators.begin(),
                             m_delegate.layers[id].place.operators.end());
        return {operators.begin(), operators.end()};
    }

    void placeHost(const ModelPtr& model)
    {
        for (const HostedPartition& partition : m_partitions) {
            ModelPlace& place = m_host.layers[partition.row].place;
            place.operators = operatorsOf(partition);
            place.host = place.operators.empty() ? Maybe<OperatorId>() : place.operators.front();
        }
        try {
            joinModel(m_host, model);
        } catch (const Error&) {
            throw Error(u"they are of another model"_s);
        }
        for (const HostedPartition& partition : m_partitions) {
            const std::vector<OperatorId>& taken = m_host.layers[partition.row].place.operators;
            if (!taken.empty() && !std::ranges::includes(taken, operatorsOf(partition)))
                throw Error(u"its partitions are not those of "_s + m_delegate.run.runtime.name);
        }
    }

    void measureDelegate()
    {
        m_tallies.resize(m_delegate.layers.size());
        std::vector<bool> isProfiled(m_delegate.inferences.size());
        for (const HostedPartition& partition : m_partitions) {
            for (const InferenceId id : partition.inferences)
                isProfiled[id] = true;
        }
        for (const Execution& execution : m_delegate.executions) {
            const Maybe<LayerId> layer = m_delegate.layerOf(execution);
            if (layer && execution.inference && isProfiled[*execution.inference])
                m_tallies[*layer].add(m_delegate.costOf(execution));
        }
    }

    Trace withOnlyPartition() const
    {
        Trace trace = m_delegate;
        for (Layer& layer : trace.layers)
            layer.partition = m_host.layers.front().fullName;
        trace.run.handOvers = handOvers();
        return trace;
    }

    void addHostNetwork(NetworkId id)
    {
        m_writer.addNetwork(std::nullopt);
        Network& network = m_whole.networks[id] = m_host.networks[id];
        network.layers.clear();
        network.connections = 0;
        network.structure = network.orderKnown() ? Structure::Ordered : Structure::Unordered;
        if (id == 0)
            network.span = m_delegate.networks.front().span;
        for (const LayerId row : m_host.networks[id].layers) {
            const auto partition = std::ranges::find(m_partitions, row, &HostedPartition::row);
            if (partition != m_partitions.end())
                addPartition(*partition);
            else
                addLayer(m_host.layers[row], id, m_host.tallyOf(row));
        }
    }

    void addPartition(const HostedPartition& partition)
    {
        for (const LayerId id : m_delegate.networks[partition.network].layers) {
            Layer& layer = m_whole.layers[addLayer(m_delegate.layers[id], NetworkId(0), m_tallies[id])];
            layer.partition = m_host.layers[partition.row].fullName;
            if (layer.role == LayerRole::Copy && !layer.isBetweenBackends && layer.place.tensor) {
                const QString way = layer.place.part == ModelPlace::Output ? u"Out of "_s : u"Into "_s;
                layer.fullName = layer.shortName = way + layer.partition;
            }
            layer.details.gpuWaits = {};
            for (Kernel& kernel : layer.details.kernels) {
                for (const InferenceId inference : partition.inferences) {
                    const Index number = m_delegate.inferences[inference].number;
                    kernel.total += number < kernel.durations.size() ? kernel.durations[number] : 0;
                }
                kernel.durations = {};
            }
        }
    }

    LayerId addLayer(const Layer& source, NetworkId network, const Tally& tally)
    {
        const LayerId id = m_writer.addLayer(network, source.guid, source.name);
        Layer& layer = m_whole.layers[id] = source;
        layer.network = network;
        layer.inputs = layer.outputs = {};
        layer.workloads = {};
        if (!source.workloads.empty())
            m_writer.setWorkloadTotals(m_writer.addWorkload(id, std::nullopt, source.backend), tally);
        return id;
    }

    void describeRun()
    {
        RunInfo& run = m_whole.run = m_delegate.run;
        m_whole.backends = m_host.backends;
        m_whole.backends.remove(run.runtime.name);
        m_whole.backends.insert(m_delegate.backends);
        m_whole.problems = m_delegate.problems;
        for (const Problem& problem : m_host.problems)
            noteProblem(m_whole.problems, problem);
        run.hasDetails = true;
        run.reportJoins.clear();
        run.handOvers = handOvers();

        const Delegation* logged = m_delegate.delegationOf(std::nullopt);
        run.delegations = {{.host = m_host.run.runtime.name,
                            .delegate = run.runtime.name,
                            .network = NetworkId(0),
                            .taken = Delegation::Part,
                            .refusals = logged ? logged->refusals : std::vector<FallbackNote>(),
                            .delegatedPartitions = std::ssize(m_partitions)}};
    }

    HandOvers handOvers() const
    {
        Nanos copies = 0;
        for (LayerId id{}; id < m_tallies.size(); ++id) {
            const Layer& layer = m_delegate.layers[id];
            copies += layer.role == LayerRole::Copy && !layer.isBetweenBackends ? m_tallies[id].total : 0;
        }
        Nanos inside = 0;
        Nanos outside = 0;
        for (const HostedPartition& partition : m_partitions) {
            inside += partition.time;
            outside += m_host.tallyOf(partition.row).total;
        }
        return {m_host.run.runtime.name, std::ssize(m_partitions), ratioOf(copies, m_runs), ratioOf(outside, m_runs),
                ratioOf(inside, m_runs)};
    }

    const Trace& m_delegate;
    Trace m_host;
    std::int64_t m_runs;
    std::vector<HostedPartition> m_partitions;
    std::vector<Tally> m_tallies; ///< By the delegate's layer.
    TraceWriter m_writer;
    Trace& m_whole = m_writer.trace();
};

} // namespace

bool hosts(const Trace& host, const Trace& delegate)
{
    return host.run.runtime.name != delegate.run.runtime.name && host.backends.contains(delegate.run.runtime.name);
}

void takeLogOfSameFile(Trace& kept, const Trace& log)
{
    if (const Delegation* logged = log.delegationOf(std::nullopt)) {
        for (Delegation& own : kept.run.delegations) {
            if (own.delegate == logged->delegate)
                own.refusals = logged->refusals;
        }
    }
    // The host's tool says more of its inferences than the delegate's reader takes from the same lines.
    if (!kept.has(Content::Layers) && kept.networks.size() == 1 && log.networks.size() == 1
        && kept.networks[0].hasOnlyTotals() && log.networks[0].times == Times::SteadyTotals) {
        Network& network = kept.networks[0];
        std::tie(network.tally, network.totals, network.times) =
            std::tie(log.networks[0].tally, log.networks[0].totals, log.networks[0].times);
    }
    if (hosts(kept, log))
        kept.run.fallbacks = log.run.fallbacks;
    std::ranges::copy_if(log.problems, std::back_inserter(kept.problems),
                         [](const Problem& problem) { return problem.kind == problem::ConnectionRefused; });
}

void Host::operator()(Trace& delegate, const ModelPtr& model) const
{
    try {
        delegate = HostJoiner(delegate, *this).join(model);
    } catch (const Error& error) {
        noteProblem(delegate.problems, {problem::HostNotJoined, 1, {profile->run.runtime.name, error.message()}});
    }
}

} // namespace nnscope
