// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/modelplaces.h"

#include "model/formats/armnn/layerfacts.h"
#include "model/formats/armnn/namelessplaces.h"
#include "model/formats/armnn/operatorkinds.h"
#include "model/text/format.h"
#include "model/trace/limits.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

void giveKind(Layer& layer, const QString& kind)
{
    if (layer.details.kind.isEmpty())
        describeByKind(layer, kind);
}

class NamePlacer {
public:
    NamePlacer(IdList<Layer>& layers, const Network& network, const ModelGraph& graph)
        : m_layers(layers)
        , m_network(network)
        , m_graph(graph)
    {
        for (const TensorId id : graph.tensors.ids())
            m_tensors.insert(graph.tensors[id].name, id);
    }

    QStringList place()
    {
        for (Layer& layer : m_layers) {
            if (!layer.isBetweenBackends && !placeByTensorName(layer))
                placeByIndex(layer);
        }
        const std::vector<bool> hasLayer = operatorsWithLayers(m_layers, m_graph);
        for (const auto& [layer, name] : m_helpers) {
            if (!hasLayer[name.index])
                disagree(*layer, name);
        }
        // One that is renamed is no proof, but a model whose weights are all called otherwise is another.
        if (m_strangeConstants.size() > m_knownConstants && m_isFromParser)
            m_disagreements += m_strangeConstants;

        if (m_disagreements.isEmpty())
            m_disagreements = placeByShape(m_layers, m_graph);
        if (m_disagreements.isEmpty() && m_isFromParser)
            findOperatorsThatNeverRan();
        placeEnds(m_layers, m_graph, m_isFromParser);
        return m_disagreements;
    }

private:
    bool placeByTensorName(Layer& layer)
    {
        constexpr QStringView Prefix = u"Constant:";
        if (layer.role == LayerRole::Copy) {
            const Maybe<TensorId> tensor =
                layer.name.isEmpty() ? std::nullopt : m_tensors.value(layer.name, std::nullopt);
            const bool isInput = tensor && layer.inputs.empty() && std::ranges::count(m_graph.inputs, *tensor) > 0;
            if (isInput || (tensor && std::ranges::count(m_graph.outputs, *tensor) > 0)) {
                layer.place = {.part = isInput ? ModelPlace::Work : ModelPlace::Output, .tensor = tensor};
                giveKind(layer, isInput ? u"Input"_s : u"Output"_s);
            }
            return true;
        }
        if (!layer.name.startsWith(Prefix))
            return false;
        layer.place.tensor = m_tensors.value(layer.name.mid(Prefix.size(), limits::UsualLabel), std::nullopt);
        if (layer.place.tensor) {
            ++m_knownConstants;
            giveKind(layer, u"Constant"_s);
        } else if (parseIndexedName(layer.name)) {
            return false;
        } else {
            m_strangeConstants << u"it has no tensor for "_s + layer.displayName;
        }
        return true;
    }

    void placeByIndex(Layer& layer)
    {
        const NameSources sources = sourcesOf(layer.name);
        ModelPlace place;
        Fit fit = Fit::Unknown;
        for (const IndexedName& name : sources.indexed) {
            const bool exists = std::cmp_less(name.index, m_graph.operators.size());
            fit = fitOf(name, exists ? m_graph.operators[OperatorId(name.index)] : Operator());
            // Anyone can call a layer `Block:3`.
            if (fit == Fit::Unknown && (exists || !name.isFromParser))
                return;
            m_isFromParser |= name.isFromParser;
            if (!exists || fit == Fit::Wrong)
                return disagree(layer, name);
            place.host = OperatorId(name.index);
            place.operators.push_back(*place.host);
        }
        if (sources.indexed.empty())
            return;
        const IndexedName& last = sources.indexed.back();
        if (fit == Fit::Constant)
            return placeConstant(layer, last);

        std::ranges::sort(place.operators);
        place.operators.erase(std::unique(place.operators.begin(), place.operators.end()), place.operators.end());
        if (sources.relation == NameSources::ConversionFor)
            place.operators.clear();
        else
            giveKind(layer,
                     sources.relation == NameSources::ReshapeFor ? u"Reshape"_s
                                                                 : layerKindOf(last, m_graph.operators[*place.host]));
        place.part = sources.relation != NameSources::Itself || fit == Fit::Helper ? ModelPlace::Helper
            : fit == Fit::Activation                                               ? ModelPlace::Activation
                                                                                   : ModelPlace::Work;
        if (fit == Fit::Helper)
            m_helpers.emplace_back(&layer, last);
        layer.place = std::move(place);
        if (layer.place.part == ModelPlace::Work)
            checkSteps(layer);
    }

    // A resized model has other shapes too, so only these tell it from a sister.
    void checkSteps(const Layer& layer)
    {
        static const QRegularExpression pair(uR"(^\((\d+),(\d+)\)$)"_s);
        const Operator& host = m_graph.operators[*layer.place.host];
        for (const Property& ran : !host.weights ? std::vector<Property>() : layer.details.parameters) {
            const QString key = ran.key.section(u"(X,Y)"_s, 0, 0);
            const auto stored = std::ranges::find(host.parameters, key, &Property::key);
            const QRegularExpressionMatch steps = pair.match(ran.value);
            if (key == ran.key || stored == host.parameters.end() || !steps.hasMatch())
                continue;
            const QString text = steps.captured(2) + u'×' + steps.captured(1);
            if (text != stored->value) {
                m_disagreements << u"%1 has a %2 of %3, but operator %4 has %5"_s.arg(
                    layer.displayName, key.toLower(), text, QString::number(*layer.place.host), stored->value);
            }
        }
    }

    void placeConstant(Layer& layer, const IndexedName& name)
    {
        const Operator& reader = m_graph.operators[OperatorId(name.index)];
        std::vector<TensorId> constants = reader.isConstant ? reader.outputs : presentOf(reader.inputs);
        std::erase_if(constants, [&](TensorId id) { return !m_graph.tensors[id].isConstant; });
        const bool isWeights = name.kind.endsWith(u"Filter") || name.kind.endsWith(u"Weights");
        if (constants.empty() || (isWeights && !reader.weights))
            return disagree(layer, name);
        layer.place = {.host = reader.isConstant ? Maybe<OperatorId>() : OperatorId(name.index),
                       .tensor = isWeights               ? reader.weights
                           : name.kind.endsWith(u"Bias") ? constants.back()
                                                         : constants.front()};
        giveKind(layer, u"Constant"_s);
    }

    // The parser takes a whole model or none of it, and no optimisation removes an operator that multiplies.
    void findOperatorsThatNeverRan()
    {
        const auto isUnplaced = [](const Layer& layer) {
            return layer.role == LayerRole::Operator && !layer.place.isKnown();
        };
        if (m_network.lacksLayers() || std::ranges::any_of(m_layers, isUnplaced))
            return;
        const std::vector<bool> hasLayer = operatorsWithLayers(m_layers, m_graph);
        for (const OperatorId id : m_graph.operators.ids()) {
            if (m_graph.operators[id].weights && !hasLayer[id])
                m_disagreements << u"no layer is its operator %1, %2"_s.arg(id).arg(m_graph.operators[id].kind);
        }
    }

    void disagree(const Layer& layer, const IndexedName& name)
    {
        if (std::cmp_greater_equal(name.index, m_graph.operators.size())) {
            m_disagreements << u"%1 is operator %2, but it has only %3"_s.arg(
                layer.displayName, QString::number(name.index), countOf(std::ssize(m_graph.operators), "operator"));
            return;
        }
        const Operator& found = m_graph.operators[OperatorId(name.index)];
        const QString with = name.activation.isEmpty() ? QString()
            : found.activation.isEmpty()               ? u" with no activation"_s
                                                       : u" with "_s + found.activation;
        m_disagreements << u"%1 ran, but its operator %2 is %3%4"_s.arg(layer.displayName, QString::number(name.index),
                                                                        printable(found.kind), with);
    }

    IdList<Layer>& m_layers;
    const Network& m_network;
    const ModelGraph& m_graph;
    QHash<QString, Maybe<TensorId>> m_tensors;
    std::vector<std::pair<const Layer*, IndexedName>> m_helpers;
    QStringList m_disagreements;
    QStringList m_strangeConstants;
    qsizetype m_knownConstants = 0;
    bool m_isFromParser = false;
};

} // namespace

QStringList placeLayers(IdList<Layer>& layers, const Network& network, const Model& model)
{
    return NamePlacer(layers, network, model.graphs[*network.subgraph]).place();
}

} // namespace nnscope::armnn
