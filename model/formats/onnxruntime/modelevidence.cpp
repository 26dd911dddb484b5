// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/modelevidence.h"

#include "model/formats/onnxruntime/nodefacts.h"
#include "model/text/format.h"

#include <algorithm>
#include <set>

using namespace Qt::StringLiterals;

namespace nnscope::onnxruntime {
namespace {

/// One convolution or one product, unlike an attention or a recurrence.
bool isOneProduct(const QString& kind)
{
    return kind.contains(u"Conv") || kind.contains(u"MatMul") || kind.contains(u"Gemm");
}

/// The products that must run: their data is no constant, the outputs need them, and they are not the twin of another,
/// with which they may have been merged.
std::vector<OperatorId> productsThatMustRun(const ModelGraph& graph)
{
    std::vector<bool> varies(graph.tensors.size());
    for (const TensorId input : graph.inputs)
        varies[input] = true;
    for (const Operator& each : graph.operators) {
        const bool readsData = each.kind != u"Shape" && each.kind != u"Size"
            && std::ranges::any_of(each.inputs, [&](Maybe<TensorId> input) { return input && varies[*input]; });
        for (const TensorId output : each.outputs)
            varies[output] = readsData;
    }
    std::vector<bool> isNeeded(graph.tensors.size());
    for (const TensorId output : graph.outputs)
        isNeeded[output] = true;
    std::vector<OperatorId> products;
    std::set<std::pair<Maybe<TensorId>, std::optional<std::vector<std::int64_t>>>> seen;
    for (auto id = OperatorId(graph.operators.size()); id-- > 0;) {
        const Operator& each = graph.operators[id];
        if (std::ranges::none_of(each.outputs, [&](TensorId output) { return isNeeded[output] && varies[output]; }))
            continue;
        for (const TensorId input : presentOf(each.inputs))
            isNeeded[input] = true;
        if (each.weights && isOneProduct(each.kind)
            && seen.emplace(each.inputs.front(), graph.tensors[*each.weights].shape).second)
            products.push_back(id);
    }
    return products;
}

/// By counting alone, so it holds even where no name says anything.
QString compareCounts(const std::vector<const Layer*>& ran, const ModelGraph& graph, bool ofConvolutions,
                      bool areAllShown)
{
    const auto isMeant = [&](const auto& each) { return isConvolution(each.family) == ofConvolutions; };
    const auto layers = std::ranges::count_if(ran, [&](const Layer* layer) { return isMeant(*layer); });
    const auto least =
        std::ranges::count_if(productsThatMustRun(graph), [&](OperatorId id) { return isMeant(graph.operators[id]); });
    const auto most = std::ranges::count_if(
        graph.operators, [&](const Operator& each) { return isOneProduct(each.kind) && isMeant(each); });
    // An attention or an Einsum can be spelled out as products.
    const bool mayGrow = std::ranges::any_of(graph.operators, [](const Operator& each) {
        return each.mayMultiply && !isOneProduct(each.kind) && !each.kind.endsWith(u"LSTM");
    });
    // Twins that were merged can make twins of what follows them.
    const bool areTooFew = areAllShown && least - layers > least / 20;
    if (!areTooFew && (layers <= most || mayGrow))
        return {};
    const auto counted = [&](std::int64_t count) {
        return countOf(count, ofConvolutions ? "convolution" : "matrix product");
    };
    return u"%1 ran, but it has %2"_s.arg(counted(layers), formatCount(most));
}

} // namespace

QStringList findOtherGraph(const std::vector<const Layer*>& layers, const std::vector<ModelPlace>& places,
                           const ModelGraph& graph, bool areAll)
{
    std::vector<const Layer*> products;
    std::vector<const Layer*> foreign;
    bool isAnyNamed = false;
    bool areAllShown = areAll;
    for (std::size_t position = 0; position < layers.size(); ++position) {
        const Layer& layer = *layers[position];
        const ModelPlace& place = places[position];
        // A normalisation or a scaling can become a convolution.
        const bool wasLight = place.host ? !graph.operators[*place.host].mayMultiply
                                         : layer.name.contains(u"_bn_nchwc") || layer.name.contains(u"_mul_nchwc");
        if (isOneProduct(layer.details.kind) && !wasLight)
            products.push_back(&layer);
        isAnyNamed |= place.isKnown() && !place.isInferred;
        if (!place.isKnown() && !hasMadeUpName(layer))
            foreign.push_back(&layer);
        // A compiled partition or a fused attention can hold any number.
        areAllShown &= isOneProduct(layer.details.kind) || (place.isKnown() && !place.isRewritten)
            || !(isCompiled(layer) || multiplies(layer.family));
    }

    QStringList clauses{compareCounts(products, graph, true, areAllShown),
                        compareCounts(products, graph, false, areAllShown)};
    const auto heavy = std::ranges::count_if(foreign, [](const Layer* layer) { return multiplies(layer->family); });
    if (!foreign.empty() && (!isAnyNamed || 2 * heavy > std::ssize(products))) {
        clauses << u"it has no operator for %1 of %2, such as %3"_s.arg(
            formatCount(std::ssize(foreign)), countOf(std::ssize(layers), "layer"), foreign.front()->displayName);
    }
    const auto isOfIntegers = [](const Layer* layer) {
        return layer->quantises || isCompiled(*layer) || layer->details.kind.startsWith(u'Q')
            || layer->details.kind.contains(u"Quantize") || layer->details.kind.contains(u"Integer");
    };
    const auto quantisesData = [](const Operator& each) { return each.quantises && !each.isConstant; };
    if (areAll && std::ranges::any_of(graph.operators, quantisesData) && std::ranges::none_of(layers, isOfIntegers))
        clauses << u"it is quantised, and no layer that ran is"_s;
    clauses.removeAll(QString());
    return clauses;
}

} // namespace nnscope::onnxruntime
