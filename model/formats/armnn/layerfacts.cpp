// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/layerfacts.h"

#include "model/formats/armnn/layernames.h"
#include "model/formats/armnn/runtime.h"
#include "model/formats/familyrules.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

OperatorFamily familyOf(const QString& kind)
{
    using enum OperatorFamily;
    static const FamilyRule families[]{
        {QRegularExpression(u"^Depthwise"_s), DepthwiseConvolution},
        {QRegularExpression(u"Conv(olution)?([23][dD])?$"_s), Convolution},
        {QRegularExpression(u"FullyConnected|MatMul|Lstm"_s), MatrixProduct},
        {QRegularExpression(u"Pool|^(Mean|Reduce)"_s), Pooling},
        {QRegularExpression(u"^(Activation|Prelu|(Log)?Softmax|(Bounded|Leaky)?ReLu|Sigmoid|TanH|HardSwish)"_s),
         Activation},
        {QRegularExpression(u"^(Elementwise|Add|Sub|Mul|Div|Maximum|Minimum|Comparison|Logical)"_s), Elementwise},
        {QRegularExpression(u"Normalization"_s), Normalisation},
        {QRegularExpression(
             u"^(Reshape|Concat|Split|Pad|Permute|Transpose|(Strided)?Slice|Stack|Gather|Cast|Convert|"
             u"Quantize|Dequantize|\\w*Mem|BatchToSpace|SpaceTo|DepthToSpace|Squeeze|Pack|Unpack|Broadcast|Scatter)"_s),
         Rearranging},
    };
    return kind.isEmpty() ? Unknown : familyBy(families, kind).value_or(Other);
}

// A capture has no kinds, but the parser and the delegate put them into the names. Anyone else may name a layer alike,
// so only a word that is known counts.
OperatorFamily familyByName(const Layer& layer)
{
    if (layer.isBetweenBackends)
        return OperatorFamily::Rearranging;
    const std::optional<IndexedName> indexed = parseIndexedName(layer.parts.back().name);
    // The classic delegate calls depthwise convolutions so too.
    if (indexed && indexed->kind == u"Convolution3d" && indexed->activation.isEmpty())
        return OperatorFamily::Unknown;
    const OperatorFamily family = familyOf(!indexed                            ? QString()
                                               : indexed->activation.isEmpty() ? indexed->kind
                                                                               : u"Activation"_s);
    return family == OperatorFamily::Other ? OperatorFamily::Unknown : family;
}

LayerRole roleOf(const Trace& trace, const Layer& layer)
{
    const QString& kind = layer.details.kind;
    if (!kind.isEmpty()) {
        const bool copies = kind == u"MemCopy" || kind == u"MemImport" || kind == u"MemSync"
            || kind.endsWith(u"MemGeneric") || kind == u"Input" || kind == u"Output";
        return kind == u"Constant"              ? LayerRole::Constant
            : copies || layer.isBetweenBackends ? LayerRole::Copy
                                                : LayerRole::Operator;
    }
    // A capture has no kinds. Its inputs and outputs get a new workload for each inference; a constant has one for
    // good.
    const bool isPerInference = std::ranges::any_of(
        layer.workloads, [&](WorkloadId workload) { return trace.workloads[workload].isPerInference; });
    if (layer.inputs.empty() && !layer.outputs.empty() && layer.workloads.size() == 1 && !isPerInference)
        return LayerRole::Constant;
    const bool endsGraph = layer.inputs.empty() != layer.outputs.empty();
    return endsGraph || isPerInference || layer.isBetweenBackends ? LayerRole::Copy : LayerRole::Operator;
}

// A report has no connections, but a copy among the operators is neither an input nor an output.
void findCopiesBetweenBackends(Trace& trace, const Network& network)
{
    const auto isOperator = [&](LayerId layer) { return trace.layers[layer].role == LayerRole::Operator; };
    const auto first = std::ranges::find_if(network.layers, isOperator);
    const auto end = std::find_if(network.layers.rbegin(), network.layers.rend(), isOperator).base();
    for (auto layer = first; layer < end; ++layer)
        trace.layers[*layer].isBetweenBackends |= trace.layers[*layer].role == LayerRole::Copy;
}

} // namespace

void describeByName(Layer& layer)
{
    const auto given = [](const QString& name) { return name == u"<Unnamed>" ? QString() : name; };
    layer.fullName = given(layer.name);

    static const QRegularExpression parserNumbers(uR"(:\d+:\d+$)"_s);
    layer.parts.clear();
    for (const QString& name : fusedNames(layer.name))
        layer.parts.push_back(
            {given(name), name.contains(u':') ? name.left(name.indexOf(parserNumbers)) : given(name)});

    layer.isBetweenBackends = targetOfCopy(layer.name).has_value();
    layer.family = familyByName(layer);
    const PlacedName placed = placeName(layer.fullName);
    layer.scope = placed.scope;
    layer.shortName = placed.shortName;
}

void describeByKind(Layer& layer, const QString& kind)
{
    // The same operator has other workload classes on other backends and in other releases.
    static const QRegularExpression binary(u"^(Addition|Subtraction|Multiplication|Division|Maximum|Minimum)$"_s);
    static const QRegularExpression dimensions(u"[23]d$"_s);
    layer.details.kind = kind;
    layer.details.operation = QString(kind).replace(binary, u"ElementwiseBinary"_s).remove(dimensions);
    layer.quantises = kind == u"Quantize" || kind == u"Dequantize";
    // The one fusion with a workload of its own is a sum, a product and a sum.
    if (!kind.isEmpty())
        layer.family = kind == u"Fused" ? OperatorFamily::Elementwise : familyOf(kind);
    if (layer.family == OperatorFamily::DepthwiseConvolution)
        layer.shortName.replace(u"Convolution3d "_s, u"DWConv2D "_s);
}

bool preparesWeights(const Layer& layer, const QString& kernel)
{
    static const QRegularExpression names(
        u"pretranspose|weights_?reshape|reshape_?weights|reshape_to_columns|reshape_rhs|transpose1xw|matrix_?b_?"
        u"reduction|"
        "filter_?transform|transform_?weights|weights_?transform|convert_?(fc|fullyconnected)_?weights|^((cpu|ne)?transpose(kernel)?)$"_s,
        QRegularExpression::CaseInsensitiveOption);
    // The operands of a batch multiplication change from one inference to the next.
    const bool hasWeights = layer.family == OperatorFamily::Convolution
        || layer.family == OperatorFamily::DepthwiseConvolution || layer.details.kind == u"FullyConnected";
    return hasWeights && kernel.contains(names);
}

void describeGraph(Trace& snapshot)
{
    snapshot.run.runtime = runtime();
    for (const Workload& workload : snapshot.workloads) {
        if (!workload.backend.isEmpty() && !snapshot.backends.contains(workload.backend))
            snapshot.backends.insert(workload.backend, backendNamed(workload.backend));
    }
    for (Layer& layer : snapshot.layers) {
        layer.role = roleOf(snapshot, layer);
        if (!layer.details.gpuWaits.empty())
            layer.timing = Timing::WithoutGpuWait;
        else if (snapshot.backendNamed(layer.backend).isAsynchronous)
            layer.timing = layer.details.kernels.empty() ? Timing::Queueing : Timing::GpuKernels;
    }
    for (const Network& network : snapshot.networks) {
        if (!network.connectionsKnown() && network.orderKnown())
            findCopiesBetweenBackends(snapshot, network);
    }
}

} // namespace nnscope::armnn
