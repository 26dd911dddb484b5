// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/modelplaces.h"

#include "model/formats/litert/delegates.h"
#include "model/formats/litert/gpukernels.h"
#include "model/formats/litert/rowname.h"
#include "model/formats/litert/runtime.h"
#include "model/formats/models/modelreader.h"
#include "model/formats/xnnpack/xnnpackplaces.h"
#include "model/text/format.h"

#include <QHash>

#include <algorithm>
#include <map>

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

/// CSV and pastes change the commas and blanks in a list of names.
QString withoutSeparators(QString names)
{
    return names.removeIf([](QChar each) { return each == u',' || each.isSpace(); });
}

std::int64_t callsOf(const Layer& layer)
{
    const auto label = std::ranges::find(layer.labels, CallsLabel, &Property::key);
    return label == layer.labels.end() ? 1 : label->value.toLongLong();
}

class RowPlacer {
public:
    RowPlacer(const Network& network, const Model& model)
        : m_network(network)
        , m_graph(model.graphs[*network.subgraph])
        , m_isTaken(m_graph.operators.size())
    {
        // Whatever the subgraph, LiteRT looks a tensor's name up in the main one.
        const IdList<ModelTensor>& named = model.graphs.front().tensors;
        for (TensorId id{}; id < std::min(named.size(), m_graph.tensors.size()); ++id) {
            if (m_graph.tensors[id].writer)
                m_writers.insert(withoutSeparators(named[id].name), m_graph.tensors[id].writer);
        }
    }

    QStringList place(IdList<Layer>& layers)
    {
        std::multimap<Index, Layer*> partitions;
        std::vector<XnnpackRow> xnnpack;
        std::vector<Layer*> kernels;
        bool hasSteps = false;
        for (Layer& layer : layers) {
            const RowName name = parseRowName(layer.details.kind, layer.name);
            // A log can name a delegate whose rows look like a custom operator's.
            const bool isOfDelegate = layer.backend != Name && !isCompiledOperator(layer.details.kind);
            if (name.sort == RowName::Operator && !isOfDelegate)
                placeOperator(layer, name);
            else if (name.sort == RowName::GpuKernel)
                kernels.push_back(&layer);
            else if (name.number && (name.sort == RowName::Partition || name.sort == RowName::Operator))
                partitions.emplace(*name.number, &layer);
            else if (name.number && name.sort == RowName::Xnnpack)
                xnnpack.push_back({&layer, *name.number, callsOf(layer)});
            else if (name.sort == RowName::Upkeep)
                placeUpkeep(layer);
            else
                hasSteps = true;
        }
        // One that is renamed is no proof, but a model whose tensors are all called otherwise is another.
        if (m_renamed.size() * 2 > std::ranges::count(m_isTaken, true))
            m_disagreements += m_renamed;

        // What is left for a delegate is known only if every other row is there, and says what it took.
        const bool hasAllRows = m_network.completeness == Completeness::Whole && !hasSteps;
        if (!kernels.empty() && hasAllRows && partitions.empty() && xnnpack.empty())
            placeGpuKernels(kernels, m_graph, m_isTaken);
        const bool isRestKnown = hasAllRows && kernels.empty();
        for (const auto& [number, layer] : partitions)
            placePartition(*layer, number, isRestKnown && xnnpack.empty());
        const auto isPlaced = [](const auto& partition) { return partition.second->place.isKnown(); };
        if (!m_disagreements.isEmpty() || !isRestKnown || !std::ranges::all_of(partitions, isPlaced))
            return m_disagreements;
        if (xnnpack.empty())
            findOperatorsWithoutRows(layers.size());
        else
            placeXnnpack(xnnpack);
        return m_disagreements;
    }

private:
    /// Empty unless the model has them all.
    std::vector<OperatorId> writersOf(const QString& outputs) const
    {
        std::vector<OperatorId> writers;
        QString name;
        for (const QString& piece : outputs.split(u' ')) {
            if (const Maybe<OperatorId> writer = m_writers.value(name += withoutSeparators(piece), std::nullopt)) {
                writers.push_back(*writer);
                name.clear();
            }
        }
        return name.isEmpty() ? writers : std::vector<OperatorId>();
    }

    void placeOperator(Layer& layer, const RowName& name)
    {
        if (!name.number && name.text.isEmpty())
            return;
        const std::vector<OperatorId> writers = writersOf(name.text);
        const Maybe<OperatorId> id = name.number ? Maybe<OperatorId>(name.number)
            : writers.empty()                    ? Maybe<OperatorId>()
                                                 : writers.front();
        if (!id.isIn(m_graph.operators)) {
            m_disagreements << (!id ? u"no operator writes "_s + layer.displayName
                                    : u"%1 ran, but it has only %2"_s.arg(
                                        layer.displayName, countOf(std::ssize(m_graph.operators), "operator")));
            return;
        }
        const Operator& source = m_graph.operators[*id];
        if (source.kind != layer.details.kind && source.kind != layer.details.operation
            && !source.kind.startsWith(u'#')) {
            m_disagreements << u"%1 ran, but its operator %2 is %3"_s.arg(layer.displayName, QString::number(*id),
                                                                          printable(source.kind));
            return;
        }
        if (m_network.subgraph == 0 && !isNamedAfter(name.text, source))
            m_renamed << u"%1 ran, but its operator %2 has other outputs"_s.arg(layer.displayName,
                                                                                QString::number(*id));
        layer.place.set(*id);
        layer.shortName = labelOfOperator(m_graph, *id);
        if (source.isConstant)
            layer.role = LayerRole::Constant;
        m_isTaken[*id] = true;
    }

    bool isNamedAfter(const QString& outputs, const Operator& source) const
    {
        const QString first = source.outputs.empty() ? QString() : m_graph.tensors[source.outputs.front()].name;
        return withoutSeparators(outputs).startsWith(withoutSeparators(first));
    }

    void placeUpkeep(Layer& layer) const
    {
        const auto first = std::ranges::find(m_graph.operators, false, &Operator::isConstant);
        if (first != m_graph.operators.end())
            layer.place = {.host = OperatorId(first - m_graph.operators.begin()), .part = ModelPlace::Helper};
    }

    // Partitions are numbered as they run, so each has what its outputs need and no earlier row has.
    void placePartition(Layer& layer, Index number, bool isRestKnown)
    {
        std::vector<OperatorId> open = writersOf(parseRowName(layer.details.kind, layer.name).text);
        if (m_network.subgraph == 0 && open.empty())
            m_disagreements << u"it lacks the outputs of %1, %2"_s.arg(layer.displayName,
                                                                       printable(layer.name.left(100)));
        else if (number < m_graph.operators.size())
            m_disagreements << u"%1 is node %2, which is one of its own operators"_s.arg(layer.displayName,
                                                                                         QString::number(number));

        std::vector<OperatorId>& operators = layer.place.operators;
        if (!isRestKnown) {
            for (const OperatorId id : operators)
                m_isTaken[id] = true;
            return;
        }
        for (operators.clear(); !open.empty();) {
            const OperatorId id = open.back();
            open.pop_back();
            if (m_isTaken[id] || m_graph.operators[id].isConstant)
                continue;
            m_isTaken[id] = true;
            operators.push_back(id);
            for (const Maybe<TensorId> input : m_graph.operators[id].inputs) {
                if (const Maybe<OperatorId> writer = m_graph.writerOf(input))
                    open.push_back(*writer);
            }
        }
        std::ranges::sort(operators);
        layer.place.host = operators.empty() ? Maybe<OperatorId>() : operators.front();
    }

    void findOperatorsWithoutRows(std::size_t rows)
    {
        // Old builds drop what does not fit a buffer of 1,024 events.
        constexpr std::size_t FullBuffer = 1000;
        for (OperatorId id{}; rows < FullBuffer && m_network.subgraph == 0 && id < m_isTaken.size(); ++id) {
            if (!m_isTaken[id] && m_graph.operators[id].weights)
                m_disagreements << u"no row is its operator %1, %2"_s.arg(QString::number(id),
                                                                          printable(m_graph.operators[id].kind));
        }
    }

    void placeXnnpack(std::vector<XnnpackRow>& rows)
    {
        // The body of a loop runs many times.
        const std::int64_t repeats =
            m_network.subgraph == 0 ? 1 : std::ranges::min(rows, {}, &XnnpackRow::operators).operators;
        std::int64_t products = 0;
        for (XnnpackRow& row : rows) {
            row.operators = (row.operators + repeats / 2) / repeats;
            products += multiplies(row.layer->family) ? row.operators : 0;
        }
        placeXnnpackRows(rows, m_graph, m_isTaken);
        const auto isPlaced = [](const XnnpackRow& row) { return row.layer->place.isKnown(); };
        if (m_network.subgraph != 0 || std::ranges::any_of(rows, isPlaced))
            return;

        // Whatever else XNNPACK fuses or adds, it multiplies as often as the model does.
        std::int64_t expected = 0;
        bool mayHoldMore = false;
        for (OperatorId id{}; id < m_isTaken.size(); ++id) {
            const Operator& source = m_graph.operators[id];
            expected += !m_isTaken[id] && multiplies(source.family) ? 1 : 0;
            // XNNPACK takes some composite and custom operators apart.
            mayHoldMore |=
                !m_isTaken[id] && (source.kind.endsWith(u"COMPOSITE") || source.kind != source.kind.toUpper());
        }
        if (products < expected || (products > expected && !mayHoldMore)) {
            m_disagreements << u"XNNPACK ran %1 convolutions and matrix products, but it has %2"_s.arg(
                formatCount(products), formatCount(expected));
        }
    }

    const Network& m_network;
    const ModelGraph& m_graph;
    std::vector<bool> m_isTaken; ///< By operator.
    QHash<QString, Maybe<OperatorId>> m_writers; ///< By the name that a row has for their output.
    QStringList m_disagreements;
    QStringList m_renamed;
};

} // namespace

QStringList placeLayers(IdList<Layer>& layers, const Network& network, const Model& model)
{
    return RowPlacer(network, model).place(layers);
}

} // namespace nnscope::litert
