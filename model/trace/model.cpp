// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/model.h"

#include "model/base/error.h"
#include "model/text/format.h"
#include "model/trace/limits.h"

#include <QSet>

#include <cmath>
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {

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
                               [](const Operator& each) { return !each.weights || each.multiplyAccumulates; });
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

std::int64_t ModelGraph::weightBytes() const
{
    return weightBytes(tensors.ids().toVector());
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
