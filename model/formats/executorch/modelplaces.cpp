// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/modelplaces.h"

#include "model/formats/executorch/runtime.h"
#include "model/formats/executorch/xnnpackgraph.h"
#include "model/formats/models/modelreader.h"
#include "model/formats/xnnpack/xnnpackkinds.h"
#include "model/formats/xnnpack/xnnpackplaces.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

using Operators = std::vector<OperatorId>;

class Placer {
public:
    Placer(IdList<Layer>& layers, const Network& network, const ModelGraph& graph)
        : m_graph(graph)
    {
        for (const OperatorId id : graph.operators.ids()) {
            if (const Maybe<Index> instruction = graph.operators[id].lowering.instruction)
                m_waiting[*instruction].push_back(id);
        }
        for (auto layer = layers.begin(); layer != layers.end();) {
            const auto next = std::find_if(layer + 1, layers.end(), [](const Layer& each) { return !each.parent; });
            placeInstruction(*layer, {layer + 1, next});
            layer = next;
        }
        // An inference that failed did not get to the end.
        for (const auto& [instruction, operators] : m_waiting) {
            if (network.tally.count > 0 && !graph.operators[operators.front()].lowering.isConditional)
                disagreements << u"its instruction %1 (%2) did not run"_s.arg(QString::number(instruction),
                                                                              describe(operators));
        }
    }

    QStringList disagreements;
    int misfits = 0; ///< Partitions whose steps are left unplaced.

private:
    QString describe(const Operators& operators) const
    {
        const Operator& first = m_graph.operators[operators.front()];
        return printable(first.lowering.delegate.isEmpty() ? first.kind : u"a call of "_s + first.lowering.delegate);
    }

    void placeInstruction(Layer& layer, std::span<Layer> steps)
    {
        const QString number = QString::number(*layer.instruction);
        const QString ran = !isCall(layer)
            ? (layer.details.kind.isEmpty() ? u"a kernel"_s : printable(layer.details.kind))
            : layer.backend == UnknownDelegate ? u"a delegate"_s
                                               : u"a call of "_s + printable(layer.backend);
        const auto found = m_waiting.extract(*layer.instruction);
        if (!found) {
            disagreements << u"instruction %1 ran %2, and it has none such"_s.arg(number, ran);
            return;
        }
        const Operators& operators = found.mapped();
        const Operator& first = m_graph.operators[operators.front()];
        const QString& delegate = first.lowering.delegate;
        const bool fits = isCall(layer)
            ? !delegate.isEmpty() && (layer.backend == UnknownDelegate || layer.backend == delegate)
            : delegate.isEmpty() && (layer.details.kind.isEmpty() || layer.details.kind == first.kind);
        if (!fits) {
            disagreements << u"instruction %1 ran %2, where it has %3"_s.arg(number, ran, describe(operators));
        } else if (!isCall(layer)) {
            layer.place.set(operators.front());
            layer.role = first.isConstant ? LayerRole::Constant : LayerRole::Operator;
            nameByOperators(layer);
        } else {
            placePartition(layer, steps, operators);
        }
    }

    void placePartition(Layer& call, std::span<Layer> steps, const Operators& operators)
    {
        const Operator& first = m_graph.operators[operators.front()];
        const ModelPlace helper{.host = operators.front(), .part = ModelPlace::Helper};
        call.place = {.operators = operators, .host = operators.front()};
        if (first.isOpaque && first.kind == first.lowering.delegate) {
            for (Layer& step : steps)
                step.place = helper;
        } else if (!steps.empty() && (alignSteps(steps, operators, true) || alignSteps(steps, operators, false))) {
            call.place = helper;
        } else if (!steps.empty()) {
            ++misfits;
            countProducts(steps, operators);
        }
    }

    /// The nodes by themselves, as operators that the alignment knows.
    ModelGraph asTflite(const Operators& nodes) const
    {
        ModelGraph partition;
        for (const OperatorId id : nodes) {
            const Operator& node = m_graph.operators[id];
            const Maybe<OperatorId> writer = m_graph.writerOfData(node);
            const auto before = std::ranges::lower_bound(nodes, writer.valueOr(id));
            const bool isFedInside = writer < id && *before == writer;
            partition.tensors.push_back({.writer = OperatorId(partition.operators.size())});
            partition.operators.push_back(
                {.kind = tfliteKindOfNode(node.kind),
                 .inputs = {isFedInside ? TensorId(before - nodes.begin()) : Maybe<TensorId>()},
                 .kernelSize = node.kernelSize,
                 .inputChannels = node.inputChannels,
                 .outputChannels = node.outputChannels});
        }
        return partition;
    }

    bool alignSteps(std::span<Layer> steps, Operators nodes, bool withDynamicConverts) const
    {
        std::erase_if(
            nodes, [&](OperatorId id) { return !withDynamicConverts && m_graph.operators[id].kind == DynamicConvert; });
        if (nodes.empty())
            return false;
        std::vector<Layer> trial(steps.begin(), steps.end());
        std::vector<XnnpackRow> rows;
        for (Layer& step : trial)
            rows.push_back({&step, Index(rows.size()), 1});
        placeXnnpackRows(rows, asTflite(nodes), std::vector<bool>(nodes.size()));

        bool isAnyPlaced = false;
        for (std::size_t position = 0; position < steps.size(); ++position) {
            ModelPlace place = trial[position].place;
            if (!place.host)
                continue;
            isAnyPlaced = true;
            place.host = nodes[*place.host];
            for (OperatorId& id : place.operators)
                id = nodes[id];
            Layer& step = steps[position];
            step.place = place;
            if (place.operators.empty())
                continue;
            const Operator& node = m_graph.operators[*place.host];
            step.role = node.kind == u"Transpose" && !node.lowering.origin ? LayerRole::Copy : LayerRole::Operator;
            nameByOperators(step);
        }
        return isAnyPlaced;
    }

    void countProducts(std::span<const Layer> steps, const Operators& nodes)
    {
        QStringList ran;
        QStringList expected;
        for (const Layer& step : steps) {
            if (multiplies(step.family))
                ran << step.details.dataType;
        }
        for (const OperatorId id : nodes) {
            if (const Operator& node = m_graph.operators[id]; multiplies(node.family))
                expected << m_graph.tensors[node.outputs.front()].dataType;
        }
        const auto disagree = [&](qsizetype own, qsizetype other, const char* sort) {
            disagreements << u"%1 ran %2 %3convolutions and matrix products, where it has %4"_s.arg(
                m_graph.operators[nodes.front()].lowering.partition, formatCount(own), QLatin1StringView(sort),
                formatCount(other));
        };
        if (exceedsProducts(ran.size(), expected.size()) || exceedsProducts(expected.size(), ran.size()))
            return disagree(ran.size(), expected.size(), "");
        for (const auto& [type, sort] : {std::pair(u"float"_s, "float "), {u"int"_s, "quantised "}}) {
            if (exceedsProducts(ran.filter(type).size(), expected.filter(type).size()))
                disagree(ran.filter(type).size(), expected.filter(type).size(), sort);
        }
    }

    void nameByOperators(Layer& layer) const
    {
        const OperatorId host = *layer.place.host;
        layer.details.kind = layer.details.operation = m_graph.operators[host].kind;
        layer.quantises = m_graph.operators[host].quantises;
        layer.shortName = labelOfOperator(m_graph, host);
        for (const OperatorId fused : layer.place.operators) {
            if (fused > host)
                layer.shortName += u" + "_s + m_graph.operators[fused].kind;
        }
        layer.fullName = u"%1 [%2]"_s.arg(layer.shortName, layer.name);
    }

    const ModelGraph& m_graph;
    std::map<Index, Operators> m_waiting; ///< By instruction, until a layer takes them.
};

} // namespace

bool exceedsProducts(std::int64_t count, std::int64_t most)
{
    return count - most > std::max<std::int64_t>(1, most / 50);
}

QStringList placeLayers(IdList<Layer>& layers, const Network& network, const Model& model)
{
    const IdList<Layer> unplaced = model.graphs.size() > 1 ? layers : IdList<Layer>();
    const Placer own(layers, network, model.graphs[*network.subgraph]);
    if (unplaced.empty() || own.misfits == 0 || !own.disagreements.isEmpty())
        return own.disagreements;
    for (const ModelGraph& method : model.graphs) {
        IdList<Layer> trial = unplaced;
        if (const Placer other(trial, network, method); other.disagreements.isEmpty() && other.misfits < own.misfits)
            return {u"its method %1 fits the steps better"_s.arg(printable(method.name))};
    }
    return {};
}

} // namespace nnscope::executorch
