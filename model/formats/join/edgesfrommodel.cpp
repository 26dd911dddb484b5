// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/join/edgesfrommodel.h"

#include "model/trace/limits.h"

#include <QHash>
#include <QSet>

namespace nnscope {
namespace {

class EdgeFinder {
public:
    EdgeFinder(const Trace& trace, NetworkId network)
        : m_trace(trace)
        , m_network(trace.networks[network])
        , m_graph(*m_network.modelGraph())
        , m_chains(m_graph.operators.size())
        , m_fusedInto(m_graph.operators.size())
    {
        for (const LayerId id : m_network.layers) {
            const ModelPlace& place = trace.layers[id].place;
            if (place.part == ModelPlace::Nested || place.part == ModelPlace::Duplicate)
                continue;
            if (!place.tensor && place.host)
                m_chains[*place.host].push_back(id);
            else if (place.tensor && !place.host && !isOutput(id))
                m_sources.insert({trace.layers[id].partition, *place.tensor}, id);
            else if (place.tensor && isOutput(id))
                m_exits.insert(*place.tensor, id);
            for (const OperatorId fused : place.operators) {
                // What was folded in before the host, such as padding, may have other readers, so it is looked through.
                if (fused > place.host)
                    m_fusedInto[fused] = *place.host;
            }
        }
    }

    Edges find()
    {
        for (const LayerId id : m_network.layers) {
            const ModelPlace& place = m_trace.layers[id].place;
            if (place.tensor && place.host)
                add(id, workerOf(*place.host));
            else if (place.tensor && (isOutput(id) || entersPartition(id)))
                connectTo(id, {*place.tensor});
        }
        for (OperatorId host{}; host < m_chains.size(); ++host) {
            const std::vector<LayerId>& chain = m_chains[host];
            for (std::size_t position = 1; position < chain.size(); ++position)
                add(chain[position - 1], chain[position]);
            if (!chain.empty())
                connectInputsOf(host);
        }
        return std::move(m_edges);
    }

private:
    bool isOutput(LayerId layer) const { return m_trace.layers[layer].place.part == ModelPlace::Output; }

    bool entersPartition(LayerId layer) const
    {
        return m_trace.layers[layer].role == LayerRole::Copy && !m_trace.layers[layer].partition.isEmpty();
    }

    /// The input or constant of its own partition that gives the tensor, or else the output of another.
    Maybe<LayerId> handedFrom(TensorId tensor, LayerId consumer) const
    {
        const QString& partition = m_trace.layers[consumer].partition;
        if (const LayerId source = m_sources.value({partition, tensor}, consumer); source != consumer)
            return source;
        const Maybe<LayerId> exit = m_exits.value(tensor);
        return exit && m_trace.layers[*exit].partition != partition ? exit : std::nullopt;
    }

    Maybe<LayerId> workerOf(OperatorId host) const
    {
        const std::vector<LayerId>& chain = m_chains[host];
        const auto worker =
            std::ranges::find_if(chain, [&](LayerId id) { return m_trace.layers[id].place.part == ModelPlace::Work; });
        return worker != chain.end() ? *worker : chain.empty() ? Maybe<LayerId>() : chain.front();
    }

    void connectInputsOf(OperatorId host)
    {
        const LayerId worker = *workerOf(host);
        std::vector<TensorId> data;
        std::vector<TensorId> constants;
        std::vector<OperatorId> operators = m_trace.layers[worker].place.operators;
        operators.push_back(host);
        for (const OperatorId id : operators) {
            for (const Maybe<TensorId> input : m_graph.operators[id].inputs) {
                if (input)
                    (m_graph.tensors[*input].isConstant ? constants : data).push_back(*input);
            }
        }
        connectTo(m_chains[host].front(), data);
        connectTo(worker, constants);
    }

    void connectTo(LayerId consumer, std::vector<TensorId> tensors)
    {
        const ModelPlace& place = m_trace.layers[consumer].place;
        QSet<OperatorId> passed;
        while (!tensors.empty()) {
            limits::check(++m_steps, MostSteps, "steps through removed operators");
            const TensorId tensor = tensors.back();
            tensors.pop_back();
            const Maybe<OperatorId> writer = m_graph.writerOf(tensor);
            if (const Maybe<LayerId> source = handedFrom(tensor, consumer)) {
                add(*source, consumer);
            } else if (writer && !passed.contains(*writer)) {
                passed.insert(*writer);
                const Maybe<OperatorId> host = m_chains[*writer].empty() ? m_fusedInto[*writer] : writer;
                const std::vector<TensorId> inputs = presentOf(m_graph.operators[*writer].inputs);
                if (!host)
                    tensors.insert(tensors.end(), inputs.begin(), inputs.end());
                else if (host != place.host)
                    add(m_chains[*host].back(), consumer);
            }
        }
    }

    void add(LayerId producer, Maybe<LayerId> consumer)
    {
        limits::check(m_edges.size(), limits::Connections, "connections");
        if (consumer && producer != consumer)
            m_edges.emplace(producer, *consumer);
    }

    static constexpr std::size_t MostSteps = 20 * limits::Connections;

    const Trace& m_trace;
    const Network& m_network;
    const ModelGraph& m_graph;
    std::vector<std::vector<LayerId>> m_chains; ///< By operator: the layers that it is the host of, as they ran.
    std::vector<Maybe<OperatorId>> m_fusedInto;
    /// By partition and tensor: the input or constant that gives it.
    QHash<std::pair<QString, TensorId>, LayerId> m_sources;
    QHash<TensorId, Maybe<LayerId>> m_exits; ///< By tensor: the output that takes it.
    Edges m_edges;
    std::size_t m_steps = 0;
};

// A copy runs after its producer and before its consumer, and the runtime puts off none for longer than it must.
void spliceCopies(const Trace& trace, const Network& network, Edges& edges)
{
    QSet<LayerId> connected;
    Edges crossings; // By consumer.
    for (const auto& [producer, consumer] : edges) {
        connected << producer << consumer;
        const Layer& from = trace.layers[producer];
        const Layer& to = trace.layers[consumer];
        if (from.role != LayerRole::Copy && to.role != LayerRole::Copy && from.backend != to.backend)
            crossings.emplace(consumer, producer);
    }
    for (const LayerId copy : network.layers) {
        if (!trace.layers[copy].isBetweenBackends || connected.contains(copy))
            continue;
        const auto next = std::find_if(crossings.lower_bound({copy, LayerId()}), crossings.end(),
                                       [&](const auto& crossing) { return crossing.second < copy; });
        if (next == crossings.end())
            continue;
        const auto [consumer, producer] = *next;
        crossings.erase(next);
        edges.erase({producer, consumer});
        edges.insert({{producer, copy}, {copy, consumer}});
    }
}

} // namespace

void lendEdgesOfModel(Trace& trace, NetworkId network)
{
    std::int64_t operators = 0;
    std::int64_t unplaced = 0;
    for (const LayerId id : trace.networks[network].layers) {
        const Layer& layer = trace.layers[id];
        operators += layer.role == LayerRole::Operator ? 1 : 0;
        unplaced += layer.role == LayerRole::Operator && !layer.place.isKnown() ? 1 : 0;
    }
    // With more layers left over, the edges that look through their operators would mislead more than the order does.
    if (unplaced * 10 > operators)
        return;
    Edges edges = EdgeFinder(trace, network).find();
    if (trace.run.runtime.amendEdges)
        trace.run.runtime.amendEdges(edges, trace, trace.networks[network]);
    lendEdges(trace, network, std::move(edges));
}

void lendEdges(Trace& trace, NetworkId network, Edges edges)
{
    Network& owner = trace.networks[network];
    spliceCopies(trace, owner, edges);
    for (const auto& [producer, consumer] : edges) {
        trace.layers[producer].outputs.push_back(consumer);
        trace.layers[consumer].inputs.push_back(producer);
    }
    owner.connections = std::ssize(edges);
    owner.structure = owner.orderKnown() ? Structure::OrderedWithLentEdges : Structure::UnorderedWithLentEdges;
}

} // namespace nnscope
