// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/model.h"

#include "model/base/error.h"
#include "model/text/format.h"
#include "model/trace/limits.h"

#include <QSet>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

class SubgraphCounter {
public:
    explicit SubgraphCounter(Model& model)
        : m_model(model)
    {
    }

    std::optional<double> workOf(Index graph, int depth = 0)
    {
        constexpr int Deepest = 100;
        // A graph that runs itself finds its own work unknown.
        if (depth > Deepest || !m_work.try_emplace(graph).second)
            return depth > Deepest ? std::nullopt : m_work[graph];
        ModelGraph& counted = m_model.graphs[graph];
        for (Operator& runner : counted.operators) {
            std::set<std::optional<double>> amounts;
            for (const Index inner : runner.subgraphs)
                amounts.insert(workOf(inner, depth + 1));
            if (amounts.empty())
                continue;
            runner.mayMultiply = amounts != std::set{std::optional(0.0)};
            if (runner.mayMultiply && amounts.size() == 1 && !runner.repeats && !runner.outputs.empty())
                runner.multiplyAccumulates = *amounts.begin();
        }
        return m_work[graph] = counted.isWorkKnown() ? std::optional(counted.multiplyAccumulates()) : std::nullopt;
    }

private:
    Model& m_model;
    std::map<Index, std::optional<double>> m_work;
};

} // namespace

void linkGraphs(Model& model)
{
    model.graphs.front().isEntry = true;
    SubgraphCounter counter(model);
    for (Index graph = 0; graph < model.graphs.size(); ++graph)
        counter.workOf(graph);
}

void ModelTensor::setType(std::span<const std::pair<const char*, int>> types, std::size_t code)
{
    if (code >= types.size())
        return;
    dataType = QString::fromLatin1(types[code].first);
    bits = types[code].second;
}

std::int64_t ModelTensor::bytes() const
{
    return shape ? std::llround(std::ceil(elementsIn(*shape) * bits / 8)) : 0;
}

TensorId ModelGraph::storedFormOf(TensorId tensor) const
{
    // Half-precision weights can also be sparse, which makes two steps.
    constexpr int MostSteps = 4;
    for (int step = 0; step < MostSteps && tensors[tensor].isConstant && tensors[tensor].writer; ++step) {
        const std::vector<Maybe<TensorId>>& sources = operators[*tensors[tensor].writer].inputs;
        if (sources.empty() || !sources.front())
            break;
        tensor = *sources.front();
    }
    return tensor;
}

double ModelGraph::multiplyAccumulates() const
{
    double total = 0;
    for (const Operator& each : operators)
        total += each.multiplyAccumulates.value_or(0);
    return total;
}

bool ModelGraph::isWorkKnown() const
{
    return std::ranges::all_of(operators,
                               [](const Operator& each) { return !each.mayMultiply || each.multiplyAccumulates; });
}

std::int64_t ModelGraph::weightBytes(const std::vector<TensorId>& among) const
{
    QSet<Index> counted;
    std::int64_t total = 0;
    for (const TensorId id : among) {
        const ModelTensor& stored = tensors[storedFormOf(id)];
        if (stored.storedBytes > 0 && !counted.contains(*stored.storage)) {
            counted.insert(*stored.storage);
            total += stored.storedBytes;
        }
    }
    return total;
}

std::int64_t Model::weightBytes(Index graph) const
{
    QSet<Index> reached{graph};
    QHash<Index, std::int64_t> byStorage;
    for (std::vector<Index> open{graph}; !open.empty();) {
        const ModelGraph& each = graphs[open.back()];
        open.pop_back();
        for (const ModelTensor& tensor : each.tensors) {
            if (tensor.storedBytes > 0)
                byStorage.insert(*tensor.storage, tensor.storedBytes);
        }
        for (const Operator& runner : each.operators) {
            for (const Index inner : runner.subgraphs) {
                if (!reached.contains(inner))
                    open.push_back(*reached.insert(inner));
            }
        }
    }
    return std::accumulate(byStorage.cbegin(), byStorage.cend(), std::int64_t(0));
}

QString Model::title() const
{
    return fileName.isEmpty() ? u"The model"_s : printable(fileName);
}

void linkTensors(ModelGraph& graph)
{
    for (ModelTensor& tensor : graph.tensors) {
        const bool isPossible = tensor.storedBytes <= limits::TensorBytes
            && (!tensor.shape
                || elementsIn(*tensor.shape) * std::max(tensor.bits, 8) / 8 <= double(limits::TensorBytes));
        if (!isPossible)
            throw Error(
                u"is damaged: the tensor \"%1\" has an impossible size."_s.arg(printable(tensor.name.left(100))));
        tensor.isConstant = tensor.storedBytes > 0;
    }
    for (const OperatorId id : graph.operators.ids()) {
        Operator& writer = graph.operators[id];
        writer.isConstant = writer.isConstant && std::ranges::all_of(writer.inputs, [&](Maybe<TensorId> input) {
                                return !input || graph.tensors[*input].isConstant;
                            });
        for (const TensorId output : writer.outputs) {
            graph.tensors[output].writer = id;
            graph.tensors[output].isConstant |= writer.isConstant;
        }
        for (const Maybe<TensorId> input : writer.inputs) {
            if (input)
                graph.tensors[*input].readers.push_back(id);
        }
    }
    for (const TensorId output : graph.outputs)
        graph.tensors[output].readers.push_back(std::nullopt);
}

} // namespace nnscope
